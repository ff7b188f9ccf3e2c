"""What the constraints count on and only the statement says: names, the parts of a row, a tree."""

import re
from collections.abc import Iterator

from visualizer.formats.page.formulas import with_lost_indices

_WORD = re.compile(r"[A-Za-z][A-Za-z\d_]*")
_COLUMNS = re.compile(r"\b(\w+)\[([ijk])\] ?==? ?[\[(]((?:\w+(?:\[\2\])?, ?)+\w+(?:\[\2\])?)[\])]", re.ASCII)
_SIDES = re.compile(r"\b([a-z]|rows?|height) ?[x*] ?([a-z]|cols?|width)\b", re.ASCII)
_LENGTH = re.compile(
    r"(?:(?:length|size)(?: of)?|(?:长度|大小)[都均]?[为是]) ?([a-z])\b(?! ?[-+x*] )", re.ASCII
)
_TREE = re.compile(r"\btree\b|树")
_ONE_EDGE_FEWER = re.compile(r"\bedges\.length ?==? ?n ?- ?1\b|\bn ?- ?1 ?==? ?edges\.length")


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
    openings = dict(re.findall(r"\b(\w{1,50}) ?= ?([\[\"]{0,2})", re.sub(r"\s+", " ", example)))
    lines = []
    for found in namings:
        parts, row = with_lost_indices(found[3], lost), f"{found[1]}[{found[2]}]"
        if found[1] in named:
            continue
        if used.intersection(_WORD.findall(parts)):
            named.add(found[1])
            lines.append(f"{row} == [{parts}]")
        elif constraints and openings.get(found[1]) == "[[" and not _measures_rows(constraints, found[1]):
            lines.append(f"{row}.length == {parts.count(',') + 1}")
    defined = {
        name
        for line in constraints
        for pair in re.findall(r"(\w+) ?==? ?(\w+)|=(?<![<>]=) ?(\w+)", line)
        for name in pair
    }
    undefined = used - defined - set(openings)
    lines += [f"{name} == {size}" for name, size in _sizes(statement, openings) if name in undefined]
    return [*dict.fromkeys(lines), *constraints, *_trees(statement, constraints, openings)]


def _measures_rows(constraints: list[str], name: str) -> bool:
    return any(re.search(rf"\b{name}\[\w\]\.length", line) for line in constraints)


def _trees(statement: list[str], constraints: list[str], openings: dict[str, str]) -> list[str]:
    """One edge fewer than there are nodes, in a statement about a tree, are the edges of that tree."""
    is_said_above = any(map(_TREE.search, statement)) and not any(map(_TREE.search, constraints))
    is_counted = any(map(_ONE_EDGE_FEWER.search, constraints))
    return ["edges is a tree"] if is_said_above and is_counted and openings.get("edges") == "[[" else []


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
