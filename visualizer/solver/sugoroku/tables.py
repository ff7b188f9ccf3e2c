"""The two recurrences over (turn, i - 1, j - 1), a row of states at a time, in any arithmetic."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from visualizer.base.progress import Progress
from visualizer.solver.sugoroku.arithmetic import Arithmetic, Decimals
from visualizer.solver.sugoroku.chances import ALMOST_SURE, fewest_rolls
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.trace import Array

FIRST, SECOND = 0, 1  # whose turn it is


def reach_table(game: Game, arithmetic: Arithmetic, progress: Progress) -> Array:
    """The chance of reaching each state."""
    goal = game.n - 1
    table: Array = np.zeros((2, game.n, game.n), arithmetic.dtype)
    table[FIRST, game.a - 1, game.b - 1] = arithmetic.one
    for row in range(game.a, goal):
        progress(row / goal)
        pushed = table[FIRST, max(row - game.p, 0) : row, :goal].sum(axis=0)
        table[SECOND, row, :goal] = arithmetic.divided(pushed, game.p)
        table[FIRST, row] = pushed_along(table[SECOND, row, :goal], game.q, arithmetic)
    table[SECOND, goal, :goal] = arithmetic.divided(overshoots(table[FIRST, :goal, :goal], game.p), game.p)
    return table


def pushed_along(line: Array, faces: int, arithmetic: Arithmetic) -> Array:
    """What squares 1 to N get when each of squares 1 to N - 1 rolls."""
    padded = np.concatenate([np.zeros(faces, line.dtype), line[:-1]])
    sums = np.concatenate([_window_sums(padded, faces), overshoots(line[:, None], faces)])
    return arithmetic.divided(sums, faces)


def overshoots(lines: Array, faces: int) -> Array:
    """The sum of the rows short of the goal, each as often as it has faces that reach the goal."""
    near = lines[-faces:]
    reaching = np.arange(faces - len(near) + 1, faces + 1).astype(lines.dtype)
    total: Array = (near * reaching[:, None]).sum(axis=0)
    return total


def win_table(game: Game, arithmetic: Arithmetic, progress: Progress) -> Array:
    """The chance that the first player wins from each state."""
    goal = game.n - 1
    # A margin beyond the goal repeats it, so that an overshoot needs no case of its own.
    table: Array = np.zeros((2, goal + game.p, goal + game.q), arithmetic.dtype)
    table[:, goal:] = arithmetic.one
    for row in reversed(range(goal)):
        progress(1 - row / goal)
        pulled = table[SECOND, row + 1 : row + 1 + game.p, :goal].sum(axis=0)
        table[FIRST, row, :goal] = arithmetic.divided(pulled, game.p)
        table[SECOND, row, :goal] = arithmetic.divided(_window_sums(table[FIRST, row, 1:], game.q), game.q)
    return table[:, : game.n, : game.n]


def win_chances(game: Game, progress: Progress) -> Array:
    """`win_table` in floats that are 1 only where the second player cannot win."""
    table = win_table(game, Decimals(), progress)
    left = np.arange(game.n - 1, 0, -1)
    for turn in (FIRST, SECOND):
        open_sugoroku = fewest_rolls(left, game.q)[None, :] < left[:, None] + turn
        live = table[turn, :-1, :-1]
        np.minimum(live, ALMOST_SURE, out=live, where=open_sugoroku)
    return table


def _window_sums(line: Array, width: int) -> Array:
    # Not differences of prefix sums, which lose tiny chances.
    sums: Array = sliding_window_view(line, len(line) - width + 1).sum(axis=0)
    return sums
