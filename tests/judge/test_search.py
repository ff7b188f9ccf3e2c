import random

import pytest

from tests.judge.mutants import EQUIVALENT, RIGHT, checked, mutants
from visualizer.judge.spec import STATED
from visualizer.solver.catalogue import PROBLEMS

MUTANTS = {mutant.name: mutant for mutant in mutants()}


def changed(name, old, new, **options):
    assert old in RIGHT[name]
    return checked(name, RIGHT[name].replace(old, new), **options)


def starting_with(line, **options):
    """Min path sum, with one more line."""
    return changed("min-path-sum.in-place", "(grid):\n", f"(grid):\n    {line}\n", **options)


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_solution_passes(name):
    verdict = checked(name, RIGHT[name], seed=3)
    assert verdict.failure is None
    assert verdict.cases > 50


@pytest.mark.parametrize("name", random.Random(1).sample(sorted(MUTANTS.keys() - EQUIVALENT.keys()), 20))
def test_a_mutant_is_caught(name):
    assert checked(MUTANTS[name].parent, MUTANTS[name].source, time_limit=2).failure


def test_every_equivalent_mutant_exists():
    assert EQUIVALENT.keys() <= MUTANTS.keys()


def test_a_count_of_zero_is_not_the_lack_of_a_path():
    failure = changed("max-score", "if score[0][0] >= 0", "if ways[0][0]").failure
    assert (failure.expected, failure.response.got) == ("[33,0]", "[0,0]")


def test_a_small_infinity_shrinks_to_the_fewest_cells_that_pass_it():
    failure = changed("dungeon", "10**9", "10**4").failure
    assert failure.case.cells.size == 11


def test_one_seed_gives_one_result():
    one, again = (changed("sugoroku", "mine * behind", "mine * (behind - theirs)", seed=5) for _ in "12")
    assert one == again
    assert one.failure.case.plain() == [2, 1, 1, 1, 1]


def test_a_crash_shrinks_only_to_the_same_crash():
    first = PROBLEMS["min-path-sum"].case_of([[5, 77, 3], [9, 8, 7]])
    failure = starting_with("if len(grid) == 1: return -1\n    assert max(grid[0]) < 50", first=first).failure
    assert (failure.response.kind, failure.response.line) == ("crashed", 3)
    assert failure.case.plain() == [[50], [0]]


def test_the_last_failure_is_tried_first():
    first = PROBLEMS["min-path-sum"].case_of([[123, 45]])
    verdict = starting_with("if grid == [[123, 45]]: return 0", first=first)
    assert (verdict.tried, verdict.failure.case) == ([(STATED, 1)], first)


def test_a_first_input_that_the_judge_would_not_send_is_left_out():
    verdict = starting_with(
        "assert grid[0][0] >= 0\n    return 1", first=PROBLEMS["min-path-sum"].case_of([[-1]])
    )
    assert verdict.failure.case.plain() == [[0]]


def test_leftover_state_is_reported_with_the_case_before():
    source = (
        "def cheapest(grid, i=0, j=0, memo={}):\n"
        "    if (i, j) not in memo:\n"
        "        on = [(a, b) for a, b in ((i + 1, j), (i, j + 1)) if a < len(grid) and b < len(grid[0])]\n"
        "        memo[i, j] = grid[i][j] + min((cheapest(grid, a, b) for a, b in on), default=0)\n"
        "    return memo[i, j]\n"
    )
    failure = checked("min-path-sum", source).failure
    assert sorted([failure.after.plain(), failure.case.plain()]) == [[[0]], [[1]]]
    assert failure.response.got == str(failure.after.cells[0, 0])


def test_a_slow_program_is_shrunk_with_few_waits(tmp_path):
    log = tmp_path / "waits"
    hang = f"if len(grid) > 1: open({str(log)!r}, 'a').write('.')\n    while len(grid) > 1: pass"
    verdict = starting_with(hang, time_limit=1)
    assert (verdict.name, verdict.failure.case.plain(), log.read_text()) == ("slow", [[0], [0]], "...")


def test_progress_only_rises_and_can_cancel():
    fractions = []
    changed("dungeon", "10**9", "10**3", progress=fractions.append)
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] < fractions[-1] <= 1

    def cancel(fraction):
        if fraction > 0.2:
            raise KeyError

    with pytest.raises(KeyError):
        checked("dungeon", RIGHT["dungeon"], progress=cancel)


def test_a_count_one_short_of_the_modulus_is_tried():
    failure = changed("max-score.forward", "count >= 1000000007", "count >= 1000000006").failure
    assert (failure.expected, failure.response.got) == ("[33,1000000006]", "[33,-1]")
