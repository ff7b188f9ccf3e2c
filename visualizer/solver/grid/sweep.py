"""Applies a recurrence to a whole grid, a diagonal at a time.

No cell of a diagonal reads another of the same diagonal, so each is one round of array operations.
Cost: O(cells) work in rows + columns - 1 rounds.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import DTypeLike

from visualizer.base.progress import Progress, unwatched
from visualizer.solver.grid.problem import Entries, Move
from visualizer.solver.trace import Array

# Diagonals are copied out of the grid and into the table in bands, which uses whole cache lines.
_BAND = 32


class Rule(NamedTuple):
    combine: Callable[[Array, Sequence[Entries]], Entries]
    seed: tuple[Any, ...]
    outside: tuple[Any, ...]
    dtype: DTypeLike = np.int64


def sweep(values: Array, reads: Sequence[Move], rule: Rule, progress: Progress = unwatched) -> list[Array]:
    """The whole table, an array for each field. `reads` are the offsets of a cell's neighbours."""
    rows, columns = values.shape
    # The ends of a band's diagonals overhang the grid, and spare columns catch them.
    fields = [np.empty((rows, columns + _BAND), rule.dtype) for _ in rule.seed]
    _run(values, reads, rule, progress, [_by_diagonal(field, reads) for field in fields])
    return [field[:, _BAND:] if _fills_backwards(reads) else field[:, :columns] for field in fields]


def last_entry(values: Array, reads: Sequence[Move], rule: Rule, progress: Progress = unwatched) -> list[Any]:
    """The entry in the far corner alone, in the memory of one band."""
    return _run(values, reads, rule, progress, [])


def neighbours_in(field: Array, reads: Sequence[Move], outside: Any) -> list[Array]:
    """For each offset, what every cell's neighbour there holds."""
    rows, columns = field.shape
    padded = np.pad(field, 1, constant_values=outside)
    return [padded[1 + down : 1 + down + rows, 1 + right : 1 + right + columns] for down, right in reads]


def _fills_backwards(reads: Sequence[Move]) -> bool:
    return sum(reads[0]) > 0


def _by_diagonal(grid: Array, reads: Sequence[Move]) -> Array:
    """A view indexed by diagonal and row, from the base case's corner. Off the grid it shows other cells."""
    (rows, columns), flat = grid.shape, grid.ravel()
    flat = flat[::-1] if _fills_backwards(reads) else flat
    return as_strided(flat, (rows + columns - 1, rows), (flat.strides[0], flat.strides[0] * (columns - 1)))


def _run(
    values: Array, reads: Sequence[Move], rule: Rule, progress: Progress, table: list[Array]
) -> list[Any]:
    """Fills the fields in `table`, and returns the last entry. The inner loop's own cost matters.

    All the diagonals of a band span the same rows, so their ends overhang the grid and hold nonsense. Of
    that, a real cell reads only the entry just left of the grid, which is put right at once.
    """
    rows, columns = values.shape
    cells, combine, count = _by_diagonal(values, reads), rule.combine, rows + columns - 1
    # A band starts with the last two diagonals of the one before, and each diagonal with a row off the grid.
    bands = [np.full((2 + _BAND, 1 + rows), fill, rule.dtype) for fill in rule.outside]
    base = [rule.seed] + [rule.outside] * (len(reads) - 1)
    seeds = [[np.full(1, value, rule.dtype) for value in entry] for entry in base]
    for band, entry in zip(bands, combine(cells[0, :1].astype(np.int64), seeds), strict=True):
        band[1, 1] = entry[0]
    for field, band in zip(table, bands, strict=False):
        field[0, 0] = band[1, 1]
    for first in range(1, count, _BAND):
        length = min(_BAND, count - first)
        top, end = max(0, first - columns + 1), min(first + length, rows)
        given = cells[first : first + length, top:end].astype(np.int64)
        sources = zip(*(_shifted(bands, top, end, offset) for offset in reads), strict=False)
        turns = zip(range(first, count), given, sources, _shifted(bands, top, end, Move(0, 0)), strict=False)
        for number, diagonal, neighbours, targets in turns:
            progress(number / count)
            entries = combine(diagonal, neighbours)
            for index, target in enumerate(targets):
                target[...] = entries[index]
                if number + 1 < end:
                    target[number + 1 - top] = rule.outside[index]
        for field, band in zip(table, bands, strict=False):
            field[first : first + length, top:end] = band[2 : 2 + length, 1 + top : 1 + end]
        for band in bands:
            band[:2] = band[length : length + 2]
    return [band[1, rows] for band in bands]


def _shifted(bands: list[Array], top: int, end: int, offset: Move) -> Iterator[Entries]:
    """For each diagonal of a band in turn, views of what lies at an offset from its cells."""
    up, back = abs(offset.rows), abs(offset.rows) + abs(offset.columns)
    return zip(*(band[2 - back :, 1 - up + top : 1 - up + end] for band in bands), strict=True)
