"""The steps that follow a grid's fill, against brute force."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.solver.grid import brute
from visualizer.base.messages import say
from visualizer.base.progress import unwatched
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.comparison import Comparison
from visualizer.scene.grid.show import GridShow
from visualizer.scene.grid.traceback import Phase
from visualizer.scene.grid.tree_show import GridTreeShow, grid_recursion
from visualizer.scene.held_back import held_back
from visualizer.scene.model import Role
from visualizer.solver.grid.dungeon import DUNGEON

SIGNS = {(0, 1): "→", (1, 0): "↓", (-1, 0): "↑", (0, -1): "←", (-1, -1): "↖"}
WHOLE = slice(None), slice(None)
SAMPLE = brute.board("dungeon", [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
SEVEN = brute.board("unique-paths", [[0, 0, 0, 0, 0], [0, 1, 0, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0, 0, 0]])
BAIT = brute.board("dungeon", [[0, 1, -9], [0, -9, -9], [0, 0, 0]])


def scenes(show, phase):
    lengths = show.traceback.lengths
    first = show.fill_steps + 1 + sum(lengths[one] for one in Phase if one.value < phase.value)
    return [show.scene(step) for step in range(first, first + lengths[phase])]


def cells(trail):
    return list(map(tuple, trail.cells.tolist()))


def moves(panel):
    arrows = [*panel.arrows, *(panel.flow(WHOLE) if panel.flow else ())]
    return {arrow[:2] for arrow in arrows} | {move for one in panel.trails for move in pairwise(cells(one))}


def told(scene):
    return " ".join(part.text for part in scene.explanation.parts("en"))


@given(
    brute.boards(longest=4), st.sampled_from(["forward", "backward"]), st.sampled_from(["rows", "recursive"])
)
def test_every_best_move_is_found_once_and_the_counts_add_up_at_each_fork(board, method, order):
    method = "backward" if board.problem.methods[method].wrong else method
    show, best = GridShow(Analysis.complete(board, method, order)), brute.optimal_paths(board)
    assert not show.scene(show.fill_steps).path
    assert show.scene(show.steps).path
    if not best:
        assert show.steps == show.fill_steps + 1
        return
    finding, found = scenes(show, Phase.FIND), set()
    assert sorted(scene.focus for scene in finding) == sorted({cell for path in best for cell in path})
    assert finding[0].focus == show.analysis.table.answer_cell
    for scene in finding:
        grid, table = scene.panels
        found |= {arrow[:2] for arrow in table.arrows}
        assert moves(grid) == moves(table) == found
        through = [(path, path.index(scene.focus)) for path in best if scene.focus in path]
        rests = {tuple(path[: at + 1] if method == "forward" else path[at:]) for path, at in through}
        if len(table.arrows) > 1:
            assert sum(int(arrow.label) for arrow in table.arrows) == len(rests)
            parts = " + ".join(arrow.label for arrow in table.arrows)
            way = "to" if method == "forward" else "from"
            assert f"paths {way} here: {parts} = {len(rests)}" in told(scene)
    assert found == {move for path in best for move in pairwise(path)}
    listed = [cells(scene.panels[0].trails[0]) for scene in scenes(show, Phase.LIST)]
    assert all(path in best and listed.count(path) == 1 for path in listed)
    assert len(listed) == (0 if len(best) == 1 else len(best) if len(best) <= 7 else 4)


@given(brute.boards([DUNGEON], longest=4), st.sampled_from(list(DUNGEON.methods)))
def test_the_token_sets_out_with_the_right_answer_and_runs_out_only_if_its_path_needs_more(board, method):
    show, need = GridShow(Analysis.complete(board, method)), brute.least_need(board, (0, 0))
    tokens = [scene.panels[0].tokens[0] for scene in scenes(show, Phase.WALK)]
    for moved, token in enumerate(tokens):
        health = need + brute.total(board, show.path[: moved + 1])
        assert cells(token)[-1] == show.path[moved]
        assert token.label(1) == str(health).replace("-", "−")
        assert (token.levels[-1] > 0) == (health > 0)
    if board.cells.size > 1:
        assert tokens[0].label(0) == str(need)
        assert all(token.levels[-1] > 0 for token in tokens[:-1])
        assert (tokens[-1].levels[-1] <= 0) == (brute.need(board, show.path) > need)
        assert tokens[-1].levels[-1] <= 0 or len(tokens) == len(show.path)


def test_each_step_gives_its_reason_and_is_counted_apart():
    show = GridShow(Analysis.complete(SAMPLE))
    assert (show.fill_steps, show.steps) == (9, 20)
    assert not show.scene(9).counter
    assert say(show.scene(11).counter) == "Path, 2 of 11"
    assert "From the 5 in the cell to the right, which beat 6." in told(show.scene(10))
    assert "This cell takes 3, which leaves 2." in told(show.scene(16))
    assert "here: 4 + 3 = 7" in told(GridShow(Analysis.complete(SEVEN)).scene(21))


def test_hide_answer_has_no_traceback():
    first, second = (
        GridShow(Analysis.complete(SAMPLE, one), hide_answer=True) for one in ("backward", "greedy")
    )
    assert first.steps == first.fill_steps == Comparison(first, second).steps == 9


@pytest.mark.parametrize("wrong", ["greedy", "forward", "max-sum"])
def test_two_methods_walk_together(wrong):
    both = Comparison(*(GridShow(Analysis.complete(BAIT, one)) for one in (wrong, "backward")))
    assert all(both.scene(step).counter for step in range(both.fill_steps + 1, both.steps + 1))
    theirs, ours = both.scene(both.steps - 1).panels[0].tokens
    assert cells(ours)[-1] == (2, 2)
    assert len(theirs.cells) == (1 if wrong == "greedy" else 2)  # One that has run out moves no more.
    assert (ours.levels[-1] > 0, theirs.levels[-1] > 0) == (True, wrong != "greedy")


@pytest.mark.parametrize("memo", [True, False])
def test_the_call_tree_follows_the_traceback(memo):
    own = GridShow(Analysis.complete(SAMPLE, order="recursive"))
    tree = grid_recursion(own.analysis, False).tree(memo, unwatched)
    show = GridTreeShow(own, own, tree, "tree")
    assert (show.fill_steps, show.steps) == (tree.end, tree.end + 11)
    picked = [tree.label(show.scene(tree.end + step).tree.selected) for step in (1, 2, 3)]
    assert picked == ["need(0, 0)", "need(0, 1)", "need(0, 2)"]
    assert cells(show.scene(show.steps).panels[0].trails[0]) == own.path


@pytest.mark.parametrize("name", ["dungeon", "unique-paths"])
def test_a_long_path_is_traced_in_runs_whose_number_does_not_wait_for_the_counts(name):
    begun = Analysis.begun(brute.board(name, np.zeros((150, 170), int).tolist()))
    early, late = GridShow(begun), GridShow(begun.completed())
    assert early.steps == late.steps <= late.fill_steps + 40
    for show in (early, late):
        assert cells(scenes(show, Phase.FIND)[-1].panels[0].trails[0]) == show.path
        walked = [cells(scene.panels[0].tokens[0])[1:] for scene in scenes(show, Phase.WALK)]
        assert [cell for run in walked for cell in run] == show.path


def test_a_held_back_traceback_asks_where_there_was_a_choice_and_does_not_tell():
    show = GridShow(Analysis.complete(SAMPLE))
    assert held_back(show, 9).panels[1].texts(WHOLE)[0][0] == "?"
    questions = {step: asked for step in range(10, 21) if (asked := held_back(show, step))}
    assert list(questions) == [10, 11]
    assert questions[10].headline.figure == "7"
    assert [moves(panel) for panel in questions[11].panels] == [{((0, 0), (0, 1))}] * 2
    assert {mark.cell for mark in questions[11].panels[1].marks if mark.role is Role.READ} == {(0, 2), (1, 1)}


@given(brute.boards(longest=4))
def test_the_last_step_concludes_with_the_answer_and_the_path(board):
    show = GridShow(Analysis.complete(board))
    last = show.scene(show.steps)
    assert "Cell (" not in told(last)
    if show.path is None:
        assert "No path leads" in told(last)
    else:
        assert f"The answer is {say(last.headline.figure)}." in told(last)
        assert " ".join(SIGNS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(show.path)) in told(last)


@given(brute.boards([DUNGEON], longest=4), st.sampled_from(["greedy", "forward", "max-sum"]))
@example(brute.board("dungeon", [[1, -3, 3], [0, -2, 0], [-3, -3, -3]]), "forward")
def test_a_wrong_method_ends_with_a_verdict(board, method):
    show, right = GridShow(Analysis.complete(board, method)), brute.least_need(board, (0, 0))
    gives, words = int(show.analysis.solution.answer()), told(show.scene(show.steps))
    assert (f"is also {right}, but only by luck" if gives == right else f"is {right}, not {gives}.") in words


def test_forward_shows_its_adding_and_promises_nothing_at_the_goal():
    show = GridShow(Analysis.complete(brute.board("dungeon", [[0, 0, 0], [-1, 9, 0]]), "forward"))
    assert "left: need 2 → 2, sum −1 + 9 = 8" in told(show.scene(5))
    show = GridShow(
        Analysis.complete(brute.board("dungeon", [[0, 0, 0, 0], [-1, -9, 0, 0], [5, 0, 0, 0]]), "forward")
    )
    assert "may matter later" in told(show.scene(11))
    show = GridShow(Analysis.complete(brute.board("dungeon", [[0, 0, 0], [-1, -9, 0], [5, 0, 0]]), "forward"))
    assert "with need 2 and sum 4." in told(show.scene(9)) and "later" not in told(show.scene(9))
