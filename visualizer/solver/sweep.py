"""Applies a recurrence to a whole grid, a diagonal at a time.

No cell of a diagonal reads another of the same diagonal, so each is one round of array operations.
Cost: O(cells) work in rows + columns - 1 rounds.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import DTypeLike

from visualizer.solver.problem import Entries, Move
from visualizer.solver.progress import Progress, unwatched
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
    return [entry[0] for entry in _run(values, reads, rule, progress, [])]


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


def _run(values: Array, reads: Sequence[Move], rule: Rule, progress: Progress, table: list[Array]) -> Entries:
    """Fills the fields in `table`, and returns the last diagonal. The inner loop's own cost matters."""
    rows, columns = values.shape
    cells, combine, count = _by_diagonal(values, reads), rule.combine, rows + columns - 1
    # Each diagonal of a band is contiguous, after one entry that lies outside the grid. Through views that
    # are shifted beforehand, one slice of rows finds a diagonal and each of its neighbours.
    bands = [np.full((_BAND, rows + 1), fill, rule.dtype) for fill in rule.outside]
    turns = range(min(_BAND, count))
    targets = [[band[turn, 1:] for band in bands] for turn in turns]
    sources = [
        [[band[turn - abs(up) - abs(left), 1 - abs(up) :] for band in bands] for up, left in reads]
        for turn in turns
    ]
    base = [rule.seed] + [rule.outside] * (len(reads) - 1)
    neighbours = [[np.full(1, value, rule.dtype) for value in entry] for entry in base]
    for first in range(0, count, _BAND):
        stop = min(first + _BAND, count)
        band_top, band_end = max(0, first - columns + 1), min(stop, rows)
        given = cells[first:stop, band_top:band_end].astype(np.int64)
        for turn, number in enumerate(range(first, stop)):
            progress(number / count)
            top = number - columns + 1 if number >= columns else 0
            end = number + 1 if number < rows else rows
            span = slice(top, end)
            if number:
                neighbours = [[field[span] for field in fields] for fields in sources[turn]]
            entries = combine(given[turn, top - band_top : end - band_top], neighbours)
            for index, target in enumerate(targets[turn]):
                target[span] = entries[index]
        for field, band in zip(table, bands, strict=False):
            field[first:stop, band_top:band_end] = band[: stop - first, 1 + band_top : 1 + band_end]
    return entries
