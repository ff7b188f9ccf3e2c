"""Each write to the cell that was clicked, with a jump to its step."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from visualizer.base.messages import Words, counted
from visualizer.ui.parts.widgets import column, label
from visualizer.ui.theme.appearance import tr, words

Writes = Sequence[tuple[int, Words]]  # each one's step, and a line about it
_MOST_IN_SIGHT = 8


class _Model(QAbstractListModel):
    """A cell can have a million writes, so rows are made only when they are seen."""

    writes: Writes = ()

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex | None = None) -> int:
        return len(self.writes)

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = 0) -> object:
        return words(self.writes[index.row()][1]) if role == Qt.ItemDataRole.DisplayRole else None


class WritesList(QWidget):
    step_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._model, self._count = _Model(self), label(kind="muted", wrap=True)
        # A list view would visit every row before it drew one.
        self.view = QTableView(showGrid=False, wordWrap=False)
        self.view.setTabKeyNavigation(False)
        self.view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.view.horizontalHeader().hide()
        self.view.verticalHeader().setMinimumSectionSize(0)
        self.view.verticalHeader().hide()
        self.view.setProperty("kind", "code")
        self.view.setAccessibleName(tr("Writes to this cell"))
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.view.setModel(self._model)
        self.view.clicked.connect(self._choose)
        self.view.activated.connect(self._choose)
        self.setLayout(column(self._count, self.view, spacing=2))
        self.hide()

    def show_writes(self, writes: Writes) -> None:
        height = self.view.fontMetrics().lineSpacing() + 2
        self.view.verticalHeader().setDefaultSectionSize(height)
        self._model.beginResetModel()
        self._model.writes = writes
        self._model.endResetModel()
        self.setVisible(bool(writes))
        if writes:
            said = counted(
                "Written once. Click to go there.",
                "Written {count:,} times. Click one to go there.",
                len(writes),
            )
            self._count.setText(words(said))
            self.view.setFixedHeight(min(len(writes), _MOST_IN_SIGHT) * height + 4)

    def _choose(self, index: QModelIndex) -> None:
        if index.row() < len(self._model.writes):
            self.step_chosen.emit(self._model.writes[index.row()][0])
