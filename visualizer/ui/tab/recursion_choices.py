"""The View and Memo choices, which show only where there is a recursion."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from visualizer.base.messages import msg
from visualizer.scene.playing import TREE
from visualizer.scene.recursion import TREE_PLACE, VIEWS
from visualizer.ui.parts.widgets import Chooser
from visualizer.ui.player.presenter import Presenter
from visualizer.ui.tab.page import Page
from visualizer.ui.theme.appearance import tr


class RecursionChoices(QObject):
    def __init__(self, page: Page, presenter: Presenter) -> None:
        super().__init__(page)
        self._page, self._presenter = page, presenter
        self._offered: Sequence[str] = ()
        self.view = Chooser(tr("View"))
        self.memo = Chooser(tr("Memo"), [(True, msg("On")), (False, msg("Off"))])
        self.memo.setToolTip(tr("Off shows the calls that the same input would take with no memo."))
        self._view_box, self._memo_box = map(page.bar.add_choice, (self.view, self.memo))
        self.memo.setMinimumWidth(0)
        self.view.activated.connect(self._choose_view)
        self.memo.activated.connect(self._choose_memo)
        presenter.scene_view.call_chosen.connect(self._choose_call)
        self.offer((), TREE, switchable=False)

    def offer(self, views: Sequence[str], shown: str, *, switchable: bool) -> None:
        if views != self._offered:
            self._offered = views
            self.view.offer((view, VIEWS[view]) for view in views)
        if views:
            self.view.choose(shown)
        self.memo.choose(self._page.playing.memo)
        self._view_box.setVisible(len(views) > 1)
        self._memo_box.setVisible(switchable)

    def leave_the_tree(self) -> None:
        """Before a show with no tree is presented, which cannot be asked about a call."""
        if self._presenter.asked and self._presenter.asked[0] == TREE_PLACE:
            self._presenter.stop_asking()

    def _choose_view(self) -> None:
        """The table is the memo, so asking for it switches the memo on."""
        if self.view.value != TREE and not self._page.playing.memo:
            self._switch(True, self.view.value)
        elif self.view.value != self._page.playing.view:
            self._presenter.stop_asking()
            self._page.document.play(view=self.view.value)

    def _choose_memo(self) -> None:
        if self.memo.value != self._page.playing.memo:
            self._switch(self.memo.value, self._page.playing.view)

    def _switch(self, memo: bool, view: str | None) -> None:
        """The two runs have no step in common but their ends."""
        self._page.player.pause()
        self._presenter.stop_asking()
        self._page.document.play(memo=memo, view=view, step=None)

    def _choose_call(self, call: int) -> None:
        self._presenter.ask(TREE_PLACE, (0, call))
