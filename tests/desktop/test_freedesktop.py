"""GLib, which GNOME and Xfce use, reads the entries that we write."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from visualizer.base.messages import InputError, say
from visualizer.cli import main
from visualizer.desktop.freedesktop import DesktopEntry

ENTRY = Path("applications", "dp-visualizer.desktop")

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="about Linux desktops")


def needs(*tools):
    return pytest.mark.skipif(not all(map(shutil.which, tools)), reason=f"needs {', '.join(tools)}")


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    for name in ("DATA_HOME", "DATA_DIRS", "CONFIG_HOME", "CONFIG_DIRS"):
        monkeypatch.setenv(f"XDG_{name}", str(tmp_path / name))
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    return tmp_path / "DATA_HOME"


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@needs("gio")
@pytest.mark.parametrize("name", ["plain", "a b 表", 'it\'s "so"', "100% %f %%", "a=b", "$HOME `x` \\n;\n&"])
def test_paths_stay_text(tmp_path, data, name):
    python, document = tmp_path / name / "python", tmp_path / name / f"{name}.dpviz"
    python.parent.mkdir()
    python.write_text('#!/bin/sh\nprintf "%s|" "$0" "$@"\n')
    python.chmod(0o755)
    document.touch()
    DesktopEntry(data, python).add()
    assert output_of("gio", "launch", data / ENTRY, document) == f"{python}|-P|-m|visualizer|{document}|"
    if shutil.which("desktop-file-validate"):
        assert "error" not in output_of("desktop-file-validate", data / ENTRY)


@needs("gio", "update-mime-database", "update-desktop-database")
def test_documents_are_ours_until_the_entry_is_removed(tmp_path, data):
    (document := tmp_path / "cave.dpviz").write_text("{}")
    (other := data / "applications" / "other.desktop").parent.mkdir(parents=True)
    other.write_text("[Desktop Entry]\n")

    def type_of_the_document():
        return output_of("gio", "info", "-a", "standard::content-type", document).split()[-1]

    assert main(["shortcut"]) == main(["shortcut"]) == 0
    assert ENTRY.name in output_of("gio", "mime", type_of_the_document()).splitlines()[0]
    assert main(["shortcut", "--remove"]) == 0
    assert "visualizer" not in type_of_the_document()
    assert other.exists() and not list(data.rglob("*visualizer*"))


def test_removing_what_was_never_added_writes_nothing(data):
    assert main(["shortcut", "--remove"]) == 0
    assert not data.exists()


def test_a_missing_tool_is_named(data, monkeypatch):
    monkeypatch.setenv("PATH", str(data))
    assert "update-mime-database" in say(DesktopEntry(data, Path(sys.executable)).add())


def test_a_path_that_is_not_utf8_is_refused(data):
    with pytest.raises(InputError, match="UTF-8"):
        DesktopEntry(data, Path(os.fsdecode(b"/\xff/python"))).add()
    assert not data.exists()


def test_a_folder_that_cannot_be_made_is_reported(data, capsys):
    data.touch()
    assert main(["shortcut"]) == 1
    assert str(data) in capsys.readouterr().err
