"""What the window loads before its first frame, which is most of the time that it takes to start."""

import os
import subprocess
import sys
from pathlib import Path

LIST_AT_THE_FIRST_FRAME = """
import builtins, os, sys
from PySide6.QtCore import QStandardPaths
from tests.benchmarks import starting

QStandardPaths.setTestModeEnabled(True)  # The settings are not the user's.
slow_hook = builtins.__import__

def leave(status, exit=os._exit):
    print(builtins.__import__ is slow_hook, *sys.modules, flush=True)
    exit(status)

os._exit, starting.QApplication.exec = leave, starting.run_until_a_number_shows
from visualizer.cli import main
main(["--problem", "dungeon"])
"""
# Not Pygments: a tall window shows the code.
LIBRARIES = ("av", "chardet", "matplotlib", "PIL", "psutil", "tqdm", "tree_sitter")
OUR_OWN = (
    *("judge", "languages", "process", "tracing", "diagnosis.solution_check", "diagnosis.table_check"),
    *("formats.document", "formats.reader", "formats.workbook", "export.job", "export.worksheet"),
    *("scene.chart", "scene.program", "scene.sugoroku", "solver.sugoroku.states", "teaching.practice"),
    *("render.charts", "render.sheet", "render.track", "ui.export", "ui.learn", "ui.grid.learn"),
    *("ui.parts.dialogs", "ui.present.screen", "ui.program.page", "ui.sugoroku.page", "ui.window.help"),
)


def test_the_first_frame_loads_only_what_it_shows(tmp_path):
    is_hooked, *loaded = subprocess.run(
        [sys.executable, "-c", LIST_AT_THE_FIRST_FRAME],
        env=os.environ | {"HOME": str(tmp_path), "LANGUAGE": "en"},
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        timeout=120,
    ).stdout.split()
    assert "visualizer.ui.grid.page" in loaded
    assert not {*LIBRARIES, *(f"visualizer.{name}" for name in OUR_OWN)} & set(loaded)
    assert is_hooked == "False", "PySide's hook reads the source of every module"
