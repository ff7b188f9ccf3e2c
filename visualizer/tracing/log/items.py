"""Which items of the pairs that a recursion returns went into the answer.

In `take, skip = dfs(node)`, each item has winners of its own. So the answer is followed back through the
winners, and wherever an item is taken from a result, only that item's expression is followed further.

It gives up, rather than guess, at a result that a memo or a table kept, and at an item that is known only
by a value which another item has too.
"""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from visualizer.tracing.log.events import NEVER
from visualizer.tracing.log.heap import tagged
from visualizer.tracing.log.origins import Tracer
from visualizer.tracing.log.terms import Statement, Term, returned_by
from visualizer.tracing.schema import CONTAINER, TUPLE, UNKNOWN, FormulaShape, SiteKind

_MOST_FOLLOWED = 5_000  # statements
_FIELDS = {"first": 0, "second": 1}
_OPENINGS = ("(", "[", "{", "make_pair(", "make_tuple(", "std::make_pair(", "std::make_tuple(")


class _Item(NamedTuple):
    place: int | None
    code: int = UNKNOWN
    is_first: bool = False  # of those that have its value, as `max` takes it


class _LostError(Exception):
    pass


def items_used(tracer: Tracer, function: int, answered: int) -> dict[int, set[int]] | None:
    """Their places, by the time of each return that the answer rests on. None if that is not known."""
    try:
        return _Search(tracer, function).run(answered)
    except _LostError:
        return None


class _Search:
    def __init__(self, tracer: Tracer, function: int) -> None:
        self._tracer, self._log, self._function = tracer, tracer.log, function
        self._waiting: list[tuple[Term, _Item | None]] = []
        self._seen: set[tuple[int, _Item | None]] = set()
        self._used: dict[int, set[int]] = defaultdict(set)

    def run(self, answered: int) -> dict[int, set[int]]:
        self._follow_return(answered, None)
        while self._waiting:
            self._visit(*self._waiting.pop())
        return dict(self._used)

    def _follow(self, time: int, item: _Item | None) -> None:
        if len(self._seen) > _MOST_FOLLOWED:
            raise _LostError
        if (time, item) not in self._seen:
            self._seen.add((time, item))
            term, place = Statement(self._log, time).value(), self._log.at(time).unpacks
            if place is not None and term.site.kind == SiteKind.FORMULA and term.time == time:
                if item or place < 0:
                    raise _LostError
                term, item = term.parts[0], _Item(place)
            self._waiting.append((term, item))

    def _follow_return(self, time: int, item: _Item | None) -> None:
        if time == NEVER:
            raise _LostError
        log = self._log
        code = log.contents.frozen(log.value_at[time], time)
        if not tagged(code, TUPLE) and not tagged(code := log.value_at[time], CONTAINER):
            self._follow(time, item)
            return
        codes = log.heap.parts(code)
        if tagged(code, CONTAINER):
            codes = [log.contents.cell(code - CONTAINER, place, time) for place in range(len(codes))]
        for place in [_place_of(item, codes)] if item else range(len(codes)):
            if log.at(time).function == self._function:
                self._used[time].add(place)
            stored = log.contents.written(code - CONTAINER, place, time) if tagged(code, CONTAINER) else NEVER
            self._follow(*((time, _Item(place)) if stored == NEVER else (stored, None)))

    def _visit(self, term: Term, item: _Item | None) -> None:
        log, site, parts = self._log, term.site, term.parts
        if site.kind == SiteKind.CALL:
            self._follow_return(returned_by(log, term.time), item)
        elif site.kind == SiteKind.FOLD and site.name in ("min", "max") and parts and not term.whole:
            self._waiting.append((parts[0], _Item(None, term.value, is_first=True)))
        elif term.cell:
            self._cell(term)
        elif site.kind == SiteKind.NAME:
            self._name(term, item)
        elif site.kind == SiteKind.READ and parts and term.time != NEVER:
            self._waiting.append((parts[0], _Item(log.key_at[term.time], term.value)))
        elif term.winner is not None:
            self._waiting.append((parts[term.winner], item))
        elif site.kind == SiteKind.CHOICE:
            raise _LostError
        elif item and parts and (term.is_list or site.shape):
            self._waiting += [(part, None) for part in _parts_of(term, item)]
        elif item and len(parts) > 1:
            raise _LostError
        else:
            self._waiting += [(part, item) for part in parts]

    def _cell(self, term: Term) -> None:
        """One of the input has no story. One of a result that is a list is an item."""
        assert term.cell
        log, (time, container, (key, *_)) = self._log, term.cell
        returns = log.returns_of(self._function)
        giving = returns[(log.value[returns] == CONTAINER + container) & (returns < time)]
        written = log.contents.written(container, key, time)
        if len(giving) and written < giving[-1]:
            self._follow_return(int(giving[-1]), _Item(key))
        elif written != NEVER:
            self._follow(written, None)

    def _name(self, term: Term, item: _Item | None) -> None:
        time = self._tracer.binding(term)
        if time == NEVER:  # a field
            field = _Item(_FIELDS.get(term.site.name), term.value)
            self._waiting += [(owner, field) for owner in term.parts]
        elif self._log.at(time).parts:
            self._follow(time, item)
        elif self._log.at(time).drawn_from:
            raise _LostError


def _place_of(item: _Item, codes: list[int]) -> int:
    if item.place is not None and -len(codes) <= item.place < len(codes):
        return item.place % len(codes)
    if item.code not in codes or (codes.count(item.code) > 1 and not item.is_first):
        raise _LostError
    return codes.index(item.code)


def _parts_of(term: Term, item: _Item) -> list[Term]:
    """Those that make one item of a list. In a formula, the parts of all its items stand in one row."""
    shape, place = term.site.shape, item.place
    if place is not None and (part := term.part(place)):
        return [part]
    if place is None or shape is None or len(shape) == 2 or shape[0][0] not in _OPENINGS:
        raise _LostError
    if set(shape[0][1:-1]) != {", "} or not 0 <= place < len(shape[3]):
        raise _LostError
    start = sum(map(_holes, shape[3][:place]))
    return term.parts[start : start + _holes(shape[3][place])]


def _holes(shape: FormulaShape) -> int:
    return 1 if shape is None else 0 if len(shape) == 2 else sum(map(_holes, shape[3]))
