"""What the window remembers between runs, and the switches that last for one."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

Value = TypeVar("Value")
SYSTEM = "system"
_LONGEST_TEXT, _LONGEST_LIST = 4096, 10


class _Setting(Generic[Value]):
    def __init__(self, default: Value, *, kept: bool = True, longest: int = _LONGEST_LIST) -> None:
        self._default, self._kept, self._longest = default, kept, longest

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, preferences: Preferences, owner: type) -> Value:
        if self._name not in preferences.values:
            preferences.values[self._name] = self._read(preferences.store) if self._kept else self._default
        value: Value = preferences.values[self._name]
        return value

    def __set__(self, preferences: Preferences, value: Value) -> None:
        if value != self.__get__(preferences, Preferences):
            preferences.values[self._name] = value
            if self._kept:
                preferences.store.setValue(self._name, value)
            preferences.changed.emit(self._name)

    def _read(self, store: QSettings) -> object:
        """Whatever is not of the default's kind is damage, and gives the default."""
        try:
            stored = store.value(self._name)
        except (RuntimeError, EOFError):  # PySide has no Python form for it.
            return self._default
        if isinstance(self._default, bool):
            return {"true": True, "false": False}.get(str(stored).lower(), self._default)
        if isinstance(self._default, int):
            return int(str(stored)) if re.fullmatch(r"-?[0-9]{1,9}", str(stored)) else self._default
        if isinstance(self._default, list):  # The file holds a list of one as that one item.
            return list(filter(_is_text, stored if isinstance(stored, list) else [stored]))[: self._longest]
        sound = (
            _is_text(stored) if isinstance(self._default, str) else isinstance(stored, type(self._default))
        )
        return stored if sound else self._default


def _is_text(stored: object) -> bool:
    return isinstance(stored, str) and 0 < len(stored) <= _LONGEST_TEXT and "\0" not in stored


class Preferences(QObject):
    changed = Signal(str)  # the setting's name

    theme = _Setting(SYSTEM)
    language = _Setting(SYSTEM)
    motion = _Setting(True)
    skip_unchanged = _Setting(False)
    speed = _Setting("lecture")
    problem = _Setting("")
    geometry = _Setting(QByteArray())
    recent_files: _Setting[list[str]] = _Setting([])
    open_files: _Setting[list[str]] = _Setting([])  # at the last quit, each as "tab:path"
    lecture: _Setting[list[str]] = _Setting([], longest=1000)  # the open one's folder, or its files
    lecture_list = _Setting(True)
    code_zoom = _Setting(0)  # pixels more than the usual size
    export_format = _Setting("")  # its extension
    export_folder = _Setting("")
    export_names: _Setting[dict[tuple[str, str], str]] = _Setting({}, kept=False)  # by problem and title
    hide_answer = _Setting(False, kept=False)
    hold_back = _Setting(False, kept=False)
    presenting = _Setting(False, kept=False)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.store = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat, self)
        self.values: dict[str, Any] = {}

    @property
    def recent_folder(self) -> str:
        """Of the latest file or lecture. Empty if there is none."""
        return next(
            (str(path if path.is_dir() else path.parent) for path in map(Path, self.recent_files)), ""
        )
