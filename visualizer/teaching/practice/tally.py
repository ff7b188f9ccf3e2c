"""How a practice has gone, in words."""

from visualizer.base.messages import Message, counted, msg
from visualizer.teaching.phrases import shortened
from visualizer.teaching.practice.exercise import Place
from visualizer.teaching.practice.session import Practice, Result


def score_line(practice: Practice[Place]) -> Message:
    results = practice.results
    return msg(
        "Right first time: {right:,} of {asked:,}.", right=results[Result.UNAIDED], asked=results.total()
    )


def tally(practice: Practice[Place]) -> list[Message]:
    """A line each."""
    unanswered = practice.results[Result.UNANSWERED]
    slips = [practice.exercise.name(cell) for cell in practice.slips]
    return [
        score_line(practice),
        msg("After a hint or another try: {count:,}.", count=practice.results[Result.HELPED]),
        msg("Shown to you: {count:,}.", count=practice.results[Result.SHOWN]),
        *([msg("Tried but not answered: {count:,}.", count=unanswered)] if unanswered else []),
        *([msg("Wrong tries at: {cells}.", cells=shortened(slips, ", ", 24))] if slips else []),
        *(
            counted("Once: {mistake}.", "{count:,} times: {mistake}.", times, mistake=mistake.name)
            for mistake, times in practice.mistakes.most_common()
        ),
    ]
