"""What the window remembers between runs, and the switches that last for one."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

Value = TypeVar("Value")
SYSTEM = "system"


class _Setting(Generic[Value]):
    def __init__(self, default: Value, *, kept: bool = True) -> None:
        self._default, self._kept = default, kept

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, preferences: Preferences, owner: type) -> Value:
        if self._name not in preferences.values:
            stored = preferences.store.value(self._name, self._default, type(self._default))
            preferences.values[self._name] = (
                stored if isinstance(stored, type(self._default)) else self._default
            )
        value: Value = preferences.values[self._name]
        return value

    def __set__(self, preferences: Preferences, value: Value) -> None:
        if value != self.__get__(preferences, Preferences):
            preferences.values[self._name] = value
            if self._kept:
                preferences.store.setValue(self._name, value)
            preferences.changed.emit(self._name)


class Preferences(QObject):
    changed = Signal(str)  # the setting's name

    theme = _Setting(SYSTEM)
    language = _Setting(SYSTEM)
    motion = _Setting(True)
    speed = _Setting("2")
    problem = _Setting("")
    geometry = _Setting(QByteArray())
    recent_files: _Setting[list[str]] = _Setting([])
    hide_answer = _Setting(False, kept=False)
    presenting = _Setting(False, kept=False)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.store = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat, self)
        self.values: dict[str, Any] = {}
