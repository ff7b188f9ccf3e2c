"""The listing, with the lines that the step runs marked; and the stack of open calls."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListView, QWidget

from visualizer.base.messages import counted
from visualizer.base.numbers import cell_name
from visualizer.scene.model import Calls, Scene
from visualizer.solver.trace import Kind
from visualizer.teaching.listing import CodeListing
from visualizer.ui.code.code_view import CodeView
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import Chooser, button, column, copy_text, label, row
from visualizer.ui.theme.appearance import look, tr, words


@guarded
class CodePane(QWidget):
    taken = Signal(object)  # the Listing to open in Your Code

    def __init__(self) -> None:
        super().__init__()
        self._listing = CodeListing(())
        self._wanted: str | None = None  # the title of the form that the user chose
        self._kind: Kind | None = None
        self._shown: object = None
        self.text = CodeView()
        self.text.setProperty("kind", "code")
        self.text.setLineWrapMode(CodeView.LineWrapMode.NoWrap)
        self.text.document().setDocumentMargin(2)
        # A new size or a new font can push the marked lines out of sight.
        self.text.verticalScrollBar().rangeChanged.connect(
            self.text.reveal, Qt.ConnectionType.QueuedConnection
        )
        self.form = Chooser(tr("The judge's form"))
        self.form.activated.connect(self._choose_form)
        self.form.hide()
        buttons = button(tr("Copy"), self._copy), button(tr("Open in Your Code"), self._take)
        self.setLayout(column(self.text, row(self.form, None, *buttons, spacing=4), spacing=4))

    def offer(self, listings: Sequence[CodeListing]) -> None:
        """Until the user chooses a form, it is the first that takes the whole input."""
        self._listing = min(listings, key=lambda one: (one.title != self._wanted, bool(one.caveat)))
        self.form.offer((one, one.title) for one in listings)
        self.form.setCurrentIndex(listings.index(self._listing))
        self.form.setVisible(len(listings) > 1)
        self.mark(self._kind)

    def mark(self, kind: Kind | None) -> None:
        self._kind = kind
        wanted = (self._listing.lines, look().theme, kind)
        if self.isVisible() and wanted != self._shown:
            self._shown = wanted
            self.text.show_code(*self.marked_source())

    def marked_source(self) -> tuple[str, list[int]]:
        lines = self._listing.lines
        marked = [index for index, line in enumerate(lines) if self._kind in line.kinds]
        return "\n".join(line.code for line in lines), marked

    def showEvent(self, event: QShowEvent) -> None:
        self.mark(self._kind)

    def _choose_form(self) -> None:
        self._listing = self.form.value
        self._wanted = self._listing.title
        self.mark(self._kind)

    def _copy(self) -> None:
        copy_text(self._listing.source())

    def _take(self) -> None:
        if self._listing.lines:
            self.taken.emit(self._listing)


class _StackModel(QAbstractListModel):
    """Innermost first. A stack can be thousands deep, so rows are made only when they are seen."""

    calls: Calls | None = None

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex | None = None) -> int:
        return len(self.calls.cells) if self.calls else 0

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = 0) -> object:
        if self.calls is None or role != Qt.ItemDataRole.DisplayRole:
            return None
        row, column = self.calls.cells[-1 - index.row()].tolist()
        return f"{'▶' if index.row() == 0 else ' '} {self.calls.function}{cell_name((row, column))}"


@guarded
class CallsPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._model = _StackModel(self)
        self._calls: Calls | None = None
        self.count = label(kind="muted")
        self.stack = QListView()
        self.stack.setProperty("kind", "code")
        self.stack.setAccessibleName(tr("Call stack"))
        self.stack.setUniformItemSizes(True)
        self.stack.setLayoutMode(QListView.LayoutMode.Batched)
        self.stack.setModel(self._model)
        layout = column(self.count, self.stack)
        layout.setContentsMargins(0, 8, 0, 0)
        self.setLayout(layout)

    def show_scene(self, scene: Scene) -> None:
        self._calls = scene.calls
        if self.isVisible():
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        self._model.beginResetModel()
        self._model.calls = self._calls
        self._model.endResetModel()
        depth = self._model.rowCount()
        self.count.setText(
            words(counted("{count:,} open call", "{count:,} open calls, innermost first", depth))
        )
