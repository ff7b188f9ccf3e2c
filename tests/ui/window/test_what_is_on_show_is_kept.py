"""Save and the recovery copy keep every choice of what is on show."""

import json
from dataclasses import replace

import pytest

from tests.ui.program.driving import Coder
from visualizer.base.messages import say
from visualizer.base.progress import unwatched
from visualizer.export.subjects import subject_of
from visualizer.formats.document import decode

FIB = "from functools import cache\n@cache\ndef fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"


@pytest.fixture
def reopened(user, open_window, tmp_path):
    def reopen():
        user.press("Ctrl+S")
        user.name_file(tmp_path / "kept.dpviz")
        later = open_window()
        later.press("Ctrl+O")
        later.name_file(tmp_path / "kept.dpviz")
        return later.idle()

    return reopen


def test_a_comparison(user, reopened):
    user.choose(user.page.choices.compare, "Greedy (wrong)")
    later = reopened()
    assert later.page.choices.compare.currentText() == "Greedy (wrong)"
    assert len(later.scene.panels) == len(user.scene.panels) == 3


def test_a_path_and_the_survivors(user, reopened):
    user.paste("[[0,0],[0,0]]")
    user.press(">")
    user.click("Next path")
    user.click("Also survives")
    paths = reopened().page.paths
    assert (paths.box.text(), paths.survivors.isChecked()) == ("2", True)


def test_a_path_that_the_grid_lacks_gives_way_to_the_first(user, tmp_path):
    fields = {"format": "dp-visualizer", "version": 1, "problem": "dungeon", "step": None, "path": "9"}
    (tmp_path / "a.dpviz").write_text(json.dumps(fields | {"input": [[0, 0], [0, 0]]}))
    user.window.opening.open(tmp_path / "a.dpviz")
    assert user.idle().idle().page.paths.box.text() == "1" and user.scene.path


def test_a_tree_with_no_memo_at_its_own_step(user, reopened):
    user.choose(user.page.choices.order, user.page.choices.order.itemText(3))
    user.choose(user.page.recursion.memo, "Off")
    user.press(",")
    later = reopened()
    assert later.page.recursion.memo.currentText() == "Off"
    assert later.page.player.step == user.page.player.step == later.page.player.steps - 1


def test_a_programs_tree_returns_with_the_next_run(user, reopened):
    coder = Coder(user.qtbot, user.window)
    coder.tab("Your Code")
    coder.replace(coder.page.pane.code, FIB)
    coder.replace(coder.page.pane.input, "n = 10")
    coder.press("Ctrl+Return")
    coder.choose(coder.page.view.recursion.memo, "Off")
    later = reopened()
    assert later.page.view.run is None
    later.press("Ctrl+Return")
    assert later.idle().page.player.steps == coder.page.player.steps == 2 * 177


@pytest.mark.parametrize(
    "view", ["Who wins when", "The race", "Where the loser stands", "State table", "Simulate"]
)
def test_sugorokus_view_and_choices(user, reopened, view):
    user.tab("Sugoroku")
    user.click("Cumulative")
    user.click("State table")
    user.press(".")
    user.choose(user.page.table.values, "Fractions")
    user.click("Simulate")
    user.fill_in(user.page.simulation.seed, "42")
    user.choose(user.page.simulation.games, "1,000 games")
    user.click(view)
    page = reopened().page
    assert [one.text() for one in page.view_buttons.values() if one.isChecked()] == [view]
    assert page.charts.cumulative.isChecked() and page.table.values.currentText() == "Fractions"
    assert page.simulation.chosen[:2] == (1000, 42)
    assert page.playing == user.page.playing


def test_an_example_is_seen_in_the_same_way(user):
    user.tab("Sugoroku")
    user.click("Cumulative")
    user.click("Every start")
    before = user.document.snapshot()
    user.document.show_example(example := user.window.workspace.tab.examples[1][1])
    assert user.idle().document.snapshot() == replace(before, case=example.case)


def test_the_recovery_copy_follows_a_choice(user, tmp_path):
    def compared():
        return [decode(one.read_bytes()).compare for one in tmp_path.glob("settings/recovery/*/*.dpviz")]

    user.type("9\n")
    user.until(lambda: compared() == [None])
    user.choose(user.page.choices.compare, "Greedy (wrong)")
    user.until(lambda: compared() == ["greedy"])


def test_a_stopped_simulation_is_exported_as_far_as_it_got(user):
    user.window.preferences.motion = True
    user.tab("Sugoroku")
    user.click("Simulate")
    view = user.page.simulation
    view.run_button.click()
    user.until(lambda: "seed" in view.result.text())
    view.run_button.click()
    request = user.page.request()
    summary = say(subject_of(request.case.problem).content(request, unwatched).about.details[-1])
    assert summary in view.result.text() and "100,000" not in summary
