"""A recorded table as it ended, by the program's own keys, so that it can be compared with another."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from visualizer.tracing.model import Lists, Place, Recording, Table

_MOST_TABLES, _MOST_CELLS, _MOST_WRITES = 2, 20_000, 40_000
_PLAINLY_LARGE = 1000
_ROUND = re.compile(r"[12]0{6,}\d{3}|9{6,}\d{3}|10611\d{5}")  # 10^9 or 0x3f3f3f3f, with a little added


class View(NamedTuple):
    """One way to look at one of a run's tables."""

    name: str
    axes: int  # of the table
    unrolled: bool
    last_row: bool = False  # which is all that a rolling array keeps of a full table


def views_of(recording: Recording, with_last_rows: bool) -> Iterator[View]:
    tables = [table for name in recording.tables[:4] if len(table := recording.table(name))]
    tables = [table for table in tables if not table.of_variables]  # Two programs' names need not match.
    for table in tables[:_MOST_TABLES]:
        yield View(table.name, len(table.shape), table.unrolled)
        if table.unrolled:
            yield View(table.name, len(recording.table(table.name, False).shape), False)
        elif with_last_rows and len(table.shape) > 1:
            yield View(table.name, len(table.shape), False, last_row=True)


def sheet_of(recording: Recording, view: View) -> "Sheet | None":
    """None if the run has no such table, or it is too large or not known in full."""
    if recording.error or not recording.complete or view.name not in recording.tables:
        return None
    table = recording.table(view.name, view.unrolled)
    is_small = 0 < math.prod(table.shape) <= _MOST_CELLS and len(table) <= _MOST_WRITES
    fits = (len(table.shape), table.unrolled) == (view.axes, view.unrolled)
    return (
        Sheet(table, view.last_row, recording.answer) if is_small and fits and not table.is_in_doubt else None
    )


