"""The forward table part-way through. Only the states within one roll of the front need working out."""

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

    def after(self, last: Slot, window: Window, layer: int) -> Array:
        rows = np.arange(self.game.n)[window[0]]
        values: Array = self.finished[layer][window].copy()
        values[rows > last[1]] = self.arithmetic.chances(np.zeros(1, self.arithmetic.dtype))[0]
        if layer == SECOND:
            near = (rows > last[1]) & (rows <= last[1] + self.game.p)
            if near.any():
                values[near] = self.arithmetic.chances(self.below(last, window[1])[rows[near] - last[1] - 1])
        elif last[1] in rows and last[1] >= self.game.a:
            values[rows == last[1]] = self.arithmetic.chances(self._beside(last)[window[1]])
        return values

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
