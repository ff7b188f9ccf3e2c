"""Opens the window. Qt aborts without a display or a library, so those are checked first."""

import argparse
import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from visualizer.base.messages import InputError, Message, msg
from visualizer.cli.console import FAILURE, tell
from visualizer.cli.startup import fast_imports


def run(arguments: argparse.Namespace) -> int:
    if len(arguments.files) > 1 and not os.path.lexists(first := arguments.files[0]):
        raise InputError(msg("There is no command or file “{name}”.", name=str(first)))
    if sys.platform == "linux" and (obstacle := _obstacle()):
        tell(obstacle)
        return FAILURE
    with fast_imports():
        from visualizer.ui.window import app

        window = app.start(arguments.files, arguments.problem)
    return app.run(window)


def _obstacle() -> Message | None:
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    if chosen and not chosen.startswith(("xcb", "wayland")):
        return None
    wayland = chosen != "xcb" and _has_wayland()
    if not wayland and not _has_x_server():
        return msg("There is no display to open the window on. The solve and export commands need none.")
    qt = find_spec("PySide6")
    assert qt and qt.origin
    plugin = Path(qt.origin).parent / "Qt" / "plugins" / "platforms" / "libqxcb.so"
    try:
        if not wayland and plugin.exists():
            ctypes.CDLL(str(plugin))
    except OSError as error:
        return msg(
            "Qt needs a system library that is missing ({cause}). The README lists the packages to install.",
            cause=str(error).partition(":")[0],
        )
    return None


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
