"""The ways to read a recording's tables as one table of two dimensions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from visualizer.solver.trace import Cell
from visualizer.tracing.model import Place, Recording, Table

_MOST_TABLES = 4
_MOST_PLACES = 40_000


class PlaneName(NamedTuple):
    """A table by name or, if it has a third axis for scores and counts, one slice of it."""

    name: str
    axis: int | None = None
    layer: int = 0


@dataclass(frozen=True, eq=False)
class Plane:
    """Two dimensions of a table, by the program's own indices. Passes are counted back from the last."""

    table: Table
    places: dict[Cell, Place]
    has_first_row: bool = False  # What a lone pass started from is the row before it.

    @classmethod
    def of(cls, recording: Recording, source: PlaneName) -> "Plane | None":
        if source.name not in recording.tables:
            return None
        table = recording.table(source.name)
        keys: list[Sequence[object]] = [dimension.keys for dimension in table.dimensions]
        if table.unrolled:
            keys[0] = range(-table.shape[0], 0)
        is_one_pass = len(keys) == 1 + (source.axis is not None)
        if is_one_pass:
            keys.insert(0, [-1])
        axis = None if source.axis is None else source.axis % len(keys)
        if axis is not None and len(keys.pop(axis)) != 2:
            return None
        if len(keys) != 2 or len(keys[0]) * len(keys[1]) > _MOST_PLACES:
            return None
        rows, columns = ({key: at for at, key in enumerate(side) if isinstance(key, int)} for side in keys)
        places = {}
        for row, down in rows.items():
            for column, across in columns.items():
                place = [down, across]
                if axis is not None:
                    place.insert(axis, source.layer)
                places[row, column] = tuple(place[is_one_pass:])
        return cls(table, places) if places else None

    def texts(self, writes: int) -> dict[Cell, str]:
        """The cells after so many writes. A cell that has no value is left out."""
        ids = self.table.state(writes, (slice(None),) * len(self.table.shape)).values
        texts = {one: _text(self.table.values.json(one)) for one in set(ids[ids >= 0].tolist())}
        held = {cell: texts[ids[place]] for cell, place in self.places.items() if ids[place] >= 0}
        if self.has_first_row:
            at_first = replace(self, has_first_row=False).texts(0)
            held |= {(-2, column): text for (_, column), text in at_first.items()}
        return held

    def history(self, cell: Cell) -> Sequence[int]:
        return self.table.history(self.places[cell]) if cell in self.places else ()


def _text(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(_text, value))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def joined(parts: Sequence[dict[Cell, str]], cell: Cell) -> str:
    """A cell of one plane, or of a pair of them."""
    return ",".join(part.get(cell, "None") for part in parts) if any(cell in part for part in parts) else ""


def readings(recording: Recording, in_pairs: bool) -> Iterator[tuple[PlaneName, ...]]:
    """The planes, or pairs of them, that could be the table, the likeliest first."""
    tables = [recording.table(name) for name in recording.tables[:_MOST_TABLES]]
    tables = [table for table in tables if not table.of_variables]
    flat = [PlaneName(table.name) for table in tables if len(table.shape) == 2 and len(table)]
    if in_pairs:
        for table in tables:
            if len(table.shape) == 3:
                yield from (
                    (PlaneName(table.name, axis, 0), PlaneName(table.name, axis, 1)) for axis in (-1, 0)
                )
        yield from combinations(flat, 2)
    yield from ((source,) for source in flat)
