"""Starts the application, and reports the exceptions that nobody expected."""

import signal
import sys
import time
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from visualizer.base.messages import msg
from visualizer.base.resources import resource
from visualizer.ui.parts.memory import share_one_heap
from visualizer.ui.parts.notices import Notice
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.window.main_window import MainWindow

_NAME = "dp-visualizer"


def start(files: Sequence[Path], problem: str | None) -> MainWindow:
    share_one_heap()
    app = QApplication([_NAME, "-style", "Fusion"])
    app.setApplicationName(_NAME)
    app.setWindowIcon(QIcon(str(resource("icons", "app.svg"))))
    preferences = Preferences(
        Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppConfigLocation))
    )
    preferences.problem = problem or preferences.problem
    window = MainWindow(preferences)
    window.lecturing.starts_over = not (files or problem)
    sys.excepthook = ExceptionReporter(window)
    window.show()
    if files:
        window.opening.open(*files)
    return window


def run(window: MainWindow) -> int:
    # Ctrl+C in the terminal ends the program at once. Unsaved work is offered at the next start.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = QApplication.exec()
    window.deleteLater()
    return status


class ExceptionReporter:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._path = window.preferences.folder / "errors.log"

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("a", encoding="utf-8") as log:
            print(time.ctime(), file=log)
            traceback.print_exception(error, file=log)
        told = msg(
            "Something went wrong: {cause}. Your work is still open, and the details are in {log}.",
            cause=f"{kind.__name__}: {error}"[:300],
            log=str(self._path),
        )
        self._window.tell(Notice(told, fault=True))
