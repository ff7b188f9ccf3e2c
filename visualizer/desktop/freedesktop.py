"""An entry, an icon and a type of file, by freedesktop.org's specifications."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.resources import resource
from visualizer.desktop.entry import ADDED, DOCUMENT_TITLE, EXTENSION, REMOVED, START, SUMMARY, TITLE
from visualizer.formats.atomic import atomic_write

_NAME = "dp-visualizer"
_TYPE = "application/x-dp-visualizer"
_TYPE_DEFINITION = f"""<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_TYPE}">
    <comment>{DOCUMENT_TITLE}</comment>
    <sub-class-of type="application/json"/>
    <icon name="{_NAME}"/>
    <glob pattern="*{EXTENSION}"/>
  </mime-type>
</mime-info>
"""
_INDEXERS = {"update-mime-database": "mime", "update-desktop-database": "applications"}
_ESCAPES = str.maketrans({"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"})


def data_home() -> Path:
    named = Path(os.environ.get("XDG_DATA_HOME", ""))
    return named if named.is_absolute() else Path.home() / ".local" / "share"


class DesktopEntry:
    def __init__(self, data: Path, python: Path) -> None:
        self._data, self._python = data, str(python)
        self._entry = data / "applications" / f"{_NAME}.desktop"
        self._type = data / "mime" / "packages" / f"{_NAME}.xml"
        self._icon = data / "icons" / "hicolor" / "scalable" / "apps" / f"{_NAME}.svg"

    def exists(self) -> bool:
        return os.path.lexists(self._entry)

    def add(self) -> Words:
        contents = {
            self._icon: resource("icons", "app.svg").read_bytes(),
            self._type: _TYPE_DEFINITION.encode(),
            self._entry: self._description(),
        }
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path) as file:
                file.write(content)
        if failed := self._reindex():
            return msg(
                "DP Visualizer is in the desktop's menu. It may not open .dpviz files, "
                "since these are missing or failed: {tools}.",
                tools=", ".join(failed),
            )
        return ADDED

    def remove(self) -> Words:
        present = [path for path in (self._entry, self._type, self._icon) if os.path.lexists(path)]
        for path in present:
            path.unlink()
        if present:
            self._reindex()
        return REMOVED

    def _description(self) -> bytes:
        command = [self._python, *START]
        if re.search("[%=]", self._python):
            # A program's own name may hold no "=", and GLib looks for it before it reads "%%" as "%".
            command = ["/bin/sh", "-c", 'exec "$0" "$@"', *command]
        fields = {
            "Type": "Application",
            "Name": TITLE,
            "Comment": SUMMARY,
            "Icon": _NAME,
            "TryExec": self._python,  # Once the program is uninstalled, menus leave the entry out.
            "Exec": " ".join([*map(_quoted, command), "%F"]),
            "Terminal": "false",
            "Categories": "Education;ComputerScience;",
            "MimeType": f"{_TYPE};",
            "StartupWMClass": _NAME,
        }
        lines = [f"{key}={value.translate(_ESCAPES)}\n" for key, value in fields.items()]
        try:
            return "".join(["[Desktop Entry]\n", *lines]).encode()
        except UnicodeEncodeError:
            raise InputError(
                msg("The desktop's menu cannot hold the program's path, which is not UTF-8.")
            ) from None

    def _reindex(self) -> list[str]:
        """Returns the tools that could not do it."""
        return [tool for tool, folder in _INDEXERS.items() if not _succeeds(tool, self._data / folder)]


def _succeeds(tool: str, folder: Path) -> bool:
    found = shutil.which(tool)
    return bool(found and subprocess.run([found, folder], capture_output=True, check=False).returncode == 0)


def _quoted(argument: str) -> str:
    """Only if need be, since xdg-open's own reader knows no quotes."""
    if re.fullmatch(r"[\w/.+-]+", argument):
        return argument
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'
