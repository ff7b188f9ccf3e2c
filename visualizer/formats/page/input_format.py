"""The picture of standard input on a page, as rules: `N / h_1 ... h_N` is `input: N; h[N]`."""

import re
from itertools import groupby

_DOTS = re.compile(r"\.{2,}|:")
_ITEM = re.compile(r"([A-Za-z]\w*)((?:\[[^\[\]]+\])*)|\.{2,}|:|\S")
_Item = tuple[str, list[str]]  # a name, and its indices


def format_rules(lines: list[str]) -> list[str]:
    """A picture that is not understood comes back as it is, so that it is shown as an unread rule."""
    parts: list[str] = []
    lengths: list[str] = []
    rows = [line for line in lines if not _DOTS.fullmatch(line)]
    try:
        for _, run in groupby(rows, key=lambda line: [*dict.fromkeys(name for name, _ in _items(line))]):
            parts.append(_part([*run], lengths))
    except ValueError:
        return ["input: " + " / ".join(lines)]
    return ["input: " + "; ".join(parts), *lengths]


def _items(line: str) -> list[_Item]:
    found = [one for one in _ITEM.finditer(line) if not _DOTS.fullmatch(one[0])]
    if not found or not all(one[1] for one in found):
        raise ValueError(line)
    return [(one[1], re.findall(r"\[([^\]]+)\]", one[2])) for one in found]


def _count(first: list[str], last: list[str], axis: int) -> str:
    if not first or len(first) != len(last):
        raise ValueError(first)
    if first[axis] == "1" != last[axis]:
        return last[axis]
    raise ValueError(first)  # Indices count from 1, and a rule about `a[i]` would be misread.


def _part(rows: list[str], lengths: list[str]) -> str:
    top, bottom = _items(rows[0]), _items(rows[-1])
    depth = int(len(rows) > 1)
    words = []
    for name, run in groupby(top, key=lambda item: item[0]):
        indices = [one for _, one in run]
        if len(indices[0]) == depth and len(indices) == 1:
            words.append(name)
        elif len(indices[0]) != depth + 1 or (not _DOTS.search(rows[0]) and not indices[-1][-1].isdigit()):
            raise ValueError(name)
        elif re.search(rf"\](?:\.\.\.)?{name}\[", rows[0]):  # characters, with no space between them
            words.append(name)
            lengths.append(f"{name}{'[i]' * depth}.length == {_count(indices[0], indices[-1], -1)}")
        else:
            words.append(f"{name}[{_count(indices[0], indices[-1], -1)}]")
    if not depth:
        return " ".join(words)
    if any(one[1][:1] != bottom[0][1][:1] for one in bottom):
        raise ValueError(rows[-1])
    return f"{_count(top[0][1], bottom[0][1], 0)} lines of {' '.join(words)}"
