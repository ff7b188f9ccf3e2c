"""Keeps a grid solved: the answer first, then the slow extras, all off the UI thread."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from visualizer.base.progress import Progress, portion
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.change import Change, changes_of
from visualizer.scene.grid.whole_show import begin_analyses
from visualizer.scene.playing import Playing
from visualizer.solver.grid.problem import Board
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
    changes: tuple[Change, ...]  # the same, if there is an edit to show


class Solving(QObject):
    arrived = Signal()
    delayed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.solved: Solved | None = None  # always of the latest request
        self._earlier: tuple[Analysis, ...] = ()  # those that arrived last
        self._before: tuple[Analysis, ...] = ()  # of the grid before their edit, which a drag needs again
        self._overdue = False
        self._lane = Lane(self)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._give_up_waiting)

    def solve(self, board: Board, playing: Playing) -> None:
        self.solved = None
        self._lane.stream(partial(_stages, board, playing, (*self._earlier, *self._before)), self._arrive)
        if self._overdue or not self._earlier or self._earlier[0].board.shape != board.shape:
            self._give_up_waiting()
        elif not self._patience.isActive():
            self._patience.start()

    def _give_up_waiting(self) -> None:
        self._overdue = True
        self.delayed.emit()

    def _arrive(self, solved: Solved) -> None:
        self._patience.stop()
        self._overdue = False
        self.solved, self._earlier = solved, solved.analyses
        self._before = tuple(change.old for change in solved.changes)
        self.arrived.emit()


def _stages(
    board: Board, playing: Playing, known: Sequence[Analysis], progress: Progress
) -> Iterator[Solved]:
    analyses = begin_analyses(board, playing, portion(progress, 0, 4))
    parts = 2 * len(analyses) + 1
    changes = changes_of(analyses, playing.edit, portion(progress, 1, 4), known)
    in_stages = board.cells.size > _MOST_CELLS_AT_ONCE
    if in_stages:
        yield Solved(tuple(analyses), tuple(changes))
        time.sleep(_HEAD_START_SECONDS)
    for index in range(len(analyses)):
        share = portion(progress, len(analyses) + index, parts)
        for deeper in analyses[index].deepened(share):
            analyses[index] = deeper
            if changes:
                changes[index] = changes[index].keeping_up_with(deeper, portion(share, 2, 4))
            if in_stages:
                yield Solved(tuple(analyses), tuple(changes))
    if board.cells.size <= _MOST_CELLS_COUNTED_AT_ONCE:
        analyses[0] = analyses[0].with_surviving()
    if not in_stages:
        yield Solved(tuple(analyses), tuple(changes))
    if board.problem.surviving_paths and not analyses[0].surviving:
        time.sleep(_HEAD_START_SECONDS)
        counted = analyses[0].with_surviving(portion(progress, parts - 1, parts))
        if counted is not analyses[0]:
            yield Solved((counted, *analyses[1:]), tuple(changes))
