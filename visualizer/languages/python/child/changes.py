"""What code that is not rewritten does to a container, found by comparing it before and after.

No list of the methods that change a container would be whole, so the lists here are of those that cannot.
Whatever else is handed a container, such as `sort`, `heappush`, `|=` or `np.copyto`, is compared round. A
container for which that grows too dear is given up, and the log says that it is unknown from then on.
"""

from __future__ import annotations

import builtins
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import compress, count
from operator import is_not
from types import BuiltinMethodType, FunctionType, MethodType, MethodWrapperType
from typing import Any, NamedTuple

from visualizer.languages.python.child.codes import KINDS, is_array
from visualizer.languages.python.child.journal import BATCH, Journal
from visualizer.tracing.schema import CAST, DICT, GONE, LOST

MOST_COMPARED, MOST_CHANGED = 50_000_000, 1_000_000  # cells, for one container
ARRAY_DISCOUNT = 32  # NumPy compares this many cells in the time of one of a list's
COST_OF_A_MEMBER = 8

READING_FUNCTIONS = frozenset(dir(builtins)) | {
    "bisect",
    "bisect_left",
    "bisect_right",
    "nsmallest",
    "nlargest",
}
READING_MODULES = frozenset({"math", "itertools", "copy", "json"})
READING_METHODS = frozenset(
    {"get", "keys", "values", "items", "copy", "index", "count", "most_common", "tolist", "reshape", "ravel"}
    | {"__getitem__", "__contains__", "union", "intersection", "difference", "symmetric_difference"}
    | {"issubset", "issuperset", "isdisjoint"}
)
CHANGING_METHODS = (
    frozenset({*dir(list), *dir(Counter), *dir(set), *dir(deque)}) - READING_METHODS - set(dir(object))
)
_NO_CELLS = (str, bytes, int, float, tuple, frozenset)
_AT_THE_END = ("append", "extend", "__iadd__")
_BOUND = (BuiltinMethodType, MethodType, MethodWrapperType)

CellChange = tuple[int, int, int]  # a container's number, and the codes of a key and its new value


class Snapshot(NamedTuple):
    container: Any
    start: int  # The cells before it cannot change. Of a deque, it is the key of the front.
    keys: list[Any]
    values: Any


