"""A step's beats, read as data."""

import re

import pytest
from hypothesis import given

from tests.scene.program.runs import PROGRAMS
from tests.solver.grid import brute
from visualizer.languages.running import record
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.show import GridShow
from visualizer.scene.model import AtCall, AtCell, AtRun, Role
from visualizer.scene.motion import LOSER_OPACITY, motion_of, without_beats
from visualizer.scene.playing import Playing
from visualizer.scene.program.show import program_show
from visualizer.scene.program.views import viewed_show
from visualizer.scene.sugoroku.show import StateShow
from visualizer.solver.grid.max_score import MAX_SCORE
from visualizer.solver.grid.problem import Board
from visualizer.solver.program.program import Program
from visualizer.solver.sugoroku.game import Game

WHOLE = slice(None), slice(None)
COINS = GridShow(
    Analysis.complete(Board.from_letters(MAX_SCORE, ["E2X4", "2131", "X32S"]), "backward", "rows")
)


def step_of(show, step):
    return motion_of(show.scene(step - 1), show.scene(step))


def text_in(scene, cell):
    return scene.panels[cell.panel].texts(WHOLE)[cell.row][cell.column]


def between(motion, tail, head):
    return [one for one in motion.flights if isinstance(one.tail, tail) and isinstance(one.head, head)]


def check_the_beats(motion):
    still = without_beats(motion.scene)
    assert motion.scene_at(1) is motion.scene
    assert not motion.flying(1)
    assert all(motion.opacity(run, 1) == pytest.approx(still.opacity(run, 1)) for run in motion.fades)
    assert all(0 <= one.start < one.stop <= 1 for one in motion.flights)
    for flight in between(motion, AtCell, AtRun):
        assert motion.opacity(flight.head, (flight.start + flight.stop) / 2) == 0
    for flight in between(motion, AtRun, AtCell):
        assert motion.opacity(flight.tail, flight.start) == 1
        assert all(one.stop <= flight.start for one in between(motion, AtCell, AtRun))


@given(brute.boards(longest=3))
def test_a_table_is_as_it_was_until_the_result_lands_and_each_number_leaves_the_cell_that_shows_it(board):
    show = GridShow(Analysis.complete(board, "backward", "rows"))
    for step in range(1, show.fill_steps + 1):
        motion = step_of(show, step)
        check_the_beats(motion)
        for flight in between(motion, AtCell, AtRun):
            numbers = re.findall(r"−?\d+", text_in(motion.scene, flight.tail))
            assert not numbers or numbers[flight.tail.field] == flight.text.lstrip("×")
        for flight in between(motion, AtRun, AtCell):
            table = motion.scene_at(flight.stop - 0.001).panels[1]
            assert table.texts(WHOLE) == show.scene(step - 1).panels[1].texts(WHOLE)
            landed = text_in(motion.scene_at(flight.stop), flight.head)
            assert flight.text in landed or (flight.text, landed) == ("0", "∅")  # no paths


@pytest.mark.parametrize("name", ["common", "grid", "rolling", "slices"])
def test_a_program_has_the_same_beats(name):
    program = PROGRAMS[name]
    show = program_show(record(program), Playing(""), source=program.source)
    motions = [step_of(show, step) for step in range(1, show.fill_steps + 1)]
    for motion in motions:
        check_the_beats(motion)
        (result,) = between(motion, AtRun, AtCell)
        assert text_in(motion.scene, result.head).startswith(result.text.replace("-", "−"))
    assert any(between(motion, AtCell, AtRun) for motion in motions)


def test_a_tie_adds_two_counts():
    motion = step_of(COINS, 6)
    counts = [one for one in between(motion, AtCell, AtRun) if one.tail.field]
    (total,) = [one for one in between(motion, AtRun, AtCell) if one.head.field]
    assert [(one.tail[1:3], one.text) for one in counts] == [((0, 1), "1"), ((1, 0), "1")]
    added = [one.tail for one in between(motion, AtRun, AtRun) if one.head == total.tail]
    assert (added, total.text) == ([one.head for one in counts], "2")


def test_a_better_score_fades_the_worse_and_knocks_out_its_count():
    motion = step_of(COINS, 7)
    worse, better = (one for one in between(motion, AtCell, AtRun) if one.tail.field)
    (dropped,) = [one for one in motion.flights if one.head is None]
    assert (worse.text, better.text, dropped.text, worse.head) == ("×1", "×2", "×1", better.head)
    assert worse.stop < dropped.start < better.stop
    (loser,) = [one for one in between(motion, AtCell, AtRun) if one.tail == AtCell(1, 0, 1)]
    assert [motion.opacity(loser.head, time) for time in (loser.stop, 1)] == pytest.approx([1, LOSER_OPACITY])
    roles = [{arrow.role for arrow in motion.scene_at(time).panels[1].arrows} for time in (loser.stop, 0.9)]
    assert roles == [{Role.READ}, {Role.READ, Role.CHOSEN}]


def test_a_chance_flows_along_each_face_and_those_that_overshoot_reach_the_goal():
    motion = step_of(StateShow(Game(4, 1, 2, 4, 2)), 1)
    shares = between(motion, AtCell, AtCell)
    assert [(one.face, one.head.row + 1, one.text) for one in shares] == [
        (face, min(1 + face, 4), "0.25") for face in (1, 2, 3, 4)
    ]
    goal = shares[-1]
    assert [text_in(motion.scene_at(time), goal.head) for time in (goal.start, 1)] == ["", "0.5"]


def test_a_value_travels_up_its_edge():
    program = Program("def f(n):\n    return 7 if n == 0 else f(n - 1) + 1\nprint(f(2))\n")
    show = viewed_show(record(program), Playing("", view="tree"), source=program.source)
    flights = [one for step in range(1, show.steps + 1) for one in step_of(show, step).flights]
    assert [one[:3] for one in flights] == [(AtCall(2), AtCall(1), "7"), (AtCall(1), AtCall(0), "8")]
