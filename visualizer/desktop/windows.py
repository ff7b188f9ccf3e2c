"""A shortcut in the Start menu, and a type of file in the user's part of the registry."""

import ctypes
import sys
import uuid
import winreg
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.resources import resource
from visualizer.desktop.entry import ADDED, DOCUMENT_TITLE, EXTENSION, REMOVED, START, SUMMARY, TITLE

assert sys.platform == "win32"

_USER = winreg.HKEY_CURRENT_USER
_TYPE = "DPVisualizer.Document"
_CSIDL_PROGRAMS, _CSIDL_FLAG_DONT_VERIFY = 2, 0x4000
_SHCNE_ASSOCCHANGED = 0x08000000
_CLSCTX_INPROC_SERVER = 1
_MAX_PATH = 260

_SHELL_LINK = "00021401-0000-0000-c000-000000000046"
_ISHELL_LINK_W = "000214f9-0000-0000-c000-000000000046"
_IPERSIST_FILE = "0000010b-0000-0000-c000-000000000046"
# Each method's place in its interface.
_QUERY_INTERFACE, _RELEASE = 0, 2
_SET_DESCRIPTION, _SET_WORKING_DIRECTORY, _SET_ARGUMENTS, _SET_ICON_LOCATION, _SET_PATH = 7, 9, 11, 17, 20
_SAVE = 6


def start_menu() -> Path:
    found = ctypes.create_unicode_buffer(_MAX_PATH)
    ctypes.OleDLL("shell32").SHGetFolderPathW(None, _CSIDL_PROGRAMS | _CSIDL_FLAG_DONT_VERIFY, None, 0, found)
    return Path(found.value)


class StartMenuEntry:
    def __init__(self, folder: Path, python: Path, classes: str = r"Software\Classes") -> None:
        self._shortcut, self._python = folder / f"{TITLE}.lnk", python
        self._extension, self._type = rf"{classes}\{EXTENSION}", rf"{classes}\{_TYPE}"

    def exists(self) -> bool:
        return self._shortcut.exists()

    def add(self) -> Words:
        if "%" in str(self._python):
            raise InputError(
                msg(
                    "Windows would take the % in “{path}” for a variable. Install the program elsewhere.",
                    path=str(self._python),
                )
            )
        icon = resource("icons", "app.ico")
        self._shortcut.parent.mkdir(parents=True, exist_ok=True)
        _save_shortcut(self._shortcut, self._python, icon)
        for key, value in {
            self._type: DOCUMENT_TITLE,
            rf"{self._type}\DefaultIcon": f"{icon},0",
            rf"{self._type}\shell\open\command": f'"{self._python}" {" ".join(START)} "%1"',
            self._extension: _TYPE,
        }.items():
            winreg.SetValue(_USER, key, winreg.REG_SZ, value)
        _tell_the_shell()
        return ADDED

    def remove(self) -> Words:
        self._shortcut.unlink(missing_ok=True)
        _delete_tree(self._type)
        with (
            suppress(FileNotFoundError),
            winreg.OpenKey(_USER, self._extension, access=winreg.KEY_ALL_ACCESS) as key,
        ):
            if winreg.QueryValue(key, None) == _TYPE:  # Another program may have taken it since.
                winreg.DeleteValue(key, "")
            if winreg.QueryInfoKey(key)[:2] == (0, 0):
                winreg.DeleteKey(_USER, self._extension)
        _tell_the_shell()
        return REMOVED


def _delete_tree(name: str) -> None:
    with suppress(FileNotFoundError):
        with winreg.OpenKey(_USER, name) as key:
            children = [winreg.EnumKey(key, index) for index in range(winreg.QueryInfoKey(key)[0])]
        for child in children:
            _delete_tree(rf"{name}\{child}")
        winreg.DeleteKey(_USER, name)


def _tell_the_shell() -> None:
    ctypes.WinDLL("shell32").SHChangeNotify(_SHCNE_ASSOCCHANGED, 0, None, None)


def _save_shortcut(path: Path, python: Path, icon: Path) -> None:
    """Through COM, since Qt's QFile.link takes no arguments and no icon."""
    with _new_shell_link() as link:
        _call(link, _SET_PATH, str(python))
        _call(link, _SET_ARGUMENTS, " ".join(START))
        _call(link, _SET_DESCRIPTION, SUMMARY)
        _call(link, _SET_WORKING_DIRECTORY, str(Path.home()))
        _call(link, _SET_ICON_LOCATION, str(icon), 0)
        file = ctypes.c_void_p()
        _call(link, _QUERY_INTERFACE, _guid(_IPERSIST_FILE), ctypes.byref(file))
        try:
            _call(file, _SAVE, str(path), 1)
        finally:
            _call(file, _RELEASE)


@contextmanager
def _new_shell_link() -> Iterator[ctypes.c_void_p]:
    ole, link = ctypes.OleDLL("ole32"), ctypes.c_void_p()
    ole.CoInitialize(None)
    try:
        ole.CoCreateInstance(
            _guid(_SHELL_LINK), None, _CLSCTX_INPROC_SERVER, _guid(_ISHELL_LINK_W), ctypes.byref(link)
        )
        yield link
    finally:
        if link:
            _call(link, _RELEASE)
        ctypes.WinDLL("ole32").CoUninitialize()


def _guid(text: str) -> bytes:
    return uuid.UUID(text).bytes_le


def _call(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
    """A failure raises OSError."""
    kinds = [
        ctypes.c_wchar_p
        if isinstance(one, str)
        else ctypes.c_int
        if isinstance(one, int)
        else ctypes.c_void_p
        for one in arguments
    ]
    methods = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
    ctypes.WINFUNCTYPE(ctypes.HRESULT, ctypes.c_void_p, *kinds)(methods[place])(interface, *arguments)