class Changes:
    def __init__(self, journal: Journal, mark: str) -> None:
        """`mark` is a global name that only the rewritten program has."""
        self._journal, self._codes, self._mark = journal, journal.codes, mark
        self._spent: dict[int, float] = {}  # by a container's number or a site; 1 is all that it may

    def snapshot(self, site: int, value: Any, start: int = 0) -> Snapshot | None:
        """None for anything but a container that the log knows, or a view of one."""
        codes = self._codes
        container = codes.views.whole(value) if is_array(value) else value
        if codes.closed or not (
            is_array(container) or type(container) is deque or id(container) in codes.numbers
        ):
            return None
        number = codes.number(container)
        if number not in self._spent:
            for leaf in _leaves(container):
                codes.before_writing(leaf)
        size = container.size / ARRAY_DISCOUNT if is_array(container) else len(container) - start
        size *= COST_OF_A_MEMBER if type(container) is set else 1
        if not self._affords(site, number, container, size / MOST_COMPARED):
            return None
        if _is_hashed(container):
            return Snapshot(container, 0, list(container), _values(container))
        if type(container) is deque:
            return Snapshot(container, codes.fronts.get(id(container), 0), [], list(container))
        if is_array(container):
            return Snapshot(container, 0, [], container.copy())
        return Snapshot(container, start, [], container[start:])

    def compare(self, site: int, before: Snapshot | None, pushed: int | None = None) -> None:
        """`pushed` is the code of what went into a heap."""
        if before is None or self._codes.closed:
            return
        container = before.container
        if is_array(container):
            self.log(site, container, *self._in_array(container, before.values))
        else:
            found = list(self._in_dict(before) if _is_hashed(container) else self._in_list(before))
            rest = next((each for each in found if each[2] == pushed), None)
            if self.log(site, container, len(found), (each for each in found if each is not rest)) and rest:
                self._journal.pending += (CAST, rest[1], site, site + 2 + rest[0], *rest[1:])

    def remade(self, site: int, container: Any) -> None:
        """Logs every cell of a container that takes the place of another, as in `dp = sorted(dp)`."""
        codes = self._codes
        if self._affords(site, site, container, getattr(container, "size", len(container)) / MOST_CHANGED):
            self._put(
                site,
                (
                    (number, codes.code(key), codes.code(value))
                    for leaf in _leaves(container)
                    if (number := codes.before_writing(leaf))
                    for key, value in (
                        zip(leaf, _values(leaf), strict=True) if _is_hashed(leaf) else enumerate(leaf)
                    )
                ),
            )

    def checked(self, site: int, function: Any) -> Any:
        """The function itself if it can change nothing unseen, and otherwise one that compares round it."""
        if self._only_reads(function):
            return function
        inner, held = (function.func, function.args) if type(function) is partial else (function, ())
        owner = getattr(inner, "__self__", None) if type(inner) in _BOUND else None

        def call(*arguments: Any, **options: Any) -> Any:
            if type(owner) is list:
                at_the_end = inner.__name__ in _AT_THE_END or (inner.__name__ == "pop" and not arguments)
                before = [self.snapshot(site, owner, max(len(owner) - 1, 0) if at_the_end else 0)]
            else:
                before = self._snapshots(site, (owner, *held, *arguments, *options.values()))
            try:
                return function(*arguments, **options)
            finally:
                for each in before:
                    self.compare(site, each)

        return call

    def handed_on(self, site: int, value: Any) -> Any:
        """For the `dp.append` of `map(dp.append, …)`."""
        return self.checked(site, value) if type(value) in _BOUND and type(value.__self__) in KINDS else value

    def _snapshots(self, site: int, values: Iterable[Any]) -> list[Snapshot | None]:
        taken = (self.snapshot(site, value) for value in values if type(value) is not int)
        return list({id(each.container): each for each in taken if each}.values())

    def _only_reads(self, function: Any) -> bool:
        kind = type(function)
        if kind is MethodType and type(function.__self__) not in KINDS:
            return self._only_reads(function.__func__)
        if kind is FunctionType or kind.__module__ == "functools":
            wrapped = getattr(function, "__wrapped__", None)
            if kind is FunctionType and self._mark in function.__globals__:
                return True
            if wrapped is not None:
                return self._only_reads(wrapped)
        if kind in (*_BOUND, FunctionType):
            owner = getattr(function, "__self__", None)
            if type(owner) in KINDS or is_array(owner):
                return function.__name__ in READING_METHODS
            module = getattr(function, "__module__", None)
            return (
                type(owner) in _NO_CELLS
                or module in READING_MODULES
                or function.__name__ in READING_FUNCTIONS
            )
        return issubclass(kind, type)

    def _affords(self, site: int, account: int, container: Any, cost: float) -> bool:
        spent = self._spent.get(account, 0)
        self._spent[account] = spent + cost
        if spent + cost > 1 and (spent <= 1 or account == site):
            self.give_up(site, container)
        return spent + cost <= 1

    def give_up(self, site: int, container: Any) -> None:
        for leaf in _leaves(container):
            self._journal.pending += (LOST + self._codes.before_writing(leaf), 0, site)

    def log(self, site: int, container: Any, size: int, found: Iterable[CellChange]) -> bool:
        """Returns whether it did, as it does not for a container that has been given up."""
        if not size or not self._affords(site, self._codes.number(container), container, size / MOST_CHANGED):
            return False
        self._put(site, found)
        return True

    def _put(self, site: int, found: Iterable[CellChange]) -> None:
        pending = self._journal.pending
        for number, key, value in found:
            pending += (CAST, key, site, site + number, key, value)
        if len(pending) > BATCH:
            self._journal.pack()

    def _in_list(self, before: Snapshot) -> Iterator[CellChange]:
        number, code, start = self._codes.number(before.container), self._codes.code, before.start
        old, container = before.values, before.container
        new = list(container) if type(container) is deque else container[start:]
        for place in _differing(old, new, code):
            yield number, start + place, code(new[place])
        for place in range(min(len(old), len(new)), max(len(old), len(new))):
            yield number, start + place, code(new[place]) if place < len(new) else GONE

    def _in_dict(self, before: Snapshot) -> Iterator[CellChange]:
        """By identity and by code, since looking a key up could call the program's own `__hash__`."""
        number, code = self._codes.number(before.container), self._codes.code
        keys, values, size = list(before.container), _values(before.container), len(before.keys)
        if len(keys) >= size and not any(map(is_not, before.keys, keys)):
            for place in (*_differing(before.values, values, code), *range(size, len(keys))):
                yield number, code(keys[place]), code(values[place])
            return
        old = dict(zip(map(id, before.keys), before.values, strict=True))
        kept = set(map(id, keys))
        yield from ((number, code(key), GONE) for key in before.keys if id(key) not in kept)
        for key, value in zip(keys, values, strict=True):
            if id(key) not in old or (old[id(key)] is not value and code(old[id(key)]) != code(value)):
                yield number, code(key), code(value)

    def _in_array(self, array: Any, old: Any) -> tuple[int, Iterator[CellChange]]:
        numpy, codes = sys.modules["numpy"], self._codes
        if array.shape != old.shape:
            return MOST_CHANGED + 1, iter(())
        if array.dtype.hasobject:
            differs = numpy.frompyfunc(is_not, 2, 1)(array, old).astype(bool)
        else:
            differs = (array != old) & ((array == array) | (old == old))  # NaN equals nothing

        def found() -> Iterator[CellChange]:
            for row in map(tuple, numpy.argwhere(differs.any(axis=-1)).tolist()):
                number, places = codes.number(array[row]), numpy.flatnonzero(differs[row])
                for place, value in zip(places.tolist(), array[row][places].tolist(), strict=True):
                    yield number, place, codes.code(value)

        return int(numpy.count_nonzero(differs)), found()


def _is_hashed(container: Any) -> bool:
    return type(container) is set or KINDS.get(type(container)) == DICT


def _values(container: Any) -> list[Any]:
    return [True] * len(container) if type(container) is set else list(container.values())


def _differing(old: Any, new: Any, code: Callable[[Any], int]) -> Iterator[int]:
    """The places, of those that both have, where they hold other values."""
    return (at for at in compress(count(), map(is_not, old, new)) if code(old[at]) != code(new[at]))


def _leaves(container: Any) -> Iterator[Any]:
    """The rows of an array, or else the container itself."""
    if is_array(container) and container.ndim > 1:
        for row in container:
            yield from _leaves(row)
    else:
        yield container
