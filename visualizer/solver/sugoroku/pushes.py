"""The forward table part-way through. Only the states within one roll of the front need working out."""

from bisect import bisect_right

import numpy as np

from visualizer.base.progress import Progress
from visualizer.solver.sugoroku.arithmetic import Arithmetic
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.tables import FIRST, SECOND, overshoots, pushed_along, reach_table
from visualizer.solver.trace import Array, Slot, Window


class Pushes:
    """The forward table in one arithmetic, as it stands once every state up to a given one has pushed."""

    def __init__(self, game: Game, arithmetic: Arithmetic, progress: Progress) -> None:
        self.game = game
        self.arithmetic = arithmetic
        self.entries = reach_table(game, arithmetic, progress)
        self.finished = arithmetic.chances(self.entries)
        self._nothing = arithmetic.chances(np.zeros(1, arithmetic.dtype))[0]
        self._kept: dict[int, tuple[object, Array]] = {}  # by layer: a step's cells are asked for one by one

    def after(self, last: Slot, window: Window, layer: int) -> Array:
        rows, row = range(self.game.n)[window[0]], last[1]
        values: Array = self.finished[layer][window].copy()
        passed = bisect_right(rows, row)
        values[passed:] = self._nothing
        if layer == SECOND:
            if near := rows[passed : bisect_right(rows, row + self.game.p)]:
                below = self._front(last, layer, window[1])
                values[passed : passed + len(near)] = below[near.start - row - 1 :: near.step][: len(near)]
        elif row in rows and row >= self.game.a:
            values[passed - 1] = self._front(last, layer, slice(None))[window[1]]
        return values

    def _front(self, last: Slot, layer: int, columns: slice) -> Array:
        """The chances of the states that are still being pushed to."""
        kept = self._kept.get(layer)
        if kept is None or kept[0] != (last, columns):
            entries = self.below(last, columns) if layer == SECOND else self._beside(last)
            kept = self._kept[layer] = (last, columns), self.arithmetic.chances(entries)
        return kept[1]

    def below(self, last: Slot, columns: slice) -> Array:
        """What the first player's rolls have so far put in the rows below the last state's."""
        _, row, column = last
        faces, goal = self.game.p, self.game.n - 1
        squares = np.arange(self.game.n)[columns]
        sources: Array = np.zeros((faces, len(squares)), self.arithmetic.dtype)  # from that row upwards
        sources[: row + 1] = self.entries[FIRST, row::-1, columns][:faces]
        sources[0, squares > column] = 0
        sources[:, squares == goal] = 0
        sums = np.cumsum(sources, axis=0)[::-1][: goal - row]
        if (spare := faces - (goal - row)) >= 0:
            sums[-1] = overshoots(sources[spare::-1], spare + 1)
        return self.arithmetic.divided(sums, faces)

    def _beside(self, last: Slot) -> Array:
        """What the second player's rolls have so far put in the last state's row."""
        turn, row, column = last
        sources = self.entries[SECOND, row, :-1].copy()
        sources[column + turn :] = 0
        return pushed_along(sources, self.game.q, self.arithmetic)
