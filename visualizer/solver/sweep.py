"""Applies a recurrence to a whole grid, a diagonal at a time.

No cell of a diagonal reads another of the same diagonal, so each is one round of array operations.
Cost: O(cells) work in rows + columns - 1 rounds.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from visualizer.solver.problem import Entries, Move
from visualizer.solver.progress import Progress, unwatched
from visualizer.solver.trace import Array

_DIAGONALS_PER_REPORT = 16


class Rule(NamedTuple):
    combine: Callable[[Array, Sequence[Entries]], Entries]
    seed: tuple[Any, ...]
    outside: tuple[Any, ...]
    dtype: DTypeLike = np.int64


def sweep(values: Array, reads: Sequence[Move], rule: Rule, progress: Progress = unwatched) -> list[Array]:
    """The whole table, an array for each field. `reads` are the offsets of a cell's neighbours."""
    fields = [np.empty(values.size, rule.dtype) for _ in rule.seed]
    _run(values, reads, rule, progress, [_from_base(field, reads) for field in fields])
    return [field.reshape(values.shape) for field in fields]


def last_entry(values: Array, reads: Sequence[Move], rule: Rule, progress: Progress = unwatched) -> list[Any]:
    """The entry in the far corner alone, in the memory of three diagonals."""
    return [entry[0] for entry in _run(values, reads, rule, progress, [])]


def neighbours_in(field: Array, reads: Sequence[Move], outside: Any) -> list[Array]:
    """For each offset, what every cell's neighbour there holds."""
    rows, columns = field.shape
    padded = np.pad(field, 1, constant_values=outside)
    return [padded[1 + down : 1 + down + rows, 1 + right : 1 + right + columns] for down, right in reads]


def _from_base(flat: Array, reads: Sequence[Move]) -> Array:
    """Reversing the flat cells turns the grid half round, so that the base case is always first."""
    return flat[::-1] if sum(reads[0]) > 0 else flat


def _run(values: Array, reads: Sequence[Move], rule: Rule, progress: Progress, table: list[Array]) -> Entries:
    """Fills the flat fields in `table`, and returns the last diagonal. The loop's own cost matters."""
    rows, columns = values.shape
    cells = _from_base(values.ravel(), reads)
    combine, stride, count = rule.combine, max(1, columns - 1), rows + columns - 1
    # The last three diagonals stay contiguous, after one entry that lies outside the grid. Through views
    # that are shifted beforehand, one slice of rows finds a diagonal and each of its neighbours.
    recent = [[np.full(rows + 1, fill, rule.dtype) for fill in rule.outside] for _ in range(3)]
    targets = [[field[1:] for field in fields] for fields in recent]
    sources = [
        [[field[1 - abs(up) :] for field in recent[(turn - abs(up) - abs(left)) % 3]] for up, left in reads]
        for turn in range(3)
    ]
    base = [rule.seed] + [rule.outside] * (len(reads) - 1)
    neighbours = [[np.full(1, value, rule.dtype) for value in entry] for entry in base]
    for number in range(count):
        if not number % _DIAGONALS_PER_REPORT:
            progress(number / count)
        top = number - columns + 1 if number >= columns else 0
        end = number + 1 if number < rows else rows
        span, first = slice(top, end), top * columns + number - top
        diagonal = slice(first, first + (end - top - 1) * stride + 1, stride)
        if number:
            neighbours = [[field[span] for field in fields] for fields in sources[number % 3]]
        entries = combine(cells[diagonal], neighbours)
        for index, target in enumerate(targets[number % 3]):
            target[span] = entries[index]
            if table:
                table[index][diagonal] = entries[index]
    return entries
