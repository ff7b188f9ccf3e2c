"""The jumps against a walk through every step, and what is said where nothing happened."""

import pytest

from tests.scene.program.runs import PROGRAMS, recorded, shown
from visualizer.base.messages import say
from visualizer.languages.running import record
from visualizer.scene.playing import TREE, Playing
from visualizer.scene.program.routes import Routes
from visualizer.scene.program.show import program_show
from visualizer.scene.program.views import viewed_show
from visualizer.solver.program.program import Program

STAIRS = """\
dp, best = [1] * 7, 40
for i in range(2, 6):
    near = dp[i - 1] + dp[i - 2]
    dp[i] = near
    best += near
print(best)
"""


def about(show, cell, step=None):
    step = show.fill_steps if step is None else step
    return say(show.asked(step, show.scene(step).main_place, cell).explanation.sentence)


@pytest.mark.parametrize("name", ["common", "rising", "rolling", "slices", "cached", "memo", "overshoot"])
def test_the_changes_are_the_steps_that_change_the_table(name):
    show = shown(name, unrolled=False)
    everything = tuple(slice(None) for _ in show.table.shape)
    states = [
        show.table.state(show.writes_at(step), everything).values.tolist() for step in range(show.steps + 1)
    ]
    changed = [step for step in range(1, show.steps + 1) if states[step] != states[step - 1]]
    assert list(Routes(show).changes) == changed


@pytest.mark.parametrize(("name", "line"), [("common", 6), ("common", 8), ("grid", 10), ("cached", 5)])
def test_a_line_leads_to_each_of_its_steps_and_round_again(name, line):
    show = shown(name)
    routes, wanted = Routes(show), [at for at in range(show.fill_steps + 1) if show.line_at(at) == line]
    assert [routes.next_on_line(line, at).step for at in (0, *wanted)] == [*wanted, wanted[0]]


def test_a_line_on_the_tree():
    show = viewed_show(recorded("cached"), Playing("trace", view=TREE), source=PROGRAMS["cached"].source)
    assert show.line_at(Routes(show).next_on_line(5, 0).step) == 5


def test_a_key_of_a_dictionary():
    show = shown("memo")
    step, place = Routes(show).to_cell(["dog"])
    assert (show.table.cell_name(place), show.line_at(step)) == ("seen['dog']", 10)


def test_a_cell_that_was_turned_away_or_not_improved():
    show = shown("rising")
    assert "Tests turned it away 2 times:" in about(show, (0, 2))
    assert "With i = 2, j = 1: 9 < 2 is False" in about(show, (0, 2))
    assert "With i = 5, j = 4: max(3, 2 + 1) = 3" in about(show, (0, 5))
    assert "turned" not in about(show, (0, 5), step=1)
    assert "2 tests that bear on it are to come." in about(show, (0, 5), step=1)
    assert "turned" not in about(shown("rising", hide_answer=True), (0, 2))


def test_a_loop_that_stops_short_and_the_variables_in_scope():
    recording = record(Program(STAIRS))
    show, hidden = (
        program_show(recording, Playing("trace", table="dp", hide_answer=hide), source=STAIRS)
        for hide in (False, True)
    )
    assert "The loop on line 2 never has i = 6: it spans 2 to 5." in about(show, (0, 6))
    assert say(show.scene(2).summary) == "i = 3\nAlso in scope: near = 3, best = 42"
    assert "It reads" not in say(show.scene(2).explanation.sentence)
    assert say(hidden.scene(2).summary) == "i = 3"
