"""Makes a user's text fit to be shown."""

import re
import unicodedata
from collections.abc import Iterable

_PATH = re.compile(r"(\w+)((?:\.left|\.right)+)")


def truncated(text: str, longest: int, kept: int | None = None) -> str:
    """A longer text becomes its first `kept` characters, or else `longest`, and an ellipsis."""
    return text if len(text) <= longest else text[: longest if kept is None else kept] + "…"


def clipped(text: str, longest: int = 160) -> str:
    """On one line, and no longer than can be read at a glance."""
    line = " ".join(truncated(text, longest, longest - 1).expandtabs(1).splitlines())
    if line.isprintable():
        return line
    # XML forbids control characters, and UTF-8 lone surrogates.
    return "".join("\ufffd" if unicodedata.category(one) in ("Cc", "Cs", "Cn") else one for one in line)


def listed_variables(variables: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{name} = {clipped(value, 40)}" for name, value in variables)


def shorter_paths(text: str) -> list[str]:
    """root.left.right as root.L.R, and then as LR. Cut at its end, it would read as its sibling does."""
    if not (found := _PATH.fullmatch(text)):
        return []
    steps = [step[0].upper() for step in found[2].split(".")[1:]]
    return [".".join([found[1], *steps]), "".join(steps)]