class Sheet:
    def __init__(self, table: Table, last_row: bool, answer: str | None) -> None:
        self.table, self._answer = table, answer or ""
        self.prefix: Place = (table.shape[0] - 1,) * last_row
        self.dimensions = table.dimensions[last_row:]
        self.has_passes = table.unrolled and not last_row
        self.keys = [[*map(_hashable, dimension.keys)] for dimension in self.dimensions]
        if self.has_passes:
            self.keys[0] = list(range(table.shape[0]))
        self.filled = 0  # the writes at the start that only fill it with a constant
        while self.filled < len(table) and table.write(self.filled + 1).fills:
            self.filled += 1
        self.last_write: dict[Place, int] = {}
        self.sources: dict[Place, dict[Place, int]] = defaultdict(
            dict
        )  # each with the write that first read it
        self._follow_the_writes()
        self.ids = table.state(len(table), (slice(None),) * len(table.shape)).values
        self.fill = _commonest(
            self._values(table.state(self.filled, (slice(None),) * len(table.shape)).values)
        )
        # A memo's cells mean nothing until they are written.
        self.values = {
            place: value
            for place, value in self._values(self.ids).items()
            if place[: len(self.prefix)] == self.prefix and value is not None
            if table.calls is None or place in self.last_write
        }
        self.commonest = _commonest(self.values)

    def _follow_the_writes(self) -> None:
        numbers = range(self.filled + 1, len(self.table) + 1)
        if not numbers:
            return
        batch = self.table.batch(numbers)
        places = [tuple(place) for place in batch.places.tolist()]
        self.last_write = dict(zip(places, numbers, strict=True))
        for lists in (batch.reads, batch.tests):
            for at, read in _pairs(lists):
                self.sources[places[at]].setdefault(read, numbers[at])

    def _values(self, ids: Any) -> dict[Place, Any]:
        values = self.table.values
        known = {
            one: float(values.numbers[one])
            if math.isinf(values.numbers[one])
            else _hashable(values.json(one))
            for one in np.unique(ids[ids >= 0]).tolist()
        }
        return {place: known[one] for place, one in np.ndenumerate(ids) if one >= 0}

    def rows_against(self, other: "Sheet") -> Sequence[int]:
        """For each key along its first axis, the row that has the values.

        A turn that writes nothing has no row in a rolling array, as for an item too large to take, but a full
        table has one. Against that, each turn counts, and an idle one stands on the row before it.
        """
        if not self.has_passes or other.has_passes:
            return range(len(self.keys[0]))
        return self._rows_of_turns

    @cached_property
    def _rows_of_turns(self) -> list[int]:
        return [row for row, idle in enumerate(self.table.idle_turns) for _ in range(1 + idle)]

    def keys_against(self, other: "Sheet") -> list[list[Any]]:
        return [[*range(len(self.rows_against(other)))], *self.keys[1:]] if self.has_passes else self.keys

    def is_computed(self, place: Place) -> bool:
        return bool(self.sources.get(place))

    def reads_early(self, place: Place, source: Place) -> bool:
        """Whether a cell first read another before that had had its last write."""
        return self.sources[place][source] < self.last_write.get(source, 0)

    @cached_property
    def read(self) -> set[Place]:
        return {source for sources in self.sources.values() for source in sources}

    def is_meant(self, place: Place) -> bool:
        """Whether a cell's value says anything. The unused half of a triangular table does not."""
        if place not in self.values:
            return False
        is_used = place in self.last_write or place in self.read or place == self.table.answer_place
        return is_used or self.table.unrolled or len(self.dimensions) == 1

    @cached_property
    def _numbers(self) -> set[float]:
        return {value for value in self.values.values() if isinstance(value, int | float)}

    @cached_property
    def _has_an_extreme_fill(self) -> bool:
        if not isinstance(self.fill, int | float):
            return False
        others = [one for one in self._numbers if not self._is_like_the_fill(one)]
        if self.fill < 0:
            return all(one > self.fill for one in others)
        return self.fill > 1 and all(one < self.fill for one in others)

    def _is_like_the_fill(self, value: float) -> bool:
        return bool(value == self.fill or (abs(self.fill) >= 10**9 and abs(value / self.fill - 1) < 0.01))

    def is_infinite(self, value: Any) -> bool:
        """Whether a value stands for "there is no way": inf, or a starting value beyond all the others.

        A memo starts from nothing, so there it is a round, huge number in a run with a small answer.
        """
        if not isinstance(value, int | float):
            return False
        if isinstance(value, float) and math.isinf(value):
            return True
        if self.table.calls is not None:
            return len(self._answer) < 7 and _ROUND.fullmatch(str(abs(int(value)))) is not None
        return self._has_an_extreme_fill and self._is_like_the_fill(value)

    def agrees(self, value: Any, other: "Sheet", right: Any) -> bool:
        """Whether one of its values says the same as one of another's. Each has its own infinity."""
        if value == right:
            return True
        if not (isinstance(value, int | float) and isinstance(right, int | float)):
            return False
        if other.is_infinite(right):
            finite = [one for one in other._numbers if not other.is_infinite(one)]
            if value == self.fill or abs(value) >= _PLAINLY_LARGE or value < min(finite, default=0) >= 0:
                return True
            is_beyond_the_fill = isinstance(self.fill, int | float) and value > self.fill > 1
            return is_beyond_the_fill or (self.table.calls is not None and value > max(finite, default=0))
        is_real = isinstance(value, float) or isinstance(right, float)
        return (
            is_real
            and max(abs(value), abs(right)) < 1e300
            and math.isclose(value, right, rel_tol=1e-6, abs_tol=1e-9)
        )


def _pairs(lists: Lists) -> Iterator[tuple[int, Place]]:
    writes = np.repeat(np.arange(len(lists.counts)), lists.counts).tolist()
    return zip(writes, map(tuple, lists.places.tolist()), strict=True)


def _hashable(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_hashable, value))
    return repr(value) if isinstance(value, dict | set) else value


def _commonest(values: dict[Place, Any]) -> Any:
    """On a tie the later wins, since a base case usually comes first."""
    return next((value for value, _ in Counter(reversed(values.values())).most_common(1)), None)
