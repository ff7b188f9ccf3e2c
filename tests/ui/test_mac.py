"""The window with a Mac's habits. Qt's Ctrl is ⌘ there, and Meta is Control."""

import re
from collections import Counter

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QTreeWidgetItemIterator, QWidget

from visualizer.base.messages import LANGUAGES
from visualizer.ui.parts import system

THE_SYSTEMS = [
    *(f"Ctrl+{key}" for key in ("Tab", "Shift+Tab", "H", "Alt+H", "M", "`", "Space", "Alt+D", ",", "?")),
    *(f"Ctrl+Shift+{key}" for key in "345Q"),
    *(f"Meta+{key}" for key in ("Space", "Left", "Right", "Up", "Down")),
]
NOT_ON_ITS_KEYBOARD = re.compile(r"\b(Ctrl|Alt|Enter|Backspace|Home|End|PageUp|PgUp|PgDown|F\d+)\b")


@pytest.fixture
def user(monkeypatch, open_window):
    monkeypatch.setattr(system, "NAME", "darwin")
    as_on_a_mac = (
        Qt.TabFocusBehavior.TabFocusTextControls.value | Qt.TabFocusBehavior.TabFocusListControls.value
    )
    QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior(as_on_a_mac))
    yield open_window()
    QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)


def entries(menu):
    for action in menu.actions():
        if not action.isSeparator():
            yield action
        if action.menu():
            action.menu().aboutToShow.emit()
            yield from entries(action.menu())


def test_no_shortcut_is_taken_twice_or_by_the_system_or_types_a_character(user):
    user.menu("Learn", "Practise")
    actions = list(entries(user.window.menus))
    keys = [key for action in actions for key in action.shortcuts()]
    keys += [shortcut.key() for shortcut in user.window.findChildren(QShortcut)]
    assert max(Counter(key.toString() for key in keys).values()) == 1
    assert not [key for key in THE_SYSTEMS if QKeySequence(key) in keys]
    assert not [key for key in keys if re.fullmatch(r"Alt\+(Shift\+)?.", key.toString())]
    shown = [action.shortcut().toString() for action in actions]
    assert not [key for key in shown if re.search(r"F\d|Pg|Home|End", key)]
    assert not [action.text() for action in actions if "\t" in action.text()]


def test_the_macs_keys_work(user):
    user.click_cell((0, 0))
    user.press("Meta+U")
    assert user.page.editor.input.hasFocus()
    user.press("Esc", "Ctrl+2")
    assert user.page.editor.tool
    first = user.page
    for there, back in (("Ctrl+}", "Ctrl+{"), ("Meta+Tab", "Meta+Shift+Tab")):
        user.press(there)
        assert user.page is not first
        user.press(back)
        assert user.page is first
    user.press("Ctrl+Shift+P", "Ctrl+7")
    assert user.page.activity.practice.results


def test_option_types_a_character(user):
    user.tab("Unique Paths")
    user.click_cell((0, 1))
    british_hash = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_3, Qt.KeyboardModifier.AltModifier, "#")
    assert not user.document.case.is_wall((0, 1))
    QApplication.sendEvent(user.page.editor, british_hash)
    assert user.document.case.is_wall((0, 1))


def test_the_menu_bar_drives_the_presentation(user):
    user.press("<", "Ctrl+Alt+P")
    user.window.preferences.hold_back = True
    user.window.menus.commands["forward"].trigger()
    assert user.window.presentation.stage.question and user.page.player.step == 0
    assert not NOT_ON_ITS_KEYBOARD.search(user.window.presentation.hint.text())


def test_hints_name_the_macs_keys(user):
    said = []
    for tab, activity in (
        ("Max Score", "Try a Route"),
        ("Dungeon", "Practise"),
        ("Your Code", "Check Your Own Code"),
    ):
        user.tab(tab)
        user.menu("Learn", activity)
        said += [user.texts(), *(widget.toolTip() for widget in user.window.findChildren(QWidget))]
        said += [button.text() for button in user.window.findChildren(QAbstractButton)]
    assert not [text for text in said if NOT_ON_ITS_KEYBOARD.search(text)]
    assert {"Run the program (⌘Return)", "Previous match (⇧Return)", "Hint (⌘6)"} <= set(said)
    user.menu("Help", "Keyboard Shortcuts")
    listed = {one.value().text(0): one.value().text(1) for one in QTreeWidgetItemIterator(user.dialog.tree)}
    wanted = {"Play or Pause": "Space", "Clear": "Delete", "Edit the cell's value": "⌃U"}
    assert wanted.items() <= listed.items()


@pytest.mark.parametrize(
    "command", ["Ctrl+L", "Ctrl+Shift+P", "Ctrl+T", "Ctrl+K", "Ctrl+E", "Ctrl+R", "Ctrl+Shift+O"]
)
def test_tab_reaches_every_button_and_choice(user, command):
    user.press(command)
    front, reached = user.dialog or user.window, set()
    for _ in range(80):
        user.press("Tab")
        reached.add(QApplication.focusWidget())
    controls = [*front.findChildren(QAbstractButton), *front.findChildren(QComboBox)]
    wanted = {one for one in controls if one.isVisible() and one.isEnabled() and one.focusPolicy().value}
    assert wanted and wanted <= reached


@pytest.mark.parametrize("language", LANGUAGES)
def test_qt_knows_the_clipboards_entries_by_their_titles_and_guesses_at_no_other(user, language):
    user.window.preferences.language = language
    menus = user.idle().window.menus
    guessed = [
        action.text()
        for menu in menus.menus.values()
        for action in entries(menu)
        if action.menuRole() == QAction.MenuRole.TextHeuristicRole
    ]
    known = [
        QCoreApplication.translate("QCocoaMenuItem", one) for one in ("Cut", "Copy", "Paste", "Select All")
    ]
    assert guessed == known
    assert menus.commands["copy"].text().isascii() == menus.commands["save"].text().isascii()
