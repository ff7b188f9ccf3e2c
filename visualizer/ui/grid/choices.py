"""The method, the order, and the method to compare with."""

from PySide6.QtCore import QObject, Signal

from visualizer.base.messages import msg
from visualizer.solver.grid.orders import ORDERS
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.grid.solution import order_in_use
from visualizer.teaching.grid.catalogue import ORDER_TITLES, text_of
from visualizer.ui.parts.notices import Notice
from visualizer.ui.parts.widgets import Chooser
from visualizer.ui.player.player_bar import PlayerBar
from visualizer.ui.tab.document import Document
from visualizer.ui.theme.appearance import tr, words

_RECURSIVE = "recursive"


class Choices(QObject):
    noticed = Signal(object)

    def __init__(self, document: Document, problem: GridProblem, bar: PlayerBar) -> None:
        super().__init__(bar)
        self._document, self._problem = document, problem
        self._titles = {name: text_of(problem).methods[name].title for name in problem.methods}
        self.method = Chooser(tr("Method"), self._titles.items())
        self.order = Chooser(tr("Order"), ORDER_TITLES.items())
        self.compare = Chooser(tr("Compare with"))
        _, self._order_box, _ = map(bar.add_choice, (self.method, self.order, self.compare))
        self._offered_beside: str | None = None
        for chooser in (self.method, self.order, self.compare):
            chooser.activated.connect(self._choose)
        document.playing_changed.connect(self._name_the_recursion)

    def refresh(self) -> None:
        playing = self._document.playing
        if self._offered_beside != playing.method:
            self._offered_beside = playing.method
            others = [(name, title) for name, title in self._titles.items() if name != playing.method]
            self.compare.offer([(None, msg("Nothing")), *others])
        self.method.choose(playing.method)
        self._name_the_recursion()
        self.order.choose(playing.order or ORDERS[0])
        self.compare.choose(playing.compared)
        self._order_box.setVisible(any(order_in_use(self._problem, name, None) for name in playing.methods))

    def _name_the_recursion(self) -> None:
        recursive = words(
            ORDER_TITLES[_RECURSIVE] if self._document.playing.memo else msg("Recursive, memo off")
        )
        if self.order.itemText(index := list(ORDER_TITLES).index(_RECURSIVE)) != recursive:
            self.order.setItemText(index, recursive)

    def _choose(self) -> None:
        method, compared = self.method.value, self.compare.value
        if method == compared:
            compared = self._document.playing.method  # The two change places.
        self.noticed.emit(Notice(""))
        self._document.play(method=method, order=self.order.value, compared=compared)
