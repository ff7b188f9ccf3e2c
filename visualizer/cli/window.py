"""Opens the window. Qt aborts without a display or a library, so those are checked first."""

import argparse
import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from visualizer.base.messages import InputError, Message, msg
from visualizer.base.system_libraries import load_error
from visualizer.cli.console import FAILURE, tell
from visualizer.cli.libraries import what_to_install
from visualizer.cli.startup import fast_imports, load_qt


def run(arguments: argparse.Namespace) -> int:
    if len(arguments.files) > 1 and not os.path.lexists(first := arguments.files[0]):
        raise InputError(msg("There is no command or file “{name}”.", name=str(first)))
    if sys.platform == "linux" and (obstacle := _obstacle()):
        tell(obstacle)
        return FAILURE
    with fast_imports():
        load_qt()
        from visualizer.ui.window import app

        window = app.start(arguments.files, arguments.problem)
    return app.run(window)


def _obstacle() -> Message | None:
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    if chosen and not chosen.startswith(("xcb", "wayland")):
        return None
    plugins = ["wayland"] if chosen != "xcb" and _has_wayland() else []
    if plugins and not _load_error("wayland"):
        return None
    if (not plugins or chosen != "wayland") and _has_x_server():
        if not _load_error("xcb"):
            return None
        plugins.append("xcb")
    if not plugins:
        return msg("There is no display to open the window on. The solve and export commands need none.")
    cause = _load_error(plugins[0]) or ""
    return what_to_install(cause, plugins[0]) or msg("Something went wrong: {cause}", cause=cause)


def _load_error(plugin: str) -> str | None:
    """A PySide6 that is not the wheel keeps its plugins elsewhere, and its packager sees to their needs."""
    qt = find_spec("PySide6")
    assert qt and qt.origin
    path = Path(qt.origin).parent / "Qt" / "plugins" / "platforms" / f"libq{plugin}.so"
    return load_error(str(path)) if path.exists() else None


def _has_wayland() -> bool:
    name = os.environ.get("WAYLAND_DISPLAY")
    return bool(name and Path(os.environ.get("XDG_RUNTIME_DIR", ""), name).exists())


def _has_x_server() -> bool:
    """DISPLAY may name a server that has gone, so only connecting tells."""
    if not os.environ.get("DISPLAY"):
        return False
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return True  # The check of Qt's libraries names what is missing.
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # It stays open: a server that loses its last client starts over, and would refuse Qt meanwhile.
    return not xcb.xcb_connection_has_error(connection)
