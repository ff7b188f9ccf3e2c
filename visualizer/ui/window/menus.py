"""Turns the table of commands into a menu bar, and keeps it in step with what can be done now."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from PySide6.QtCore import QCoreApplication, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from visualizer.ui.parts.keys import Keys, key_name
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.system import is_mac
from visualizer.ui.tab.page import Handlers
from visualizer.ui.theme.appearance import words
from visualizer.ui.window.commands import MENUS, Command, DynamicMenu, Menu, PreferenceMenu, Switch

MenuEntries = Sequence[tuple[str, Callable[[], object]]]  # of a DynamicMenu: plain text, and what it does
KEY_HINT = "key_hint"  # an action's property


class Menus(QMenuBar):
    about_to_run = Signal()

    def __init__(
        self,
        preferences: Preferences,
        handlers: Callable[[], Handlers],
        listings: Mapping[str, Callable[[], MenuEntries]],
    ) -> None:
        super().__init__()
        self._preferences, self._handlers, self._listings = preferences, handlers, listings
        self.commands: dict[str, QAction] = {}
        self.listings: dict[str, QMenu] = {}
        self._optional: set[str] = set()
        self._settings: dict[QAction, tuple[str, str | None]] = {}  # None: a switch
        self._unfilled: dict[QMenu, PreferenceMenu] = {}
        self._listed: dict[str, MenuEntries] = {}
        self.menus = {menu.title.id: self._filled(self.addMenu(words(menu.title)), menu) for menu in MENUS}
        self.available = set(self.commands)
        preferences.changed.connect(self._tick)
        self._tick()

    def refresh(self) -> None:
        available = self._handlers().keys()
        for name in available ^ self.available:
            self.commands[name].setVisible(name in available or name not in self._optional)
            self.commands[name].setEnabled(name in available)
        self.available = set(available)
        for name, menu in self.listings.items():
            menu.setEnabled(bool(self._listings[name]()))

    def run(self, name: str) -> None:
        self.about_to_run.emit()
        if handler := self._handlers().get(name):
            handler()

    def _filled(self, made: QMenu, menu: Menu) -> QMenu:
        for entry in menu.entries:
            match entry:
                case Command():
                    self._add_command(made, entry)
                case Switch():
                    self._add_setting(made, words(entry.title), entry.name, None).setShortcuts(
                        _keys(entry.keys)
                    )
                case PreferenceMenu():
                    submenu = _submenu(made, words(entry.title))
                    self._unfilled[submenu] = entry
                    submenu.aboutToShow.connect(self._add_options)
                case DynamicMenu():
                    self.listings[entry.name] = submenu = _submenu(made, words(entry.title))
                    submenu.setObjectName(entry.name)
                    submenu.aboutToShow.connect(self._list)
                case Menu():
                    self._filled(_submenu(made, words(entry.title)), entry)
                case None:
                    made.addSeparator()
        return made

    def _add_command(self, menu: QMenu, command: Command) -> None:
        self.commands[command.name] = action = _entry(menu, words(command.title))
        action.setData(command.name)
        action.setShortcuts(_keys(command.keys))
        action.setMenuRole(command.role)
        if is_mac() and command.native:
            # Qt has no public role for these four. It knows each by its title, in Qt's own translation.
            action.setText(QCoreApplication.translate("QCocoaMenuItem", command.native))
            action.setMenuRole(QAction.MenuRole.TextHeuristicRole)
        elif is_mac():
            action.setProperty(
                KEY_HINT, key_name(command.key_hint)
            )  # After a tab it would be a real shortcut.
        elif hint := QKeySequence(command.key_hint).toString(QKeySequence.SequenceFormat.NativeText):
            action.setProperty(KEY_HINT, hint)
            action.setText(f"{action.text()}\t{hint}")
        action.triggered.connect(self._run_sender)
        self._optional |= {command.name} if command.optional else set()

    def _add_setting(self, menu: QMenu, title: str, name: str, value: str | None) -> QAction:
        action = _entry(menu, title)
        action.setCheckable(True)
        action.triggered.connect(self._set)
        self._settings[action] = name, value
        return action

    def _add_options(self) -> None:
        menu = self.sender()
        if isinstance(menu, QMenu) and (options := self._unfilled.pop(menu, None)):
            group = QActionGroup(self)
            for value, title in options.values().items():
                group.addAction(self._add_setting(menu, words(title), options.name, value))
            self._tick()

    def _tick(self) -> None:
        for action, (name, value) in self._settings.items():
            held = getattr(self._preferences, name)
            action.setChecked(held if value is None else held == value)

    @property
    def _action(self) -> QAction:
        action = self.sender()
        assert isinstance(action, QAction)
        return action

    def _run_sender(self) -> None:
        self.run(self._action.data())

    def _set(self) -> None:
        name, value = self._settings[self._action]
        setattr(self._preferences, name, self._action.isChecked() if value is None else value)

    def _list(self) -> None:
        name = self.sender().objectName()
        menu, self._listed[name] = self.listings[name], self._listings[name]()
        menu.clear()
        for index, (text, _) in enumerate(self._listed[name]):
            action = _entry(menu, text.replace("&", "&&"))
            action.setData([name, index])
            action.triggered.connect(self._run_listed)

    def _run_listed(self) -> None:
        name, index = self._action.data()
        self.about_to_run.emit()
        self._listed[name][index][1]()


def _entry(menu: QMenu, title: str) -> QAction:
    """With Qt's usual role, macOS would move a title like "Options" or "Exit" to the application's menu."""
    action = QAction(title, menu, menuRole=QAction.MenuRole.NoRole)
    menu.addAction(action)
    return action


def _submenu(menu: QMenu, title: str) -> QMenu:
    made = QMenu(title, menu)
    made.menuAction().setMenuRole(QAction.MenuRole.NoRole)
    menu.addMenu(made)
    return made


def _keys(keys: Keys | Iterable[str | QKeySequence.StandardKey]) -> list[QKeySequence]:
    """Each once, since Qt takes a repeated shortcut for an ambiguous one."""
    found = [
        sequence
        for key in (keys.here if isinstance(keys, Keys) else keys)
        for sequence in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
    ]
    return list({sequence.toString(): sequence for sequence in found}.values())
