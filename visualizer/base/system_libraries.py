"""What Qt's wheel needs from a Linux system, and the command that installs it.

run.py reads this before anything is installed, so it uses the standard library only.
"""

import ctypes
import os
import platform
import shlex
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


class Need(NamedTuple):
    """Its name, and what each family of systems calls the package that holds it."""

    name: str
    debian: str
    arch: str
    fedora: str
    suse: str


def _library(name: str, debian: str, arch: str) -> Need:
    provided = f"{name}()(64bit)"  # dnf and zypper find a package by the library that it provides.
    return Need(name, debian, arch, provided, provided)


TO_DRAW = (
    _library("libEGL.so.1", "libegl1", "libglvnd"),
    _library("libGL.so.1", "libgl1", "libglvnd"),
    _library("libX11.so.6", "libx11-6", "libx11"),
    _library("libdbus-1.so.3", "libdbus-1-3", "dbus"),
    _library("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    _library("libfreetype.so.6", "libfreetype6", "freetype2"),
    _library("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    _library("libgthread-2.0.so.0", "libglib2.0-0", "glib2"),
    _library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    _library("libzstd.so.1", "libzstd1", "zstd"),
)
# By the name of Qt's platform plugin.
FOR_A_WINDOW = {
    "xcb": (
        _library("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
        _library("libxcb.so.1", "libxcb1", "libxcb"),
        _library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
        _library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
        _library("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
        _library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
        _library("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
        _library("libxcb-render.so.0", "libxcb-render0", "libxcb"),
        _library("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
        _library("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
        _library("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
        _library("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
        _library("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
        _library("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
        _library("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
        _library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
    ),
    "wayland": (
        _library("libwayland-client.so.0", "libwayland-client0", "wayland"),
        _library("libwayland-cursor.so.0", "libwayland-cursor0", "wayland"),
    ),
}
FONT = Need("DejaVu Sans", "fonts-dejavu-core", "ttf-dejavu", "dejavu-sans-fonts", "dejavu-fonts")

# Each family's steps. A new Debian system has no list of packages until it is updated.
_INSTALLERS = {
    "debian": ("apt update", "apt install"),
    "fedora": ("dnf install",),
    "arch": ("pacman -S --needed",),
    "suse": ("zypper install",),
}


def missing(platform_plugin: str = "") -> list[Need]:
    """All that this system lacks to draw, and to open a window with the plugin if one is named."""
    wanted = (*TO_DRAW, *FOR_A_WINDOW.get(platform_plugin, ()))
    has_a_font = any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]"))
    return [need for need in wanted if load_error(need.name)] + ([] if has_a_font else [FONT])


def load_error(library: str) -> str | None:
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return str(error)
    return None


def family_of(release: Mapping[str, str]) -> str | None:
    """From the fields of /etc/os-release. Ubuntu, for one, says that it is like Debian."""
    names = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".replace("ubuntu", "debian").split()
    return next((name for name in names if name in _INSTALLERS), None)


def this_family() -> str | None:
    try:
        return family_of(platform.freedesktop_os_release())
    except OSError:
        return None


def packages(needs: Iterable[Need], family: str) -> list[str]:
    return list(dict.fromkeys(getattr(need, family) for need in needs))


def install_command(names: Sequence[str], family: str) -> str:
    sudo = "" if hasattr(os, "geteuid") and os.geteuid() == 0 else "sudo "
    return f"{' && '.join(sudo + step for step in _INSTALLERS[family])} {shlex.join(names)}"
