"""Applies a recurrence to a whole grid, a diagonal at a time.

No cell of a diagonal reads another of the same diagonal, so each is one round of array operations.
Cost: O(cells) work in rows + columns - 1 rounds.
"""

from collections.abc import Callable, Iterator, Sequence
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
    targets = [_from_base(field, reads) for field in fields]
    for diagonal, entries in _diagonals(values, reads, rule, progress):
        for target, entry in zip(targets, entries, strict=True):
            target[diagonal] = entry
    return [field.reshape(values.shape) for field in fields]


def last_entry(values: Array, reads: Sequence[Move], rule: Rule, progress: Progress = unwatched) -> list[Any]:
    """The entry in the far corner alone, in the memory of three diagonals."""
    entries: Entries = ()
    for _, entries in _diagonals(values, reads, rule, progress):  # noqa: B007
        pass
    return [entry[0] for entry in entries]


def neighbours_in(field: Array, reads: Sequence[Move], outside: Any) -> list[Array]:
    """For each offset, what every cell's neighbour there holds."""
    rows, columns = field.shape
    padded = np.pad(field, 1, constant_values=outside)
    return [padded[1 + down : 1 + down + rows, 1 + right : 1 + right + columns] for down, right in reads]


def _from_base(flat: Array, reads: Sequence[Move]) -> Array:
    """Reversing the flat cells turns the grid half round, so that the base case is always first."""
    return flat[::-1] if sum(reads[0]) > 0 else flat


def _diagonals(
    values: Array, reads: Sequence[Move], rule: Rule, progress: Progress
) -> Iterator[tuple[slice, Entries]]:
    rows, columns = values.shape
    cells = _from_base(values.ravel(), reads)
    combine, stride, count = rule.combine, max(1, columns - 1), rows + columns - 1
    # The last three diagonals stay contiguous, indexed by row + 1, so that neighbours are plain slices.
    recent = [[np.full(rows + 1, fill, rule.dtype) for fill in rule.outside] for _ in range(3)]
    sources = [
        [(recent[(turn - abs(up) - abs(left)) % 3], 1 - abs(up)) for up, left in reads] for turn in range(3)
    ]
    base = [rule.seed] + [rule.outside] * (len(reads) - 1)
    neighbours = [[np.full(1, value, rule.dtype) for value in entry] for entry in base]
    for number in range(count):
        if not number % _DIAGONALS_PER_REPORT:
            progress(number / count)
        top = number - columns + 1 if number >= columns else 0
        end = number + 1 if number < rows else rows
        if number:
            neighbours = [
                [field[top + shift : end + shift] for field in fields]
                for fields, shift in sources[number % 3]
            ]
        first = top * columns + number - top
        diagonal = slice(first, first + (end - top - 1) * stride + 1, stride)
        entries = combine(cells[diagonal], neighbours)
        for field, entry in zip(recent[number % 3], entries, strict=True):
            field[top + 1 : end + 1] = entry
        yield diagonal, entries
