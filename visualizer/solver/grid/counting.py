"""Counts the walks along a graph of chosen moves, exactly or in logarithms.

The graph is one byte a cell, whose bit i says that the cell leads on to its neighbour at offset i.
"""

from collections.abc import Sequence

import numpy as np

from visualizer.base.progress import Progress
from visualizer.solver.grid.problem import Entries, Move
from visualizer.solver.grid.sweep import Rule, last_entry, neighbours_in, sweep
from visualizer.solver.trace import Array, Cell

# Exact counts have up to 1,500 digits each; past this many cells, only totals are kept.
MOST_EXACT_CELLS = 250_000


def opposite(offsets: Sequence[Move]) -> tuple[Move, ...]:
    return tuple(offset.opposite() for offset in offsets)


def turned_round(graph: Array, offsets: Sequence[Move]) -> Array:
    """The same edges, each kept at its other end."""
    result = np.zeros_like(graph)
    for bit, tails in enumerate(neighbours_in(graph, opposite(offsets), 0)):
        result |= tails & (1 << bit)
    return result


def _rooted(graph: Array, root: Cell) -> Array:
    """The sweep hands its seed to the root as a first neighbour, so the root must lead there."""
    rooted = graph.copy()
    rooted[root] = 1
    return rooted


def _sum_of(add: np.ufunc, zero: object, edges: Array, neighbours: Sequence[Entries]) -> Entries:
    result = np.full(len(edges), zero, neighbours[0][0].dtype)
    for bit, (walks,) in enumerate(neighbours):
        add(result, walks, out=result, where=(edges & (1 << bit)) > 0)
    return (result,)


_EXACT = Rule(lambda edges, neighbours: _sum_of(np.add, 0, edges, neighbours), (1,), (0,), object)
_LOGARITHM = Rule(
    lambda edges, neighbours: _sum_of(np.logaddexp, -np.inf, edges, neighbours),
    (0.0,),
    (-np.inf,),
    np.float64,
)


def exact_counts(graph: Array, offsets: Sequence[Move], root: Cell, progress: Progress) -> Array:
    """For every cell, the number of walks from it to the corner `root`, as Python integers."""
    return sweep(_rooted(graph, root), offsets, _EXACT, progress)[0]


def exact_total(graph: Array, offsets: Sequence[Move], root: Cell, progress: Progress) -> int:
    """The number of walks to `root` from the opposite corner."""
    return int(last_entry(_rooted(graph, root), offsets, _EXACT, progress)[0])


def log_counts(graph: Array, offsets: Sequence[Move], root: Cell, progress: Progress) -> Array:
    """Like `exact_counts`, in natural logarithms: the counts themselves overflow a float."""
    return sweep(_rooted(graph, root), offsets, _LOGARITHM, progress)[0]
