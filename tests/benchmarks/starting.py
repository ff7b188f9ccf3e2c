"""Starts a window, the program's or a bare one, and ends with the first frame that has a number on it."""

import os
import sys

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow

run_events = QApplication.exec


class EndsWithTheFrame(QObject):
    def eventFilter(self, label, event):
        if event.type() == QEvent.Type.Paint and label.text().isdecimal():
            QTimer.singleShot(0, lambda: os._exit(0))
        return False


def run_until_a_number_shows():
    (window,) = [widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QMainWindow)]
    label = window.page.answer.figure if hasattr(window, "page") else window.centralWidget()
    label.installEventFilter(EndsWithTheFrame(label))
    run_events()


if __name__ == "__main__":
    QApplication.exec = run_until_a_number_shows
    if sys.argv[1] == "bare":
        app, bare = QApplication([]), QMainWindow()
        bare.setCentralWidget(QLabel("6"))
        bare.resize(1280, 720)
        bare.show()
        QApplication.exec()
    else:
        from visualizer.cli import main

        sys.exit(main([]))
