"""Breaks what is worked out at a node into short lines, since a tree has more room down than across."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from visualizer.scene.tree.view import Line

_MOST_ROWS = 3  # for one sum
_MOST_ITEMS = 4  # of a tuple whose items each have their own line
_BREAKS = re.compile(
    r"""'[^']*'|"[^"]*"|[(\[{]|[)\]}]|(?<=[,:]) |(?<= =) | (?!= )(?=[^\w\s(\[{'"∞]+ |and |or )"""
)


def worked_lines(
    label: str, working: str, result: str, width: int, used: Collection[int] | None = None
) -> list[Line]:
    """`width` is in letters. A pair such as (1 + 2, 3 + 4) = (3, 7) becomes 1 + 2 = 3 and 3 + 4 = 7.

    `used` is None unless the answer rests on the result. It has the places of the items known to count.
    """
    sums, results = _items(working), _items(result)
    chosen = [used is not None and (len(results) < 2 or place in used) for place in range(len(results) or 1)]
    if not 1 < len(sums) == len(results) <= _MOST_ITEMS:
        sums, results, chosen = [working or result], [result], [all(chosen)]
    lines = []
    for one, value, is_chosen in zip(sums, results, chosen, strict=True):
        own = [Line(label, value)] if one == value else _sum_lines(label, one, value, width)
        lines += [line._replace(chosen=is_chosen) for line in own]
        label = ""
    return lines


def _sum_lines(label: str, working: str, result: str, width: int) -> list[Line]:
    *rows, last = _rows(label + working, width)
    if len(rows) >= _MOST_ROWS:
        return [Line(label + "… = ", result)]
    if len(f"{last} = {result}") > width:
        return [*map(Line, rows), Line(last), Line("= ", result)]
    return [*map(Line, rows), Line(last + " = ", result)]


def _rows(text: str, width: int) -> list[str]:
    """Each ends at its outermost space, and after a comma rather than before an operator. A label is last."""
    rows, start, spaces = [], 0, list(_spaces(text))
    while len(text) - start > width:
        fitting = [
            (text[at - 1] not in "=:", -depth, text[at - 1] == ",", at)
            for at, depth in spaces
            if start < at <= start + width
        ]
        if not fitting:
            break
        rows.append(text[start : (end := max(fitting)[-1])])
        start = end + 1
    return [*rows, text[start:]]


def _items(text: str) -> list[str]:
    """Of a tuple or a list. Anything else has none."""
    spaces = list(_spaces(text))
    if not text.startswith(("(", "[", "{")) or any(depth == 0 for _, depth in spaces):
        return []
    commas = [at for at, depth in spaces if depth == 1 and text[at - 1] == ","]
    return [text[start + 1 : end - 1] for start, end in zip([0, *commas], [*commas, len(text)], strict=True)]


def _spaces(text: str) -> Iterator[tuple[int, int]]:
    """Those after a comma or a label, or before an operator, each with the number of brackets round it."""
    depth = 0
    for found in _BREAKS.finditer(text):
        if found[0] == " ":
            yield found.start(), depth
        else:
            depth += (found[0] in "([{") - (found[0] in ")]}")
