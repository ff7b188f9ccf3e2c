"""Which of a program's variables are bit masks, going by what its formulas do with them.

A variable is a mask if one of its bits is tested or changed at a place that varies, as in `m >> j & 1`,
`m & 1 << j` or `m | 1 << j`, or if its subsets are gone through by `(s - 1) & m`. Halving, `i & 1` and a
Fenwick tree's `i & -i` are no evidence. A mask is missed if all of that is done in subscripts or a
loop's own condition, which have no formula, or by a helper under another name.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from visualizer.tracing.log.events import Log
from visualizer.tracing.schema import NOWHERE, FormulaShape, Site, SiteKind


class BitUse(NamedTuple):
    """One use of a variable as a mask."""

    mask: str
    loops: Sequence[int]
    counter: str = ""  # the variable that says which bit, if one does
    offset: int = 0  # the bit's place, less the counter


class _Node(NamedTuple):
    """An operator with its operands, or else a variable or a number."""

    sign: str = ""
    operands: Sequence[_Node] = ()
    name: str = ""
    number: float | None = None


def bit_uses(log: Log, function: int) -> list[BitUse]:
    sites = [site for site in log.sites if site.function == function]
    binds = [site for site in sites if site.kind == SiteKind.BIND and site.parts]
    bound = [(site, _tree(log, log.sites[site.parts[0]])) for site in binds]
    # As in `bit = 1 << j`.
    shifts = {site.name: tree for site, tree in bound if _single_bit(tree, {})}
    uses = [
        _use(mask, site, place)
        for site in sites
        if site.kind == SiteKind.FORMULA and site.shape
        for node in _nodes(_tree(log, site))
        for mask, place in _masked(node, shifts)
    ]
    # What is made by changing a mask's bit is one too.
    uses += [
        _use(site.name, site, place)
        for site, tree in bound
        if tree.sign in ("|", "^") or (tree.sign == "&" and any(one.sign == "~" for one in tree.operands))
        for _, place in _masked(tree, shifts)
    ]
    return [use for use in uses if use.mask]


def _tree(log: Log, site: Site) -> _Node:
    if site.kind == SiteKind.NAME:
        return _Node(name=site.name)
    if site.kind != SiteKind.FORMULA or not site.shape:
        return _Node()
    parts = iter(site.parts)

    def built(shape: FormulaShape) -> _Node:
        if shape is None:
            return _tree(log, log.sites[next(parts, NOWHERE)])
        if len(shape) == 2:
            return _Node(number=shape[1])
        return _Node("".join(shape[0]).strip(), [built(each) for each in shape[3]])

    return built(site.shape)


def _nodes(node: _Node) -> Iterator[_Node]:
    yield node
    for operand in node.operands:
        yield from _nodes(operand)


def _masked(node: _Node, shifts: dict[str, _Node]) -> Iterator[tuple[str, _Node]]:
    """The variables that an operator treats as masks, each with the place of the bit."""
    if len(node.operands) != 2:
        return
    for one, other in (node.operands, node.operands[::-1]):
        if node.sign in ("&", "|", "^") and (place := _single_bit(other, shifts)):
            yield one.name, place
        elif (node.sign, other.number) in (("&", 1), ("%", 2)) and one.sign in (">>", ">>>"):
            if one.operands[1].number is None:
                yield one.operands[0].name, one.operands[1]
        elif node.sign == "&" and one.sign == "-" and one.operands[-1].number == 1:
            subset = one.operands[0].name
            if subset and other.name not in ("", subset):
                yield from ((subset, _Node()), (other.name, _Node()))


def _single_bit(node: _Node, shifts: dict[str, _Node]) -> _Node | None:
    """The j of `1 << j` or of `~(1 << j)`, unless it is a constant."""
    node = node.operands[0] if node.sign == "~" else node
    node = shifts.get(node.name, node)
    if node.sign == "<<" and node.operands[0].number == 1 and node.operands[1].number is None:
        return node.operands[1]
    return None


def _use(mask: str, site: Site, place: _Node) -> BitUse:
    if place.sign in ("+", "-") and len(place.operands) == 2:
        counter, step = place.operands
        if counter.name and isinstance(step.number, int):
            return BitUse(mask, site.loops, counter.name, step.number * (1 if place.sign == "+" else -1))
    return BitUse(mask, site.loops, place.name)
