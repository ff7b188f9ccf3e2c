"""From the addresses that the harness reports to the user's line."""

import re
import shutil
import sys
from pathlib import Path

from visualizer.base.progress import Progress
from visualizer.languages.compiled import tool
from visualizer.languages.cpp.compilers import PROGRAM, THEIRS


class AddressLines:
    """Looks addresses up with the tool that comes with the compiler."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: dict[tuple[str, ...], int | None] = {}

    def at(self, place: str, progress: Progress) -> int | None:
        if place.startswith("@"):
            return int(place[1:])
        offsets = tuple(dict.fromkeys(place.split()))
        if offsets not in self._known:
            self._known[offsets] = self._looked_up(offsets, progress)
        return self._known[offsets]

    def _looked_up(self, offsets: tuple[str, ...], progress: Progress) -> int | None:
        if sys.platform == "darwin":
            command = ["atos", "-i", "-o", PROGRAM, *(hex(2**32 + int(one, 16)) for one in offsets)]
        else:
            section = ["-j", ".text"] if sys.platform == "win32" else []
            command = ["addr2line", "-i", *section, "-e", PROGRAM, *offsets]
        if not shutil.which(command[0]):
            return None
        found = re.search(rf"{THEIRS}:([1-9]\d*)", tool(command, self._folder, progress).stdout)
        return int(found[1]) if found else None
