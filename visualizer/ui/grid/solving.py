"""Keeps a grid solved: the answer first, then the slow extras, all off the UI thread."""

import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from visualizer.base.progress import Progress, portion
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.whole_show import begin_analyses
from visualizer.scene.model import Area
from visualizer.scene.playing import Playing
from visualizer.solver.grid.problem import Board
from visualizer.solver.grid.solution import Solution
from visualizer.ui.parts.jobs import Lane

# Up to here everything is ready in a blink, and showing it in stages would only flicker.
_MOST_CELLS_AT_ONCE = 900
# Up to here a grid has so few paths that the same goes for counting those that survive.
_MOST_CELLS_COUNTED_AT_ONCE = 64
# For so long the last grid may stay on show, with its own table and answer, if its shape is the same.
_PATIENCE_MS = 90
# The answer is painted sooner if the extras do not compete with it for the interpreter.
_HEAD_START_SECONDS = 0.025


class Solved(NamedTuple):
    analyses: tuple[Analysis, ...]  # one for each method on show
    changed: Area | None  # the table cells that the edit changed


class Solving(QObject):
    arrived = Signal(bool)  # whether this is the first result of a request
    delayed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.solved: Solved | None = None  # always of the latest request
        self._earlier: Solution | None = None
        self._overdue = False
        self._lane = Lane(self)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._give_up_waiting)

    def solve(self, board: Board, playing: Playing, *, edited: bool) -> None:
        self.solved = None
        self._lane.stream(partial(_stages, board, playing, self._earlier if edited else None), self._arrive)
        if self._overdue or self._earlier is None or self._earlier.board.shape != board.shape:
            self._give_up_waiting()
        elif not self._patience.isActive():
            self._patience.start()

    def _give_up_waiting(self) -> None:
        self._overdue = True
        self.delayed.emit()

    def _arrive(self, solved: Solved) -> None:
        self._patience.stop()
        first, self._overdue = self.solved is None, False
        self.solved, self._earlier = solved, solved.analyses[0].solution
        self.arrived.emit(first)


def _stages(board: Board, playing: Playing, earlier: Solution | None, progress: Progress) -> Iterator[Solved]:
    analyses = begin_analyses(board, playing, portion(progress, 0, 2))
    parts = 2 * len(analyses) + 1
    changed = analyses[0].changed_since(earlier) if earlier else None
    in_stages = board.cells.size > _MOST_CELLS_AT_ONCE
    if in_stages:
        yield Solved(tuple(analyses), changed)
        time.sleep(_HEAD_START_SECONDS)
    for index in range(len(analyses)):
        for deeper in analyses[index].deepened(portion(progress, len(analyses) + index, parts)):
            analyses[index] = deeper
            if in_stages:
                yield Solved(tuple(analyses), changed)
    if board.cells.size <= _MOST_CELLS_COUNTED_AT_ONCE:
        analyses[0] = analyses[0].with_surviving()
    if not in_stages:
        yield Solved(tuple(analyses), changed)
    if board.problem.surviving_paths and not analyses[0].surviving:
        time.sleep(_HEAD_START_SECONDS)
        counted = analyses[0].with_surviving(portion(progress, parts - 1, parts))
        if counted is not analyses[0]:
            yield Solved((counted, *analyses[1:]), changed)
