"""Standard output for a program that is being checked."""

import io
import sys
from types import FrameType
from typing import Any

from visualizer.languages.python.child.protocol import FILENAME, LINE_MARK

_KEPT = 2000  # bytes


class MarkedOutput(io.TextIOWrapper):
    """A script's, with a LINE_MARK wherever another of its lines starts to print."""

    _line = 0

    def write(self, text: str) -> int:
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code.co_filename != FILENAME:
            frame = frame.f_back
        if frame and frame.f_lineno != self._line:
            self._line = frame.f_lineno
            super().write(LINE_MARK.format(self._line))
        return super().write(text)


class Head(io.RawIOBase):
    """A function's, of which only the start is kept."""

    kept = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        self.kept += bytes(data[: _KEPT - len(self.kept)])
        return len(data)

    def take(self) -> str:
        kept, self.kept = self.kept, b""
        return kept.decode(errors="replace")
