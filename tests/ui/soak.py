"""A seeded storm of edits, undos, seeks and tab switches during playback."""

import gc
import random

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from visualizer.base.messages import say
from visualizer.solver import solve_sugoroku
from visualizer.solver.grid.problem import Board
from visualizer.solver.grid.solution import Solution
from visualizer.solver.program.program import Program
from visualizer.teaching.grid.catalogue import text_of
from visualizer.teaching.sugoroku.words import percentage
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.widgets import Chooser
from visualizer.ui.window.tab_registry import TABS

LEFT = Qt.MouseButton.LeftButton
COMMANDS = [
    *["undo"] * 5,
    *["redo", "next_tab", "previous_tab", "zoom_in", "zoom_out", "fit", "forward", "back", "last", "walk"],
    *["insert_rows_below", "insert_columns_left", "delete_rows", "delete_columns", "cut", "next_path"],
    *["select_tool", "brush_tool", "wall_tool", "fill_tool", "erase_tool"],
]


class Soak:
    def __init__(self, window, seed):
        self.window, self.dice = window, random.Random(seed)
        window.preferences.speed = "20"

    def run(self, actions):
        choices = [self.command] * 5 + [self.edit] * 4 + [self.seek, self.choose, self.paste]
        for _ in range(actions):
            self.dice.choice(choices)()
            if not self.window.page.player.playing and self.dice.random() < 0.5:
                self.window.menus.run("play")
            QTest.qWait(self.dice.choice([0, 0, 0, 3]))
        self.settle()

    def command(self):
        self.window.menus.run(self.dice.choice(COMMANDS))

    def seek(self):
        self.window.page.bar.timeline.setValue(self.dice.randint(0, self.window.page.player.steps))

    def choose(self):
        choosers = [one for one in self.window.page.bar.findChildren(Chooser) if one.isVisible()]
        QTest.keyClick(self.dice.choice(choosers), self.dice.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))

    def paste(self):
        case, dice = self.window.workspace.document.case, self.dice
        if isinstance(case, Board):
            shape = dice.choice([(2, 3), (6, 6), (1, 9), (35, 40)])
            values = np.random.default_rng(dice.randrange(99)).integers(
                0, len(case.problem.values[:10]), shape
            )
            text = str(Board.of(case.problem, values).plain())
        elif isinstance(case, Program):
            text = f"def f():\n    return {dice.randrange(99)}\n"
        else:
            text = " ".join(str(dice.randint(*limits)) for limits in ((10, 40), *[(1, 9)] * 4))
        QApplication.clipboard().setText(text)
        self.window.menus.run("paste")

    def edit(self):
        editor = getattr(self.window.page, "editor", None)
        if editor is None or not editor.isVisible():
            self.paste()
            return
        bounds = editor.viewport.bounds.toRect()
        start, end = (
            bounds.topLeft() + (bounds.bottomRight() - bounds.topLeft()) * self.dice.random() for _ in "se"
        )
        QTest.mousePress(editor, LEFT, pos=start)
        QTest.mouseMove(editor, end)
        QTest.mouseRelease(editor, LEFT, pos=end)
        QTest.keyClick(editor, self.dice.choice("0159x"))
        QTest.keyClick(editor.input if editor.input.isVisible() else editor, Qt.Key.Key_Return)

    def settle(self):
        self.window.page.player.pause()
        while any(lane.busy for lane in self.window.findChildren(Lane)):
            QTest.qWait(5)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def check_the_screen(self):
        """Every tab shows what a fresh solve of its input gives."""
        for name in TABS:
            self.window.workspace.switch_to(name)
            document = self.window.workspace.document
            self.settle()
            case, page = document.case, self.window.page
            if isinstance(case, Program):
                assert (page.pane.code.toPlainText(), page.view.run) == (case.source, None)
                continue
            if not isinstance(case, Board):
                chance = solve_sugoroku(*case.plain()).probability
                assert page.answer.chance.figure.text() == percentage(chance)
                continue
            QTest.keyClick(page.choices.compare, Qt.Key.Key_Home)
            self.settle()
            fresh = Solution.of(case, document.playing.method)
            assert page.answer.figure.text() == say(
                text_of(case.problem).headline(fresh, fresh.paths.count()).figure
            )
            assert page.show_now.analysis.board is case

    def census(self):
        """How many widgets and solutions are alive."""
        gc.collect()
        solutions = sum(type(thing) is Solution for thing in gc.get_objects())
        return len(self.window.findChildren(QObject)), solutions
