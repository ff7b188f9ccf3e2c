"""A system without Qt's libraries. glibc's own audit hook hides them from one process."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from visualizer.base import system_libraries
from visualizer.base.system_libraries import FONT, FOR_A_WINDOW, TO_DRAW, family_of, install_command, packages

ROOT = Path(__file__).parents[2]
QT = Path(PySide6.__file__).parent / "Qt"
NEEDS = {need.name: need for need in (*TO_DRAW, *FOR_A_WINDOW["xcb"], *FOR_A_WINDOW["wayland"])}
HIDER = """
#include <stdlib.h>
#include <string.h>
unsigned la_version(unsigned version) { return version; }
char *la_objsearch(char *name, void *cookie, unsigned flag) {
    const char *file = strrchr(name, '/');
    return file && strstr(getenv("HIDDEN"), file + 1) ? "/nonexistent/library" : name;
}
"""

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="elsewhere Qt's wheel holds all that it needs"
)


@pytest.fixture
def without(tmp_path):
    if not shutil.which("gcc"):
        pytest.skip("needs gcc")
    hider = tmp_path / "hider.so"
    subprocess.run(["gcc", "-shared", "-fPIC", "-xc", "-o", hider, "-"], input=HIDER, text=True, check=True)

    def run(libraries, *arguments, **more):
        unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
        environment = {name: value for name, value in os.environ.items() if name not in unset}
        environment |= {
            "LD_AUDIT": str(hider),
            "HIDDEN": " ".join(libraries),
            "PYTHONPATH": str(ROOT),
            **more,
        }
        command = [sys.executable, "-m", "visualizer", *arguments]
        done = subprocess.run(
            command, input="[[1]]", text=True, capture_output=True, env=environment, cwd=tmp_path, timeout=120
        )
        assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
        if family := system_libraries.this_family():
            named = shlex.split(done.stderr.strip().splitlines()[-1])
            assert set(packages([NEEDS[name] for name in libraries], family)) <= set(named), done.stderr
        else:
            assert all(name in done.stderr for name in libraries), done.stderr
        return done.stderr

    return run


def test_the_window_names_all_that_x11_lacks(without):
    # With no libxcb, nothing connects to the display.
    without(["libxcb.so.1", "libxcb-cursor.so.0", "libxcb-icccm.so.4", "libEGL.so.1"], DISPLAY="unused")


def test_the_window_names_all_that_wayland_lacks(without, tmp_path):
    (tmp_path / "display").touch()
    lacking = ["libwayland-cursor.so.0", "libEGL.so.1"]
    without(lacking, WAYLAND_DISPLAY="display", XDG_RUNTIME_DIR=str(tmp_path))


@pytest.mark.parametrize("command", ["export", "worksheet"])
def test_a_command_that_draws_asks_for_no_windows_libraries(without, command):
    told = without(["libEGL.so.1", "libxkbcommon.so.0"], command, "dungeon", "-o", "out.pdf")
    assert "xcb" not in told


@pytest.mark.skipif(not shutil.which("objdump"), reason="needs objdump")
@pytest.mark.parametrize("plugin", ["offscreen", *FOR_A_WINDOW])
def test_the_list_has_all_that_the_wheel_links_to(plugin):
    def linked(path):
        headers = subprocess.run(["objdump", "-p", path], text=True, capture_output=True, check=True).stdout
        return re.findall(r"NEEDED\s+(\S+)", headers)

    found = linked(QT / "plugins" / "platforms" / f"libq{plugin}.so")
    for name in found:
        if (QT / "lib" / name).exists():
            found += [other for other in linked(QT / "lib" / name) if other not in found]
    everywhere = r"ld-linux|lib(c|m|z|dl|rt|pthread|gcc_s|stdc\+\+)\.so"
    outside = {name for name in found if not (QT / "lib" / name).exists() and not re.match(everywhere, name)}
    assert outside <= {need.name for need in (*TO_DRAW, *FOR_A_WINDOW.get(plugin, ()))}


@pytest.mark.parametrize(
    ("name", "like", "command"),
    [
        ("linuxmint", "ubuntu", "apt update && apt install libegl1 libgl1 fonts-dejavu-core"),
        ("fedora", "", "dnf install 'libEGL.so.1()(64bit)' 'libGL.so.1()(64bit)' dejavu-sans-fonts"),
        ("manjaro", "arch", "pacman -S --needed libglvnd ttf-dejavu"),
        (
            "opensuse-tumbleweed",
            "opensuse suse",
            "zypper install 'libEGL.so.1()(64bit)' 'libGL.so.1()(64bit)' dejavu-fonts",
        ),
    ],
)
def test_each_family_gets_its_own_command(name, like, command):
    family = family_of({"ID": name, "ID_LIKE": like})
    names = packages([NEEDS["libEGL.so.1"], NEEDS["libGL.so.1"], FONT], family)
    assert install_command(names, family).replace("sudo ", "") == command


def test_an_unknown_system_is_of_no_family():
    assert family_of({"ID": "nixos"}) is None
