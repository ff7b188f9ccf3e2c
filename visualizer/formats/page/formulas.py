"""A line of a page in one plain notation: `1 \\leq a_{i, j} \\leq 10^{9}` is `1 <= a[i][j] <= 10^9`."""

import re
from collections.abc import Iterable

from visualizer.formats.parsing.text import normalised

_SIGNS = {
    r"\\le(?:qq?|qslant)?(?![a-z])|[≤≦⩽]": "<=",
    r"\\ge(?:qq?|qslant)?(?![a-z])|[≥≧⩾]": ">=",
    r"\\neq?(?![a-z])|≠": "!=",
    r"\\lt(?![a-z])": "<",
    r"\\gt(?![a-z])": ">",
    r"\\times|\\cdot(?!s)|[×⋅·∗]": "*",
    r"\\[lcv]?dots[bc]?|[⋯⋮]": "...",
    r"\\[lr]?vert|∣": "|",
    r"\\[ ,;:]|\\q?quad": " ",
    r"\\left|\\right|\\displaystyle|\\[()]|\\(?=[#_%*\[\]]|min|max)|[$`]": "",
}
_FONT = re.compile(r"\\(?:text|math)(?:rm|tt|it|bf|sf)?\{([^{}]*)\}")
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_BOLD = re.compile(r"(?<![\w'\"*])\*\*(?=[^\s*'\"])([^*]+)\*\*")
_BULLET = re.compile(r"^(?:[-*+] +|[•・] *)")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_LOWERED = re.compile(r"(?<=[A-Za-z\d])_(?:\{([^{}]*)\}|(\d+|[A-Za-z])(?![A-Za-z\d_]))")
_LOST_POWER = re.compile(
    r"(?<![\w.^'\"\[])(?:10([2-9]|1[0-8])|2(3[12]|63|(?:15|16|30|53)(?= ?- ?1\b)))(?![\w^]|\.\d)"
)


def plain_formula(line: str) -> str:
    line = _BOLD.sub(r"\1", _BULLET.sub("", normalised(line).strip()))
    line = _FONT.sub(r"\1", line)
    for pattern, sign in _SIGNS.items():
        line = re.sub(pattern, sign, line)
    line = re.sub(r"[\^_]\{\s*\}", "", line)
    line = re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda found: "^" + found[0].translate(_SUPERSCRIPTS), line)
    line = re.sub(r"\^\{\s*(-?\w+)\s*\}", r"^\1", line)
    line = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", line)
    line = _LOWERED.sub(lambda found: _indices(found[1] or found[2]), line)
    return " ".join(_FRACTION.sub(r"(\1) / (\2)", line).split())


def _indices(lowered: str) -> str:
    return "".join(f"[{index.strip()}]" for index in lowered.split(","))


def with_lost_powers(line: str) -> str:
    """Copied text has `104` for 10^4 and `231 - 1` for 2^31 - 1. No page means such a bound as it stands."""
    return _LOST_POWER.sub(lambda found: f"10^{found[1]}" if found[1] else f"2^{found[2]}", line)


def with_lost_indices(line: str, names: Iterable[str]) -> str:
    """Copied text has `starti` for `start[i]`. `names` are those that are known to have lost theirs."""
    lost = set(names)
    return re.sub(r"\b[A-Za-z]\w*", lambda at: f"{at[0][:-1]}[{at[0][-1]}]" if at[0] in lost else at[0], line)
