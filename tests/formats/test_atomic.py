import ctypes
import os
import subprocess
import sys

import pytest

from tests.platforms import link, windows_only
from visualizer.base.messages import InputError, say
from visualizer.formats.atomic import atomic_write

SLOW_WRITER = """
import pathlib, sys
from visualizer.formats.atomic import atomic_write
with atomic_write(pathlib.Path(sys.argv[1])) as file:
    file.write(b"new" * 100_000)
    print("writing", flush=True)
    input()
"""


def test_a_killed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "run.gif"
    path.write_bytes(b"old")
    command = [sys.executable, "-c", SLOW_WRITER, str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as writer:
        assert writer.stdout.readline() == "writing\n"
        writer.kill()
        writer.wait()
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_only_our_own_old_drafts_are_removed(tmp_path):
    for name in (".0123456789ab.part", "film.part", ".notes.part"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    (tmp_path / ".ba9876543210.part").touch()
    with atomic_write(tmp_path / "new") as file:
        file.write(b"new")
    left = {path.name for path in tmp_path.iterdir()}
    assert left == {"new", "film.part", ".notes.part", ".ba9876543210.part"}


@windows_only
def test_a_file_that_is_open_elsewhere_is_named_and_kept(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(b"old")
    with path.open("rb"), pytest.raises(PermissionError) as refusal, atomic_write(path) as file:
        file.write(b"new")
    assert refusal.value.strerror in ctypes.FormatError(32)  # a sharing violation
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


@pytest.mark.parametrize("name", ["a", "a/inside.png"])
def test_a_loop_of_links_is_named(tmp_path, name):
    link(tmp_path / "a", "b")
    link(tmp_path / "b", "a")
    with pytest.raises(InputError) as refusal, atomic_write(tmp_path / name):
        pass
    assert "go round in a loop" in say(refusal.value.message)
    assert (tmp_path / "a").is_symlink()
