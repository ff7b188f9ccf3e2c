from random import Random

import numpy as np
import pytest

from visualizer.base.messages import say
from visualizer.judge.specs.grid.layouts import StdinGrid
from visualizer.judge.specs.grid.spec import default_spec
from visualizer.judge.specs.registry import spec_of
from visualizer.solver import solve_grid
from visualizer.solver.catalogue import GRID_PROBLEMS, PROBLEMS
from visualizer.solver.counterexample import WRONG_METHODS, fails_on


def within(rows, side, lowest, highest):
    return max(np.shape(rows)) <= side and lowest <= np.min(rows) <= np.max(rows) <= highest


def is_board(rows):
    text = "".join(rows)
    square = 2 <= len(rows) == len(rows[0]) <= 100
    return square and text[0] + text[-1] == "ES" and set(text[1:-1]) <= set("123456789X")


IS_LEGAL = {
    "dungeon": lambda rows: within(rows, 200, -1000, 1000),
    "max-score": is_board,
    "min-path-sum": lambda rows: within(rows, 200, 0, 200),
    "unique-paths": lambda rows: (
        within(rows, 100, 0, 1) and solve_grid("unique-paths", rows).path_count <= 2e9
    ),
    "sugoroku": lambda game: max(game[1:3]) < game[0] <= 100 and max(game[3:]) <= 10,
}


def sent(name, kind="", takes_sizes=False):
    inputs = spec_of(PROBLEMS[name])
    if takes_sizes:
        inputs = inputs.narrowed_to(StdinGrid(rows="none"))
    trials = inputs.trials(Random(1), 1)
    return [one.case for one in trials if kind in say(one.kind) and inputs.expected(one.case) is not None]


@pytest.mark.parametrize("name", PROBLEMS)
def test_only_what_the_judge_could_send_is_tried_or_shrunk_to(name):
    inputs, cases = spec_of(PROBLEMS[name]), sent(name)
    assert len(cases) > 50
    steps = [step for case in cases[:-12:9] for stage in inputs.stages[:6] for step in stage(case)]
    for case in cases + [step for step in steps if inputs.expected(step) is not None]:
        assert IS_LEGAL[name](case.plain())


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("dungeon", [[1001]]),
        ("dungeon", [[0] * 201]),
        ("min-path-sum", [[-1]]),
        ("max-score", ["E0", "1S"]),
        ("max-score", ["X1", "1S"]),
        ("max-score", ["E11", "11S"]),
        ("unique-paths", [[0] * 18] * 18),
        ("sugoroku", [101, 1, 1, 1, 1]),
        ("sugoroku", [5, 1, 1, 11, 1]),
    ],
)
def test_an_input_past_the_judges_limits_has_no_expected_answer(name, plain):
    assert spec_of(PROBLEMS[name]).expected(PROBLEMS[name].case_of(plain)) is None


def test_a_program_that_takes_sizes_gets_no_walls():
    cases = sent("unique-paths", takes_sizes=True)
    assert not any(case.cells.any() for case in cases)
    assert {(1, 1), (16, 20), (100, 7)} <= {case.shape for case in cases}


def test_some_boards_have_exactly_the_prime_number_of_best_paths():
    results = [solve_grid("max-score", case.plain()) for case in sent("max-score", "Exactly")]
    assert [one.path_count for one in results] == [1_000_000_007] * 4
    assert [one.answer for one in results] == ["[33,0]", "[33,0]", "[35,0]", "[35,0]"]


def test_counts_pass_64_bits_on_the_way_to_a_legal_answer():
    inner = [
        solve_grid("unique-paths", case.cells[:, :-2]).path_count for case in sent("unique-paths", "overflow")
    ]
    assert any(2**32 < count < 2**63 for count in inner)
    assert max(inner) > 2**64


@pytest.mark.parametrize("method", WRONG_METHODS)
def test_a_trap_beats_each_wrong_method(method):
    assert any(fails_on(method, case) for case in sent("dungeon", "beat"))


@pytest.mark.parametrize("problem", GRID_PROBLEMS, ids=lambda problem: problem.name)
def test_a_default_spec_makes_legal_inputs_of_every_kind_of_grid(problem):
    spec = default_spec(problem)
    cases = [one.case for one in spec.trials(Random(1), 1) if spec.expected(one.case) is not None]
    assert len(cases) > 50
    assert any(case.walls_in(case.cells).any() for case in cases) == (problem.wall is not None)
    for case in spec.probes(StdinGrid()):
        assert spec.expected(case) == solve_grid(problem.name, case.plain()).answer


def test_a_case_of_another_problem_is_never_sent():
    case = PROBLEMS["dungeon"].case_of([[1]])
    assert [name for name, problem in PROBLEMS.items() if spec_of(problem).expected(case)] == ["dungeon"]
