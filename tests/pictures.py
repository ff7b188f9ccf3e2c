"""`python -m tests.pictures` makes the manual's pictures in the real window, and the README's with FFmpeg."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import ImageQt
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from tests.ui.program.driving import Coder
from tests.ui.walks import bug, dungeon
from visualizer.base.resources import resource
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.window.main_window import MainWindow

ANIMATION = Path(__file__).parents[1] / "docs" / "images" / "run.gif"
TO_GIF = (
    "fps=15,scale=800:-1:flags=area+accurate_rnd+full_chroma_int,"
    "split[a][b];[a]palettegen=64[p];[b][p]paletteuse=none"
)
WINDOW_SIZES = {dungeon: (1060, 590), bug: (1060, 680)}
MARGIN = 8


def save_cards(user, name):
    """The page between its heading and the bar. A palette would be smaller, but greys the thin arrows."""
    window, page = user.window, user.page
    top = page.scene_view.mapTo(window, QPoint()).y() - MARGIN
    cards = QRect(0, top, window.width(), page.bar.mapTo(window, QPoint()).y() - top)
    picture = ImageQt.fromqpixmap(window.grab(cards)).convert("RGB")
    picture.save(resource("docs", "images", f"{name}.png"), optimize=True)


def take_the_walks(folder):
    preferences = Preferences(folder)
    preferences.language, preferences.theme = "en", "light"
    window = MainWindow(preferences)
    window.show()
    user = Coder(QtBot(None), window).idle()
    user.menu("View", "Motion")
    try:
        for walk, size in WINDOW_SIZES.items():
            window.resize(*size)
            for name in walk(user):
                save_cards(user.idle(), name)
    finally:
        window.shut_down()


def animate(folder):
    video = folder / "run.mp4"
    export = [sys.executable, "-m", "visualizer", "export", "dungeon", "-o", video, "--speed", "0.7"]
    subprocess.run(export, input=b"[[-2,-3,3],[-5,-10,1],[10,30,-5]]", check=True)
    convert = ["ffmpeg", "-y", "-loglevel", "error", "-ss", "0.8", "-i", video, "-vf", TO_GIF, ANIMATION]
    subprocess.run(convert, check=True)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    qt_api.set_qt_api("pyside6")
    app = QApplication(["pictures", "-style", "Fusion"])
    with tempfile.TemporaryDirectory() as scratch:
        take_the_walks(Path(scratch))
        animate(Path(scratch))
