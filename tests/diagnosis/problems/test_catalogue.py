from dataclasses import replace

import pytest

from visualizer.base.progress import unwatched
from visualizer.diagnosis.mistakes import giving_every_answer
from visualizer.diagnosis.problems.catalogue import mistakes_giving, profile_of
from visualizer.diagnosis.table_check.checker import Checker
from visualizer.formats.grid.printout import read_printout
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.grid.table import GridTable


def test_one_mistake_is_named_from_a_cell_and_from_answers():
    dungeon = PROBLEMS["dungeon"]
    table = GridTable.fill(dungeon.case_of([[5]]), dungeon.methods["backward"])
    answers = [(dungeon.case_of([[potion]]), str(1 - potion)) for potion in range(2, 7)]
    (from_a_cell,) = mistakes_giving(table, (0, 0), {0: -4})
    (from_answers,) = giving_every_answer(profile_of(dungeon).mistakes_in(""), answers, unwatched)
    assert from_a_cell is from_answers
    assert from_a_cell.name.id == "forgot the clamp"


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_every_mistake_can_be_named_from_a_program(problem):
    mistakes = profile_of(problem).mistakes_in("9999 1000000009")
    assert mistakes and all(mistake.variants for mistake in mistakes)


def test_a_problem_with_no_profile_still_has_its_first_wrong_cell_found():
    problem = replace(PROBLEMS["min-path-sum"], name="tolls")
    board = problem.case_of([[1, 3, 1], [1, 5, 1], [4, 2, 1]])
    check = Checker(board, read_printout("1 4 5\n2 9 6\n6 8 7"), "forward", None).likeliest()
    assert (check.cells.tolist(), check.mistakes((1, 1))) == ([[1, 1]], [])
    assert profile_of(problem).mistakes_in("9999") == []
