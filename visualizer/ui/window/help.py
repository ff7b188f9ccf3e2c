"""The manual, the list of shortcuts, and About. All of it is offline."""

import platform
import re
from collections.abc import Callable, Iterator

from PySide6.QtCore import QLibraryInfo, Qt, QUrl
from PySide6.QtGui import QIcon, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QListWidget,
    QMainWindow,
    QMenu,
    QMessageBox,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from visualizer import __version__
from visualizer.base.resources import resource
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.keys import EDIT_CELL, key_name
from visualizer.ui.parts.widgets import GAP, column, resize_within_the_screen, row
from visualizer.ui.theme.appearance import look, tr
from visualizer.ui.window.manual_page import ManualPage
from visualizer.ui.window.menus import KEY_HINT

_BOOKMARK = "manualBookmark"
_CONTENTS = "README.md"
_LINK = re.compile(r"\[([^\]]+)\]\(([\w-]+\.md)\)")
_MNEMONIC = re.compile(r"\(&.\)|&|…")


class _Reference(QDialog):
    def __init__(self, parent: QWidget, title: str, *parts: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout = column(row(*parts, spacing=GAP), buttons, spacing=GAP)
        layout.setContentsMargins(GAP, GAP, GAP, GAP)
        self.setLayout(layout)


@guarded
class Manual(_Reference):
    """It opens where it was last closed, so that a reader can go back and forth to the window."""

    def __init__(self, parent: QWidget) -> None:
        self.contents, self.text = QListWidget(), ManualPage()
        super().__init__(parent, tr("Manual"), self.contents, self.text)
        pages = _LINK.findall(resource("docs", _CONTENTS).read_text(encoding="utf-8"))
        self._files = [file for _, file in pages]
        self.contents.addItems([title for title, _ in pages])
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.ensurePolished()  # The style sheet sets the font that the items are measured in.
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 3 * GAP)
        self.text.setAccessibleName(tr("Manual"))
        self.text.anchorClicked.connect(self._follow)
        self.contents.currentRowChanged.connect(lambda index: self.text.turn_to(self._files[index]))
        page, top = parent.property(_BOOKMARK) or (0, 0)
        self._top = int(top)
        self.contents.setCurrentRow(page)
        resize_within_the_screen(self, 1100, 640)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.text.scroll_to(self._top)

    def done(self, result: int) -> None:
        if parent := self.parent():
            parent.setProperty(_BOOKMARK, [self.contents.currentRow(), self.text.verticalScrollBar().value()])
        super().done(result)

    def _follow(self, link: QUrl) -> None:
        if link.path() in self._files:
            self.contents.setCurrentRow(self._files.index(link.path()))
        self.text.scroll_to_heading(link.fragment())


class Shortcuts(_Reference):
    def __init__(self, parent: QMainWindow) -> None:
        self.tree = QTreeWidget()
        super().__init__(parent, tr("Keyboard Shortcuts"), self.tree)
        self.tree.setHeaderLabels([tr("Command"), tr("Keys")])
        self.tree.setAccessibleName(tr("Keyboard Shortcuts"))
        groups = {
            _plain(menu.title()): list(_shortcuts_in(menu))
            for action in parent.menuBar().actions()
            if isinstance(menu := action.menu(), QMenu)
        }
        groups[tr("In a grid")] = _grid_keys()
        for title, entries in groups.items():
            group = QTreeWidgetItem(self.tree, [title])
            group.setFont(0, look().font(13, bold=True))
            group.addChildren([QTreeWidgetItem(entry) for entry in entries])
        self.tree.expandAll()
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        resize_within_the_screen(self, 560, 600)


def _grid_keys() -> list[tuple[str, str]]:
    """The grid handles these itself, so no action has them."""
    return [
        (tr("Move the cursor"), "← ↑ → ↓"),
        (tr("Go to the next or the previous cell"), f"Tab, {key_name('Shift+Tab')}"),
        (tr("Select a range"), key_name("Shift+← ↑ → ↓")),
        (tr("Select nothing"), "Esc"),
        (tr("Edit the cell's value"), EDIT_CELL.name),
        (tr("Put a wall"), "X"),
        (tr("Use the tool, or ask about a table cell"), key_name("Enter")),
    ]


def _plain(title: str) -> str:
    return _MNEMONIC.sub("", title)


def _shortcuts_in(menu: QMenu) -> Iterator[tuple[str, str]]:
    for action in menu.actions():
        title, hint = action.text().partition("\t")[0], action.property(KEY_HINT)
        if isinstance(submenu := action.menu(), QMenu):
            yield from _shortcuts_in(submenu)
        elif keys := hint or action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            yield _plain(title), keys


def _about(parent: QWidget) -> QMessageBox:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(tr("About DP Visualizer"))
    box.setIconPixmap(QIcon(str(resource("icons", "app.svg"))).pixmap(64))
    box.setText(f"DP Visualizer {__version__}")
    box.setInformativeText(
        tr("Shows why dynamic programming works. The Chinese and Japanese translations are machine-made.")
        + f"\n\nPython {platform.python_version()}, Qt {QLibraryInfo.version().toString()}"
    )
    return box


TOPICS: dict[str, Callable[[QMainWindow], QDialog]] = {
    "manual": Manual,
    "shortcuts": Shortcuts,
    "about": _about,
}
