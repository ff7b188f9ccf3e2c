"""What one case may use, in any language."""

from visualizer.base.messages import msg
from visualizer.judge.model import Response
from visualizer.process.limited import Limits

MEMORY = Limits().memory
MOST_PRINTED = 64 * 10**6  # bytes; room for a large table to be printed many times over


def past_limit(cut: str, time_limit: float, line: int | None = None) -> Response:
    """`cut` is "time", "memory" or "output"."""
    if cut == "memory":
        cause = msg("The program needed more than {most} GB of memory.", most=f"{MEMORY / 10**9:g}")
        return Response("crashed", None, cause, line)
    if cut == "output":  # It is in an endless loop, which a slower machine would stop at the time limit.
        cause = msg("The program was stopped after printing {most} MB.", most=MOST_PRINTED // 10**6)
    else:
        cause = msg("The program was stopped after {seconds} s.", seconds=f"{time_limit:g}")
    return Response("slow", None, cause, line)
