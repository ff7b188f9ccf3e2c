"""Names that the constraints use and only the statement defines."""

import re
from collections.abc import Iterator

from visualizer.formats.page.formulas import with_lost_indices

_WORD = re.compile(r"[A-Za-z][A-Za-z\d_]*")
_COLUMNS = re.compile(r"\b(\w+)\[([ijk])\] ?==? ?[\[(]((?:\w+(?:\[\2\])?, ?)+\w+(?:\[\2\])?)[\])]", re.ASCII)
_SIDES = re.compile(r"\b([a-z]|rows?|height) ?[x*] ?([a-z]|cols?|width)\b", re.ASCII)
_LENGTH = re.compile(
    r"(?:(?:length|size)(?: of)?|(?:长度|大小)[都均]?[为是]) ?([a-z])\b(?! ?[-+x*] )", re.ASCII
)


def with_namings(statement: list[str], constraints: list[str], example: str) -> list[str]:
    """Puts such lines as `edges[i] == [u[i], v[i]]` and `n == nums.length` before the constraints."""
    namings = [found for line in [*statement, *constraints] for found in _COLUMNS.finditer(line)]
    lost: set[str] = set()
    for found in namings:
        names = re.split(", ?", found[3])
        if all(len(name) > 1 and name.endswith(found[2]) for name in names):
            lost.update(name[:-1] + index for name in names for index in (found[2], "i", "j", "0"))
    constraints = [with_lost_indices(line, lost) for line in constraints]
    named = {found[1] for line in constraints for found in _COLUMNS.finditer(line)}
    used = set(_WORD.findall(" ".join(constraints))) - set("ijk")
    lines = []
    for found in namings:
        parts = with_lost_indices(found[3], lost)
        if found[1] not in named and used.intersection(_WORD.findall(parts)):
            named.add(found[1])
            lines.append(f"{found[1]}[{found[2]}] == [{parts}]")
    openings = dict(re.findall(r"\b(\w{1,50}) ?= ?([\[\"]{0,2})", re.sub(r"\s+", " ", example)))
    defined = {
        name
        for line in constraints
        for pair in re.findall(r"(\w+) ?==? ?(\w+)|=(?<![<>]=) ?(\w+)", line)
        for name in pair
    }
    undefined = used - defined - set(openings)
    lines += [f"{name} == {size}" for name, size in _sizes(statement, openings) if name in undefined]
    return [*lines, *constraints]


def _sizes(statement: list[str], openings: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Yields names with what they measure, from the first sentence that gives a size."""
    grids = [name for name, opening in openings.items() if opening in ("[[", '["')]
    for sentence in (one for line in statement for one in re.split(r"\. |。", line)):
        if len(grids) == 1 and (sides := _SIDES.search(sentence)):
            yield sides[1], f"{grids[0]}.length"
            yield sides[2], f"{grids[0]}[i].length"
            return
        wholes = [name for name in dict.fromkeys(_WORD.findall(sentence)) if openings.get(name)]
        if len(wholes) == 1 and len(lengths := _LENGTH.findall(sentence)) == 1:
            yield lengths[0], f"{wholes[0]}.length"
            return
