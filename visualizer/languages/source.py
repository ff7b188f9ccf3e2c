"""A program's text as people copy it, in any language, and what can be wrong with it."""

import re

from visualizer.base.messages import InputError, Message, msg
from visualizer.solver.program.program import MOST_SOURCE_BYTES

_WIDE = "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"
_INVISIBLE = "\u200b\u2060\ufeff"
PLAIN = str.maketrans(_WIDE, " " * len(_WIDE), _INVISIBLE)
ODD_SPACE = re.compile(f"[{_WIDE}{_INVISIBLE}]")
STRING = "|".join(
    [rf"{quote * 3}(?:\\[\s\S]|[^\\])*?{quote * 3}" for quote in "'\""]
    + [rf"{quote}(?:\\.|[^\\{quote}\n])*{quote}" for quote in "'\""]
)
FENCE = re.compile(r"\s*(?:```+|~~~+)\s*([\w+#-]*)[^`]*")
# What a judge's page puts above a submission. No line of Python starts so.
BANNER = re.compile(r"\s*(//\s*)?(Runtime|Memory( Usage)?):? +[\d.]+ ?(ms|[KM]B)\b|\s*//\s*https?://")


class BadSource(InputError):
    """`line` and `column` count from 1, in the text as the user has it."""

    def __init__(self, cause: Message, line: int, column: int) -> None:
        super().__init__(cause.at(msg("Line {line}", line=line)))
        self.cause, self.line, self.column = cause, line, column


class SeveralEntries(InputError):
    def __init__(self, names: list[str]) -> None:
        super().__init__(msg("The program could start from any of: {names}.", names=", ".join(names)))
        self.names = names


def check_size(size: int) -> None:
    if size > MOST_SOURCE_BYTES:
        raise InputError(msg("The program is larger than {most} KiB.", most=MOST_SOURCE_BYTES // 1024))


def plain_lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))


def cleaned(copied: str) -> str:
    """Returns C++ or Java without what a web page or a chat adds. Every line keeps its number."""
    check_size(len(copied.encode(errors="replace")))
    lines = plain_lines(copied.encode(errors="replace").decode().translate(PLAIN))
    fences = [index for index, line in enumerate(lines) if FENCE.fullmatch(line)]
    inside = range(fences[0], fences[1]) if len(fences) == 2 else range(len(lines))
    text = "\n".join(
        line if index in inside and index not in fences and not BANNER.match(line) else ""
        for index, line in enumerate(lines)
    )
    if not text.strip():
        raise InputError(msg("The program is empty."))
    return text
