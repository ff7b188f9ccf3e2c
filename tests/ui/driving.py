"""Uses the window as a person does: with clicks, keys, menus and the clipboard."""

import re

from PySide6 import __version_info__
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QLineEdit, QPushButton

from tests.platforms import PATIENCE
from visualizer.ui.parts.jobs import Lane

LEFT = Qt.MouseButton.LeftButton
NO_KEYS = Qt.KeyboardModifier.NoModifier
PATIENCE_MS = 30_000 * PATIENCE


def plain(title):
    return re.sub(r"&(.)", r"\1", title.partition("\t")[0])


def hover(widget, point):
    """Given the widget itself, QTest would move the real pointer, whose event comes later."""
    QTest.mouseMove(widget.window().windowHandle(), widget.mapTo(widget.window(), point))


def drag_in_and_drop(target, data, point):
    rest = Qt.DropAction.CopyAction, data, LEFT, NO_KEYS
    entry = QPointF(point) if __version_info__ >= (6, 12) else point
    QApplication.sendEvent(target, QDragEnterEvent(entry, *rest))
    QApplication.sendEvent(target, QDropEvent(QPointF(point), *rest))


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def page(self):
        return self.window.page

    @property
    def document(self):
        return self.window.workspace.document

    @property
    def grid(self):
        return self.document.case.plain()

    @property
    def scene(self):
        return self.page.scene_view.scene

    @property
    def answer(self):
        return self.page.answer.figure.text()

    @property
    def notice(self):
        bar = self.window.problem_tabs.notices
        return bar.text.text() if bar.isVisible() else ""

    @property
    def offers(self):
        """The choices in the notice bars."""
        bars = self.window.problem_tabs.notices, self.window.problem_tabs.offers
        buttons = [button for bar in bars for button in bar.findChildren(QPushButton)]
        return [plain(button.text()) for button in buttons if button.isVisible()]

    @property
    def dialog(self):
        shown = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        return shown[-1] if shown else None

    def until(self, condition):
        self.qtbot.waitUntil(condition, timeout=PATIENCE_MS)

    def idle(self):
        """Wait for all background work."""
        QApplication.processEvents()
        self.until(lambda: not any(lane.busy for lane in self.window.findChildren(Lane)))
        return self

    def activate(self):
        front = self.dialog or self.window
        # On Windows, `isActiveWindow` also holds for a dialog whose parent is the active one.
        if front.isVisible() and QApplication.activeWindow() is not front:
            front.activateWindow()
            self.until(lambda: QApplication.activeWindow() is front)

    def texts(self, within=None):
        """Every label in sight."""
        labels = (within or self.window).findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible())

    def cells(self, panel=1):
        """The text in each cell of a panel."""
        return self.scene.panels[panel].texts((slice(None), slice(None)))

    def press(self, *keys):
        for key in keys:
            self.activate()
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                QApplication.focusWidget() or self.window, combination.key(), combination.keyboardModifiers()
            )
            self.idle()

    def type(self, text):
        self.activate()
        for character in text:
            key = {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab}.get(character, character)
            QTest.keyClick(QApplication.focusWidget() or self.window, key)
        self.idle()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def click(self, name):
        """The one button in sight with this text or accessible name."""
        (found,) = [
            button
            for button in (self.dialog or self.window).findChildren(QAbstractButton)
            if button.isVisible() and name in (plain(button.text()), button.accessibleName())
        ]
        QTest.mouseClick(found, LEFT, pos=QPoint(12, found.height() // 2))
        self.idle()

    def menu(self, *titles, within=None):
        if within is None:
            self.activate()
        menu = within or self.window.menuBar()
        for title in titles:
            (action,) = [action for action in menu.actions() if plain(action.text()) == title]
            assert action.isEnabled(), title
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
            if menu := action.menu():
                self.until(menu.isVisible)
        self.idle()

    def tab(self, title):
        bar = self.window.problem_tabs.tab_bar
        (index,) = [index for index in range(bar.count()) if bar.tabText(index).startswith(title)]
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
        self.idle()

    def choose(self, chooser, title):
        index = chooser.findText(title)
        assert index >= 0, title
        while chooser.currentIndex() != index:
            QTest.keyClick(chooser, Qt.Key.Key_Down if chooser.currentIndex() < index else Qt.Key.Key_Up)
        self.idle()

    def fill_in(self, field, text):
        field.setFocus()
        self.press("Ctrl+A")
        self.type(text)

    def name_file(self, path):
        """In the file dialog that is open."""
        self.fill_in(self.dialog.findChild(QLineEdit, "fileNameEdit"), str(path))
        QTest.keyClick(self.dialog.findChild(QLineEdit, "fileNameEdit"), Qt.Key.Key_Return)
        self.idle()

    def view(self, panel):
        return self.page.scene_view.cards[panel].view

    def point_of(self, cell, panel=0):
        return self.view(panel).viewport.rect(cell).center().toPoint()

    def click_cell(self, cell, panel=0, holding=NO_KEYS):
        self.activate()
        QTest.mouseClick(self.view(panel), LEFT, holding, self.point_of(cell, panel))
        self.idle()

    def drag(self, *cells):
        self.activate()
        QTest.mousePress(self.view(0), LEFT, pos=self.point_of(cells[0]))
        for cell in cells[1:]:
            QTest.mouseMove(self.view(0), self.point_of(cell))
        QTest.mouseRelease(self.view(0), LEFT, pos=self.point_of(cells[-1]))
        self.idle()
