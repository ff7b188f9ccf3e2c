import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.solver.grid import brute
from visualizer.base.messages import say
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.comparison import Comparison
from visualizer.scene.grid.show import GridShow
from visualizer.scene.model import Role
from visualizer.solver.grid.dungeon import DUNGEON

WRONG = ["forward", "max-sum", "greedy"]
LATE_MONSTER = brute.board("dungeon", [[0, 0, 0, 0], [-1, -9, 0, -9], [5, 0, 0, -5]])


def comparison(board, *methods, hide_answer=False):
    return Comparison(*(GridShow(Analysis.complete(board, one), hide_answer=hide_answer) for one in methods))


def trails(panel):
    return {trail.role: list(map(tuple, trail.cells.tolist())) for trail in panel.trails}


@given(brute.boards([DUNGEON], longest=4), st.sampled_from(WRONG), st.booleans())
def test_both_paths_are_shown_with_their_health_and_where_they_part(board, method, wrong_first):
    both = comparison(board, *["backward", method][:: -1 if wrong_first else 1])
    scene = both.scene(both.steps)
    right, wrong = (trails(scene.panels[0])[role] for role in (Role.PATH, Role.WRONG))
    routes, need = brute.optimal_paths(board), brute.least_need(board, (0, 0))
    assert right in routes
    for curve, path in zip(scene.plot.curves, (wrong, right), strict=True):
        assert curve.values.tolist() == [need + brute.total(board, path[:n]) for n in range(len(path) + 1)]
    shared = max(n for n in range(len(wrong) + 1) if any(route[:n] == wrong[:n] for route in routes))
    assert [mark.cell for mark in scene.panels[0].marks] == ([] if wrong in routes else [wrong[shared - 1]])
    assert ("happens to" in say(scene.headline.meaning)) == (brute.need(board, wrong) == need)


@pytest.mark.parametrize("method", WRONG)
def test_the_wrong_method_is_labelled_at_every_step(method):
    both = comparison(LATE_MONSTER, "backward", method)
    for step in range(both.steps + 1):
        for scene in (both.scene(step), both.asked(step, 2, (1, 1))):
            assert [panel.wrong for panel in scene.panels] == [False, False, True]
            assert say(scene.panels[2].title).endswith("(wrong)")


def test_forward_shows_the_path_that_a_cell_throws_away():
    both = comparison(LATE_MONSTER, "backward", "forward")
    lost = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]
    for scene in (both.scene(11), both.asked(12, 2, (2, 2)), both.second.scene(11)):
        assert trails(scene.panels[-1]) == {Role.DISCARDED: lost}
        assert "thrown away" in [say(meaning) for _, meaning in scene.legend]
    assert not both.scene(2).panels[2].trails


def test_hide_answer_hides_the_paths_too():
    both = comparison(LATE_MONSTER, "backward", "forward", hide_answer=True)
    for scene in (both.scene(both.steps), both.asked(0, 2, (2, 2))):
        assert (scene.headline.figure, scene.plot) == ("?", None)
        assert not any(panel.trails for panel in scene.panels)
