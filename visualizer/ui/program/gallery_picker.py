"""Chooses a problem of the gallery by its tile or by a search, and then one of its programs."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from visualizer.formats.parsing.text import normalised
from visualizer.teaching.program.gallery import (
    KINDS,
    PATTERNS,
    GalleryEntry,
    entries_in,
    entry_named,
    gallery,
    search,
    text_in,
    usual_entry,
)
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import GAP, PADDING, button, column, label, resize_within_the_screen, row
from visualizer.ui.program.gallery_thumbnail import SIZE, thumbnail
from visualizer.ui.theme.appearance import look, tr, words

_FOLDER = Qt.ItemDataRole.UserRole
_TILE_WIDTH, _SPACING = 172, 3


@guarded
class _Tiles(QListWidget):
    """A tile for each problem. A pattern's heading is an item too, so wide that it has a row to itself."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Gallery"))
        self.setProperty("kind", "tiles")
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrap(True)
        self.setIconSize(SIZE)
        self.setSpacing(_SPACING)
        self._groups: list[tuple[QListWidgetItem, dict[str, QListWidgetItem]]] = []
        for pattern, entries in groupby(gallery(), lambda entry: entry.classic.pattern):
            heading = self._heading(words(PATTERNS[pattern]))
            folders = dict.fromkeys(entry.folder for entry in entries)
            self._groups.append((heading, {folder: self._tile(folder) for folder in folders}))

    @property
    def folder(self) -> str | None:
        return self.currentItem().data(_FOLDER) if self.currentRow() >= 0 else None

    def show_only(self, folders: list[str]) -> None:
        """The first becomes current."""
        self.setCurrentRow(-1)
        for heading, tiles in self._groups:
            heading.setHidden(tiles.keys().isdisjoint(folders))
            for folder, tile in tiles.items():
                tile.setHidden(folder not in folders)
        self.scrollToTop()
        for _, tiles in self._groups:
            if folders and folders[0] in tiles:
                self.setCurrentItem(tiles[folders[0]])

    def resizeEvent(self, event: QResizeEvent) -> None:
        size = QSize(self.viewport().width() - 4 * _SPACING, self.fontMetrics().lineSpacing() + GAP)
        for heading, _ in self._groups:
            heading.setSizeHint(size)
        super().resizeEvent(event)

    def _heading(self, text: str) -> QListWidgetItem:
        heading, bold = QListWidgetItem(text, self), self.font()
        bold.setBold(True)
        heading.setFont(bold)
        heading.setForeground(QColor(look().theme.text))
        heading.setFlags(Qt.ItemFlag.NoItemFlags)  # So that the arrow keys pass over it.
        heading.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
        return heading

    def _tile(self, folder: str) -> QListWidgetItem:
        entry, picture = usual_entry(folder), thumbnail(folder, self.devicePixelRatioF())
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)  # Or Qt would tint it.
        caption = f"{text_in(entry.title, look().language)}\n{entry.classic.judge}".strip()
        tile = QListWidgetItem(icon, caption, self)
        tile.setData(_FOLDER, folder)
        tile.setSizeHint(QSize(_TILE_WIDTH, SIZE.height() + 3 * self.fontMetrics().lineSpacing() + 22))
        return tile


@guarded
class GalleryPicker(QDialog):
    chosen = Signal(object)  # a GalleryEntry

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Gallery"))
        self.entry: GalleryEntry | None = None
        self._found: list[GalleryEntry] = []
        self.search, self.tiles, self.about = QLineEdit(), _Tiles(), label(wrap=True)
        self.search.setPlaceholderText(tr("Search by name, or by a number such as 72 or EDPC D"))
        self.search.setAccessibleName(tr("Search the gallery"))
        self.search.setClearButtonEnabled(True)
        self.about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._kinds = {kind: button(words(title), partial(self._take, kind)) for kind, title in KINDS.items()}
        for kind in self._kinds.values():
            kind.setCheckable(True)
        self._open = button(tr("Open"), self._choose, "primary")
        self._open.setDefault(True)
        cancel = button(tr("Cancel"), self.reject)
        cancel.setAutoDefault(True)  # Or Enter on it would open the entry.
        foot = row(*self._kinds.values(), None, cancel, self._open)
        layout = column(self.search, self.tiles, self.about, foot, spacing=GAP)
        layout.setContentsMargins(PADDING, PADDING, PADDING, PADDING)
        self.setLayout(layout)
        self.search.textChanged.connect(self._filter)
        self.tiles.currentRowChanged.connect(self._follow_tile)
        self.tiles.itemDoubleClicked.connect(self._choose)
        self._filter()
        resize_within_the_screen(self, 1130, 780)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self.tiles.setFocus()
        else:
            super().keyPressEvent(event)

    def _filter(self) -> None:
        query, language = self.search.text(), look().language
        self._found = search(query, language) or search(normalised(query), language)  # It may be full-width.
        self.tiles.show_only([entry.folder for entry in self._found])
        self._follow_tile()

    def _follow_tile(self) -> None:
        self._show(next((entry for entry in self._found if entry.folder == self.tiles.folder), None))

    def _take(self, kind: str) -> None:
        self._show(entry_named(f"{self.tiles.folder}/{kind}"))

    def _show(self, entry: GalleryEntry | None) -> None:
        self.entry = entry
        self.about.setText(
            text_in(entry.problem, look().language) if entry else tr("Nothing matches. Try fewer words.")
        )
        kinds = [other.kind for other in entries_in(entry.folder)] if entry else []
        for kind, choice in self._kinds.items():
            choice.setVisible(kind in kinds and len(kinds) > 1)
            choice.setChecked(entry is not None and kind == entry.kind)
        self._open.setEnabled(entry is not None)

    def _choose(self) -> None:
        if entry := self.entry:
            self.accept()
            self.chosen.emit(entry)
