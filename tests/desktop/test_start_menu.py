"""In a folder and under a key of the test's own."""

import ctypes
import uuid
from pathlib import Path

import pytest

from visualizer.base.messages import InputError

winreg = pytest.importorskip("winreg", reason="about Windows")

from visualizer.desktop.windows import StartMenuEntry, start_menu  # noqa: E402

USER = winreg.HKEY_CURRENT_USER


@pytest.fixture
def classes():
    name = rf"Software\dp-visualizer-test-{uuid.uuid4()}"
    winreg.CreateKey(USER, name).Close()
    yield name
    ctypes.WinDLL("shlwapi").SHDeleteKeyW(ctypes.c_void_p(USER), name)


def test_the_shortcut_and_the_type_come_and_go(tmp_path, classes):
    (python := tmp_path / "it's a & b" / "pythonw.exe").parent.mkdir()
    python.touch()
    entry = StartMenuEntry(tmp_path / "100% 菜单", python, classes)
    entry.add()
    entry.add()
    saved = (tmp_path / "100% 菜单" / "DP Visualizer.lnk").read_bytes()
    assert entry.exists() and "-P -m visualizer".encode("utf-16-le") in saved
    assert any(str(python).encode(encoding) in saved for encoding in ("mbcs", "utf-16-le"))
    kind = winreg.QueryValue(USER, rf"{classes}\.dpviz")
    command = winreg.QueryValue(USER, rf"{classes}\{kind}\shell\open\command")
    assert command == f'"{python}" -P -m visualizer "%1"'
    entry.remove()
    entry.remove()
    with winreg.OpenKey(USER, classes) as key:
        assert not entry.exists() and winreg.QueryInfoKey(key)[0] == 0


def test_a_type_that_another_program_took_is_left(tmp_path, classes):
    entry = StartMenuEntry(tmp_path, tmp_path / "pythonw.exe", classes)
    entry.add()
    winreg.SetValue(USER, rf"{classes}\.dpviz", winreg.REG_SZ, "Other")
    entry.remove()
    assert winreg.QueryValue(USER, rf"{classes}\.dpviz") == "Other"


def test_a_percent_sign_in_the_programs_path_is_refused(tmp_path, classes):
    entry = StartMenuEntry(tmp_path, Path(r"C:\%1\pythonw.exe"), classes)
    with pytest.raises(InputError, match="variable"):
        entry.add()
    assert not entry.exists()


def test_the_start_menu_is_found():
    assert start_menu().is_absolute()
