"""Whatever the user does, a file and a recovery copy hold only what they made, and nothing goes unasked."""

import json
import shutil
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.ui.driving import Driver
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.window.main_window import MainWindow

ANSWERS = st.sampled_from(["Save", "Discard", "Cancel"])
NAMES = st.sampled_from(["a.dpviz", "b.dpviz"])


def held(path):
    return json.loads(path.read_text())["input"]


class Session(RuleBasedStateMachine):
    """The model: `past` is the user's grids, and `safe` is the one whose loss costs nothing."""

    def __init__(self, qtbot, root):
        super().__init__()
        self.qtbot, self.folder = qtbot, Path(tempfile.mkdtemp(dir=root))
        self.recovery = self.folder / "settings" / "recovery"
        self.files, self.counter = {}, 100
        self.start()
        self.made = [self.mine]

    def start(self):
        preferences = Preferences(self.folder / "settings")
        preferences.language = "en"
        window = MainWindow(preferences)
        window.resize(1280, 720)
        window.show()
        self.user = Driver(self.qtbot, window)
        self.user.activate()
        self.user.idle()
        self.scratch = self.locked = False
        self.begin_with(self.user.grid, None)

    def teardown(self):
        self.user.window.shut_down()
        self.user.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def begin_with(self, grid, name, *, safe=True):
        self.past, self.name, self.safe = [grid], name, grid if safe else None

    @property
    def mine(self):
        return self.past[-1]

    def change_to(self, grid):
        if not self.scratch:
            self.past.append(grid)
            self.made.append(grid)
        assert self.user.document.made == self.user.document.case

    def run(self, command):
        """By name, since the menus may be in any language."""
        self.user.window.menus.commands[command].trigger()
        self.user.idle()

    def answer(self, name):
        box = self.user.dialog
        box.button(QMessageBox.StandardButton[name]).click()
        self.user.idle()

    def write(self):
        if self.name is None:
            self.name = next(
                name for name in ("a.dpviz", "b.dpviz", f"{self.counter}.dpviz") if name not in self.files
            )
            self.counter += 1
            self.user.name_file(self.folder / self.name)
        self.files[self.name] = self.safe = self.mine

    def leave_the_scratch(self):
        self.scratch, self.locked = False, self.locked and not self.scratch

    def goes_on_after(self, answer):
        if self.scratch and self.user.document.made:
            self.answer("Cancel" if answer == "Cancel" else "Discard")
            if answer == "Cancel":
                return False
            self.leave_the_scratch()
        assert isinstance(self.user.dialog, QMessageBox) == (self.mine != self.safe)
        if self.mine == self.safe:
            return True
        self.answer(answer)
        if answer == "Save":
            self.write()
        return answer != "Cancel"

    @precondition(lambda self: not self.locked)
    @rule()
    def edit(self):
        self.counter += 1
        self.user.click_cell((0, 0))
        self.user.type(f"{self.counter}\n")
        self.change_to([[self.counter, *self.mine[0][1:]], *self.mine[1:]])

    @rule()
    def paste(self):
        self.counter += 1
        self.user.click_cell((0, 0))
        self.user.paste(str(grid := [[-1, self.counter], [2, -3]]))
        self.change_to(grid)

    @rule()
    def undo(self):
        self.run("undo")
        if not self.scratch and len(self.past) > 1:
            self.past.pop()

    @rule(turns=st.integers(0, 2))
    def lesson(self, turns):
        self.run("lesson")
        self.user.press(*["Right"] * turns)
        self.scratch, self.locked = True, False

    @rule()
    def why_not(self):
        menu = self.user.window.menus.listings["why_not"]
        menu.aboutToShow.emit()
        menu.actions()[-1].trigger()
        self.user.idle().page.activity.find_button.click()
        self.user.idle()
        self.scratch, self.locked = True, False

    @rule(name=st.sampled_from(["practise", "try_route", "check_table"]))
    def activity(self, name):
        self.run(name)
        self.locked = name != "check_table"

    @precondition(lambda self: self.user.page.activity)
    @rule()
    def close_the_activity(self):
        self.user.click(self.user.window.page.activity_card.close_button.accessibleName())
        self.scratch = self.locked = False
        assert self.user.grid == self.mine

    @rule(language=st.sampled_from(["en", "zh", "ja"]))
    def language(self, language):
        self.user.window.preferences.language = language
        self.user.idle().idle()

    @rule()
    def save(self):
        self.run("save")
        self.write()

    @precondition(lambda self: self.files)
    @rule(pick=st.integers(0, 1), answer=ANSWERS)
    def open(self, pick, answer):
        name = sorted(self.files)[pick % len(self.files)]
        self.run("open")
        self.user.name_file(self.folder / name)
        if self.goes_on_after(answer):
            self.user.idle()
            self.begin_with(self.files[name], name)
            self.leave_the_scratch()

    @rule(answer=ANSWERS)
    def quit(self, answer):
        self.run("quit")
        closed = self.goes_on_after(answer)
        assert self.user.window.isVisible() != closed
        if closed:
            name = self.name
            self.teardown()
            self.start()
            assert not self.user.offers
            if name:  # It opens again.
                self.begin_with(self.files[name], name)

    @precondition(lambda self: self.mine != self.safe)
    @rule()
    def crash_and_recover(self):
        def written():
            return [held(copy.with_suffix(".dpviz")) for copy in self.recovery.glob("*/*.stamp")]

        self.user.until(lambda: written() == [self.mine])
        self.user.idle()
        left = shutil.copytree(self.recovery, self.folder / "left", ignore=shutil.ignore_patterns("lock"))
        grid, name = self.mine, self.name
        self.teardown()
        shutil.rmtree(self.recovery)
        left.rename(self.recovery)
        self.start()
        self.user.click("Restore")
        self.begin_with(grid, name, safe=False)

    @invariant()
    def only_the_users_work_is_kept(self):
        assert self.user.window.workspace.own.case.plain() == self.mine
        assert self.user.document.scratch == self.scratch
        assert {path.name: held(path) for path in self.folder.glob("*.dpviz")} == self.files
        assert all(held(copy) in self.made for copy in self.recovery.glob("*/*.dpviz"))


def test_no_session_loses_work(qtbot, tmp_path):
    run_state_machine_as_test(
        lambda: Session(qtbot, tmp_path),
        settings=settings(
            max_examples=14,
            stateful_step_count=20,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
