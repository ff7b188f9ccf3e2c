"""The list of a lecture's documents, beside the tabs."""

from collections.abc import Callable, Collection, Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget, QMenu, QSizePolicy

from visualizer.base.clipping import truncated
from visualizer.base.messages import msg
from visualizer.ui.lecture.contents import Contents
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import Card, IconButton, button, column, holding, label, row, show_words
from visualizer.ui.theme.appearance import tr

_WIDTH, _LONGEST_NAMES = 200, 120


def _names(files: Sequence[Path]) -> str:
    return truncated(tr(", ").join(file.stem for file in files), _LONGEST_NAMES)


@guarded
class LecturePane(Card):
    chosen = Signal(int)
    rename_wanted = Signal(int)
    dropped = Signal(object)  # files to add

    def __init__(self, contents: Contents, run: Callable[[str], object]) -> None:
        """`run` carries out one of the window's commands."""
        super().__init__(kind="side")
        self._contents = contents
        self._listed: tuple[object, ...] = ()
        self._on_show: Path | None = None
        self.title, self.list = label(kind="title"), QListWidget()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.list.setProperty("kind", "lecture")
        self.list.setAccessibleName(tr("Documents of the lecture"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # The mark of unsaved work is at the end.
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.itemClicked.connect(lambda item: self.chosen.emit(self.list.row(item)))
        self.list.currentRowChanged.connect(self._offer_moves)
        self.list.model().rowsMoved.connect(self._follow_drag)
        self.skipped, self._order_note = label(kind="error", wrap=True), label(kind="muted", wrap=True)
        self._order_note.setText(tr("This order lasts until you close the lecture or quit."))
        keep = button(tr("Keep This Order…"), lambda: run("keep_order"))
        self._order = holding(column(self._order_note, keep))
        self._invitation = label(
            tr("There are no documents here yet. Add one, or drop files."), "muted", wrap=True
        )
        self.programs_note = label(kind="caution", wrap=True)
        self._run = button(tr("Run Them…"), lambda: run("run_lecture"))
        self._up = IconButton("up", tr("Move Up"), lambda: self._move(-1))
        self._down = IconButton("down", tr("Move Down"), lambda: self._move(1))
        self._rename = button(tr("Rename…"), self._ask_to_rename)
        add = button(tr("Add"), kind="menu")
        add.setMenu(menu := QMenu(add))
        menu.addAction(tr("The Document on Show…"), lambda: run("add_document"))
        menu.addAction(tr("Files…"), lambda: run("add_files"))
        self._export = button(tr("Export Lecture…"), lambda: run("export_lecture"))
        self._present = button(tr("Present from the Start"), lambda: run("present_lecture"), "primary")
        heading = row(
            self.title, IconButton("close", tr("Close Lecture"), lambda: run("close_lecture"), "flat")
        )
        parts = self._invitation, self.list, self.skipped, self.programs_note, self._run, self._order
        self.fill(
            column(
                heading, *parts, row(self._up, self._down, self._rename), add, self._export, self._present
            ),
            6,
        )
        self.setFixedWidth(_WIDTH)
        self.setAcceptDrops(True)
        self.hide()

    def refresh(
        self,
        on_show: Path | None,
        unsaved: Collection[Path | None],
        not_run: Sequence[Path],
        *,
        running: bool,
    ) -> None:
        contents = self._contents
        self._invitation.setVisible(not contents.documents)
        self.title.setText(contents.name)
        selected = self.list.currentRow()
        listed = tuple(file.stem + " •" * (file in unsaved) for file in contents.files)
        if listed != self._listed or on_show != self._on_show:
            if listed != self._listed:
                self.list.clear()
                self.list.addItems(listed)
                for place, name in enumerate(listed):  # A long name is cut short.
                    self.list.item(place).setToolTip(f"<nobr>{escape(name)}</nobr>")
            index = contents.index_of(on_show)
            self._listed, self._on_show = listed, on_show
            self.list.setCurrentRow(-1 if index is None else index)
            for place in range(len(listed)):  # A drag or an arrow key selects a row without opening it.
                font = self.list.font()
                font.setBold(place == index)
                self.list.item(place).setFont(font)
        elif selected < 0 and (index := contents.index_of(on_show)) is not None:
            self.list.setCurrentRow(index)
        skipped = _names([one.path for one in contents.skipped])
        show_words(self.skipped, msg("Skipped: {names}", names=skipped) if skipped else "")
        waiting = msg("These programs have not been run: {names}", names=_names(not_run))
        if running:
            waiting = msg("Running: {names}", names=_names(not_run))
        show_words(self.programs_note, waiting if not_run else "")
        self._run.setVisible(bool(not_run) and not running)
        self._order.setVisible(contents.is_reordered)
        for whole in (self._export, self._present):
            whole.setEnabled(bool(listed))
        self._offer_moves()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.list.currentRow()
        if event.key() == Qt.Key.Key_F2 and index >= 0:
            self._ask_to_rename()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.list.hasFocus() and index >= 0:
            self.chosen.emit(index)
        else:
            event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.dropped.emit([url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()])

    def _offer_moves(self) -> None:
        index = self.list.currentRow()
        self._up.setEnabled(index > 0)
        self._down.setEnabled(0 <= index < self.list.count() - 1)
        self._rename.setEnabled(index >= 0)

    def _ask_to_rename(self) -> None:
        self.rename_wanted.emit(self.list.currentRow())

    def _move(self, way: int) -> None:
        index = self.list.currentRow()
        self._contents.move(index, index + way)
        self.list.setCurrentRow(index + way)

    def _follow_drag(self, _: object, index: int, last: int, __: object, before: int) -> None:
        """The list is in its new order already, and must not be filled again in the middle of the drop."""
        self._listed = tuple(self.list.item(place).text() for place in range(self.list.count()))
        self._contents.move(index, before - (before > index))
