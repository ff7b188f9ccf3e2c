"""Chooses a gallery entry by its thumbnail, or by a search."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from visualizer.formats.parsing.text import normalised
from visualizer.teaching.program.gallery import GalleryEntry, gallery, text_in
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import GAP, PADDING, button, column, label, resize_within_the_screen, row
from visualizer.ui.program.gallery_thumbnail import SIZE, thumbnail
from visualizer.ui.theme.appearance import look, tr


@guarded
class GalleryPicker(QDialog):
    chosen = Signal(object)  # an Entry

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Gallery"))
        self.search, self.tiles, self.about = QLineEdit(), QListWidget(), label(wrap=True)
        self.search.setPlaceholderText(tr("Search the gallery"))
        self.search.setAccessibleName(tr("Search the gallery"))
        self.search.setClearButtonEnabled(True)
        self.about.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self._open = button(tr("Open"), self._choose, "primary")
        self._open.setDefault(True)
        self._add_tiles()
        cancel = button(tr("Cancel"), self.reject)
        cancel.setAutoDefault(True)  # Or Enter on it would open the entry.
        foot = row(self.about, cancel, self._open, spacing=GAP)
        foot.setStretch(0, 1)
        layout = column(self.search, self.tiles, foot, spacing=GAP)
        layout.setContentsMargins(PADDING, PADDING, PADDING, PADDING)
        self.setLayout(layout)
        self.search.textChanged.connect(self._filter)
        self.tiles.currentRowChanged.connect(self._describe)
        self.tiles.itemDoubleClicked.connect(self._choose)
        self._filter()
        resize_within_the_screen(self, 1130, 660)

    @property
    def entry(self) -> GalleryEntry | None:
        index = self.tiles.currentRow()
        return gallery()[index] if index >= 0 else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self.tiles.setFocus()
        else:
            super().keyPressEvent(event)

    def _add_tiles(self) -> None:
        tiles, language = self.tiles, look().language
        tiles.setAccessibleName(tr("Gallery"))
        tiles.setProperty("kind", "tiles")
        tiles.setViewMode(QListWidget.ViewMode.IconMode)
        tiles.setMovement(QListWidget.Movement.Static)
        tiles.setResizeMode(QListWidget.ResizeMode.Adjust)
        tiles.setWordWrap(True)
        tiles.setIconSize(SIZE)
        tiles.setSpacing(3)
        size = QSize(172, SIZE.height() + 4 * self.fontMetrics().lineSpacing() + 2)
        for entry in gallery():
            picture = thumbnail(entry, self.devicePixelRatioF())
            icon = QIcon(picture)
            icon.addPixmap(picture, QIcon.Mode.Selected)  # Or Qt would tint it.
            # Left to itself, Qt would break a Chinese or Japanese title inside a word.
            tile = QListWidgetItem(icon, entry.full_title(language, between="\n"), tiles)
            tile.setSizeHint(size)

    def _filter(self) -> None:
        queries = {self.search.text(), normalised(self.search.text())}  # Letters may come full-width.
        found = [any(entry.matches(query, look().language) for query in queries) for entry in gallery()]
        for index, matches in enumerate(found):
            self.tiles.setRowHidden(index, not matches)
        self.tiles.setCurrentRow(found.index(True) if any(found) else -1)
        self._describe()

    def _describe(self) -> None:
        entry = self.entry
        self.about.setText(
            text_in(entry.problem, look().language) if entry else tr("Nothing matches. Try fewer words.")
        )
        self._open.setEnabled(entry is not None)

    def _choose(self) -> None:
        if entry := self.entry:
            self.accept()
            self.chosen.emit(entry)
