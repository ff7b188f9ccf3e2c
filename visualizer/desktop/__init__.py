"""The program's entry in one user's desktop menu, which also opens documents."""

import sys
from pathlib import Path

from visualizer.desktop.entry import Entry


def entry_here() -> Entry | None:
    """None on macOS, where only an application bundle can be listed and be sent documents."""
    entry: Entry | None = None
    if sys.platform == "win32":
        from visualizer.desktop.windows import StartMenuEntry, start_menu

        entry = StartMenuEntry(start_menu(), Path(sys.executable).with_name("pythonw.exe"))
    elif sys.platform != "darwin":
        from visualizer.desktop.freedesktop import DesktopEntry, data_home

        entry = DesktopEntry(data_home(), Path(sys.executable))
    return entry
