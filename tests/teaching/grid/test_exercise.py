import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.solver.grid import brute
from visualizer.base.messages import say
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.practice import practice_scene
from visualizer.scene.model import Shade
from visualizer.solver.grid.orders import ORDERS
from visualizer.solver.grid.problem import MODULUS
from visualizer.solver.grid.solution import Solution
from visualizer.solver.trace import EVERYTHING
from visualizer.teaching.grid.exercise import GridExercise
from visualizer.teaching.practice.exercise import Question, Tone
from visualizer.teaching.practice.session import HowAnswered, Practice, tally


@st.composite
def analyses(draw):
    board = draw(brute.boards(longest=4))
    method = draw(st.sampled_from(brute.right_methods(board)))
    return Analysis.complete(board, method, draw(st.sampled_from(ORDERS)))


def practice_at(name, rows, step, order=None, **options):
    return Practice(GridExercise(Solution.of(brute.board(name, rows)).trace(order), step), **options)


@given(analyses(), st.data())
def test_right_answers_fill_the_table_and_any_tie_will_do(analysis, data):
    board, forward, practice = (
        analysis.board,
        analysis.solution.method.forward,
        Practice(GridExercise(analysis.trace)),
    )
    waiting = [cell for cell in map(tuple, analysis.trace.fill_order().tolist()) if not board.is_wall(cell)]

    def score(cell):
        entry = brute.entry(board, cell, forward)
        return -entry[0] if isinstance(entry, list) else entry

    while waiting:
        ties = [cell for cell in waiting if sum(cell) == sum(waiting[0])]
        cell = data.draw(st.sampled_from(ties)) if practice.exercise.order == "diagonals" else waiting[0]
        waiting.remove(cell)
        practice.pick(cell)
        near = [(move.opposite() if forward else move).after(cell) for move in board.problem.moves]
        near = [other for other in near if other in board and not board.is_wall(other)]
        for other in data.draw(st.permutations(near)):
            assert practice.question is Question.READS
            practice.pick(other)
        entry = brute.entry(board, cell, forward)
        practice.claim(
            None if entry is None else dict(enumerate(entry if isinstance(entry, list) else [entry]))
        )
        if practice.question is Question.CHOICE:
            scores = {other: score(other) for other in near if score(other) is not None}
            practice.pick(
                data.draw(st.sampled_from([one for one in scores if scores[one] == min(scores.values())]))
            )
        assert practice.reply.tone is Tone.RIGHT
    assert (practice.question, practice.left, practice.step) == (None, 0, None)
    assert set(practice.results) <= {HowAnswered.UNAIDED}


@given(analyses())
def test_an_empty_cell_gives_nothing_away(analysis):
    practice = Practice(GridExercise(analysis.trace))
    while practice.question:
        practice.hint()
        assert say(practice.reply.words)
        scene = practice_scene(analysis, practice)
        table = scene.panels[1]
        assert scene.headline.figure == "?"
        assert len({shade for shade in table.shades(EVERYTHING).flat if shade >= Shade.VALUE}) <= 1
        for row, column in zip(*(~practice.exercise.filled).nonzero(), strict=True):
            if not analysis.board.is_wall((row, column)):
                assert table.texts(EVERYTHING)[row][column] == ""
                assert table.shades(EVERYTHING)[row, column] == Shade.EMPTY
                assert not any(panel.ask((row, column)).formula for panel in scene.panels)
        if practice.question is Question.NEXT:
            assert not table.marks
            assert not any(list(practice.cell) in trail.cells.tolist() for trail in table.trails)
        practice.show()
    assert set(practice.results) <= {HowAnswered.SHOWN}


@pytest.mark.parametrize(
    ("name", "rows", "step", "claim", "mistake"),
    [
        ("dungeon", [[-1, 9], [-5, -2]], 2, {0: 3 - 9}, "forgot the clamp"),
        ("dungeon", [[-1, 9], [-5, -2]], 1, {0: 3 + -5}, "added the cell instead of subtracting"),
        ("dungeon", [[-1, 9], [-5, -2]], 3, {0: max(1, 8) + 1}, "took max for min"),
        ("max-score", ["E2", "2S"], 3, {0: 2, 1: 1}, "replaced the count on a tie"),
        ("max-score", ["E2", "1S"], 3, {0: 2, 1: 2}, "added the count of a worse neighbour"),
        ("max-score", ["EX4", "11S"], 2, {0: 0 + 4, 1: 1}, "read a wall"),
        ("unique-paths", [[0, 1], [0, 0]], 3, {0: 2}, "read a wall"),
    ],
)
def test_a_wrong_value_is_diagnosed_and_tallied(name, rows, step, claim, mistake):
    practice = practice_at(name, rows, step, values_only=True)
    practice.claim(claim)
    assert say(practice.reply.words).startswith(f"Not quite. Likely mistake: {mistake}.")
    assert practice.question is Question.VALUE
    assert say(tally(practice)[-1]) == f"Once: {mistake}."


def test_a_wrong_cell_counts_against_you_but_a_ready_one_does_not():
    practice = practice_at("min-path-sum", [[1, 2, 3], [4, 5, 6]], 1)
    practice.pick((1, 0))
    assert "is ready too" in say(practice.reply.words)
    practice.pick((0, 1))
    assert practice.results == {HowAnswered.UNAIDED: 1}
    practice.pick((0, 2))
    assert "the other way round" in say(practice.reply.words)
    practice.pick((0, 0))
    assert practice.results == {HowAnswered.UNAIDED: 1, HowAnswered.HELPED: 1}


def test_a_worse_neighbour_is_no_tie():
    practice = practice_at("min-path-sum", [[1, 2], [4, 5]], 3)
    for cell in (1, 1), (0, 1), (1, 0):
        practice.pick(cell)
    practice.claim({0: 8})
    practice.pick((1, 0))
    assert (practice.question, practice.reply.tone) == (Question.CHOICE, Tone.WRONG)


def test_a_count_may_be_whole_or_a_residue():
    whole = 35345263800  # 38 choose 19
    for count in (whole, whole % MODULUS):
        practice = practice_at("unique-paths", [[0] * 20] * 20, 399, values_only=True)
        practice.claim({0: count})
        assert practice.left == 0


def test_a_wrong_answer_to_the_open_question_is_in_the_tally():
    practice = practice_at("min-path-sum", [[1, 2], [4, 5]], 0, values_only=True)
    practice.claim({0: 1})
    practice.claim({0: 99})
    practice.stop()
    lines = [say(line) for line in tally(practice)]
    assert (lines[0], lines[3]) == ("Right first time: 1 of 2.", "Tried but not answered: 1.")
    practice.go_on()
    practice.claim({0: 3})
    assert practice.results == {HowAnswered.UNAIDED: 1, HowAnswered.HELPED: 1}


def test_a_pause_or_a_change_of_questions_asks_nothing_twice():
    practice = practice_at("min-path-sum", [[1, 2], [4, 5]], 1)
    practice.pick((0, 1))
    practice.pick((0, 0))
    practice.hint()
    practice.stop()
    for practice.values_only in (False, True, False):
        practice.go_on()
        assert practice.question is Question.VALUE
    practice.show()
    assert practice.results == {HowAnswered.UNAIDED: 2, HowAnswered.SHOWN: 1}
