"""The rows about call trees."""

import random

from PySide6.QtWidgets import QApplication

from tests.benchmarks.measuring import in_turns, random_board, report_within
from tests.benchmarks.recording import run_to_a_frame
from tests.benchmarks.showing import opened, settle
from visualizer.formats.reading import SavedDocument
from visualizer.solver.program.program import Program

BUSHY = "def f(n):\n    return 1 if n < 3 else f(n - 1) + f(n - 2)\nprint(f(25))\n"
DEEP = "def f(n):\n    return 1 if n < 2 else f(n - 1) + 1\nprint(f(50_000))\n"


def tree():
    window = opened(random_board("dungeon", 1000))

    def seek():
        window.page.player.seek(random.randrange(window.page.player.steps))
        QApplication.processEvents()

    def seeks_in(tab, close_up):
        window.workspace.switch_to(tab)
        settle(window)
        window.page.scene_view.camera.size = 48 if close_up else None
        window.page.scene_view.tree_card.view.follow(close_up)
        return in_turns(100, seek)[0]

    random.seed(1)
    for source in (BUSHY, DEEP):
        layout = _tree_of(window, source)
        for name, close_up in (("fitted", False), ("following the current call", True)):
            work = f"Seek in a tree of {layout.facts.count:,} calls, {layout.height:,} deep, {name}"
            report_within(work, seeks_in("program", close_up), seeks_in("dungeon", close_up), 2)
    window.shut_down()


def _tree_of(window, source):
    window.workspace.switch_to("program")
    window.workspace.document.replace(SavedDocument(Program(source, "")))
    settle(window)
    run_to_a_frame(window)
    return window.page.scene_view.tree_card.view.tree.layout
