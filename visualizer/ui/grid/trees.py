"""Lays out a grid's call tree off the UI thread, when one is wanted."""

from PySide6.QtCore import QObject, Signal

from visualizer.base.progress import Progress
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.tree_show import grid_recursion
from visualizer.scene.playing import Playing
from visualizer.scene.recursion import Tree
from visualizer.ui.parts.jobs import Lane, sweep_soon

_LARGE_TREE = 10_000  # calls


class Trees(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lane = Lane(self)
        self._latest: tuple[Analysis, bool, Tree] | None = None  # with whether it hides the answer

    def tree(self, analysis: Analysis, playing: Playing) -> Tree | None:
        """None until it has arrived."""
        recursion, hide = None, playing.hide_answer
        if self._latest and self._latest[0].table is analysis.table and self._latest[1] == hide:
            tree = self._latest[2]
            if tree.memo == playing.memo:
                self._lane.cancel()
                return tree
            recursion = tree.recursion

        def work(progress: Progress) -> tuple[Analysis, bool, Tree]:
            return analysis, hide, (recursion or grid_recursion(analysis, hide)).tree(playing.memo, progress)

        self._lane.run(work, self._take)
        return None

    def drop_unless_of(self, analysis: Analysis | None) -> bool:
        """A tree of an earlier table is never shown again. Returns whether there was one."""
        self._lane.cancel()
        if self._latest is None or (analysis and self._latest[0].table is analysis.table):
            return False
        self._keep(None)
        return True

    def _take(self, latest: tuple[Analysis, bool, Tree]) -> None:
        self._keep(latest)
        self.arrived.emit()

    def _keep(self, latest: tuple[Analysis, bool, Tree] | None) -> None:
        if self._latest and len(self._latest[2].parents) >= _LARGE_TREE:
            sweep_soon()
        self._latest = latest
