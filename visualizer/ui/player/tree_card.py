"""A call tree on a card, with its counts, its buttons and its legend."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from visualizer.render.legend import LegendLayout
from visualizer.scene.tree.view import TITLE, CallTree
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import Card, IconButton, button, column, holding, label, row
from visualizer.ui.player.camera import ZOOM_STEP
from visualizer.ui.player.legend_view import LegendView
from visualizer.ui.player.tree_view import TreeView
from visualizer.ui.theme.appearance import look, tr, words


@guarded
class TreeCard(Card):
    def __init__(self, *, bare: bool = False) -> None:
        super().__init__()
        self.view = view = TreeView()
        self.caption, self.legend = label(kind="muted", wrap=True), LegendView()
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.title = title = label(words(TITLE), kind="title")
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.unfold_button = button(tr("Unfold"), lambda: view.fold(frozenset()))
        self.follow_button = button(tr("Follow"), lambda: view.follow(not view.following))
        self.follow_button.setCheckable(True)
        self.follow_button.setToolTip(tr("Keep the current call in sight, large enough to read"))
        header = row(
            title,
            self.unfold_button,
            self.follow_button,
            IconButton("minus", tr("Zoom out"), lambda: view.zoom_by(1 / ZOOM_STEP)),
            IconButton("plus", tr("Zoom in"), lambda: view.zoom_by(ZOOM_STEP)),
            button(tr("Fit"), view.fit),
            spacing=4,
        )
        header.setStretch(0, 1)
        top = holding(header)
        self._parts = column(top, self.caption, view, self.legend, spacing=2)
        self.fill(self._parts, vertical=8)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        for part in (top, self.legend) if bare else ():
            part.hide()
        self._room_for: object = None
        view.changed.connect(self._show_state)
        view.dotted.connect(self.legend.show_dots)

    def show_tree(self, tree: CallTree) -> None:
        self.title.setText(words(tree.title))
        self.caption.setText(words(tree.words))
        if (entries := tree.legend(selectable=True)) != self.legend.entries:
            self.legend.show_entries(entries)
        self._make_room()
        self.view.show_tree(tree)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """The caption keeps two lines, so that the tree stays still as the counts grow."""
        wanted = self.size(), look(), self.legend.entries, len(self.caption.text())
        if wanted == self._room_for:
            return
        self._room_for = wanted
        inner = self.contentsRect().marginsRemoved(self._parts.contentsMargins()).width()
        two_lines = 2 * self.caption.fontMetrics().lineSpacing()
        self.caption.setMinimumHeight(0)
        self.caption.setFixedHeight(max(two_lines, self.caption.heightForWidth(inner)))
        self.legend.setFixedHeight(round(LegendLayout(self.legend.entries, look(), inner).height) + 4)

    def _show_state(self) -> None:
        self.follow_button.setChecked(self.view.following)
        self.unfold_button.setVisible(bool(self.view.folds))
