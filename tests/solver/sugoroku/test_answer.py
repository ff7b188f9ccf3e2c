from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import comb

import icepool
import numpy as np
import pytest
from hypothesis import given

from tests.solver.sugoroku.oracle import Cancelled, cancel, endings, games, modular, winning_chance
from visualizer.base.messages import InputError
from visualizer.solver import solve_sugoroku
from visualizer.solver.sugoroku.answer import fraction, residue, rounds
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.losers import losers
from visualizer.solver.sugoroku.starts import fair_start, start_chances


def assert_same_chances(floats, exact):
    assert list(floats) == pytest.approx([float(chance) for chance in exact], rel=1e-12, abs=0)
    assert [chance == 1 for chance in floats] == [chance == 1 for chance in exact]


@pytest.mark.parametrize(
    ("numbers", "answer"),
    [((4, 2, 3, 3, 2), 665496236), ((6, 4, 2, 1, 1), 1), ((100, 1, 1, 10, 10), 264077814)],
)
def test_the_judges_samples(numbers, answer):
    assert residue(Game(*numbers)) == answer


@given(games())
def test_every_form_of_the_answer_matches_enumeration(game):
    chance, found = winning_chance(game), rounds(game)
    assert fraction(game) == chance
    assert residue(game) == modular(chance)
    assert_same_chances([found.probability, found.second_probability], [chance, 1 - chance])


@given(games())
def test_the_distributions_match_enumeration(game):
    by_round, by_square = Counter(), Counter()
    for (winner, number, square), chance in endings(game).items():
        by_round[winner, number] += chance
        by_square[winner, square] += chance
    found, numbers = rounds(game), range(1, game.n - max(game.a, game.b) + 1)
    for winner, chances in enumerate((found.first, found.second)):
        assert_same_chances(chances, [by_round[winner, number] for number in numbers])
    for winner, chances in enumerate(losers(game)):
        assert_same_chances(chances, [by_square[winner, square] for square in range(1, game.n)])
    assert found.expected_rounds == pytest.approx(sum(key[1] * chance for key, chance in by_round.items()))


def test_icepool_agrees():
    def rolls_needed(distance, faces):
        return icepool.d(faces).time_to_sum(distance, distance)

    assert fraction(Game(60, 2, 9, 7, 6)) == (rolls_needed(58, 7) <= rolls_needed(51, 6)).probability(True)


@pytest.mark.parametrize("numbers", [(700, 1, 30, 3, 2), (220, 1, 1, 2, 100), (600, 1, 1, 100, 3)])
def test_long_games_agree_with_the_fraction(numbers):
    game = Game(*numbers)
    exact, found = fraction(game), rounds(game)
    assert residue(game) == modular(exact)
    assert found.probability == pytest.approx(float(exact), rel=1e-9, abs=0)
    assert found.second_probability == pytest.approx(float(1 - exact), rel=1e-9, abs=0)


def test_a_chance_near_the_floor_keeps_six_digits():
    # The second player needs 1,000 rolls, so the first needs 999 twos or more in 1,000.
    exact = Fraction(comb(1000, 999) + 1, 2**1000)
    assert 1e-300 < exact < 1e-297
    assert rounds(Game(2000, 1, 1000, 2, 1)).probability == pytest.approx(float(exact), rel=1e-7, abs=0)


def test_an_underflow_is_neither_never_nor_always():
    assert 0 < rounds(Game(10_000, 1, 1, 2, 100)).probability < 1e-300
    assert 1 - 1e-9 < rounds(Game(10_000, 1, 1, 100, 2)).probability < 1


@pytest.mark.parametrize("dice", [(1, 1), (2, 2), (100, 99), (1, 100)])
def test_the_longest_track_adds_up(dice):
    game = Game(10_000, 1, 3, *dice)
    found, standing = rounds(game), losers(game)
    assert found.first.sum() + found.second.sum() == pytest.approx(1, abs=1e-10)
    assert np.sum(standing) == pytest.approx(1, abs=1e-10)
    assert standing.first_wins.sum() == pytest.approx(found.probability, abs=1e-10)


@given(games(longest=7))
def test_the_map_of_starts_and_the_fair_start(game):
    squares = range(1, game.n)
    exact = [[fraction(replace(game, a=a, b=b)) for b in squares] for a in squares]
    for row, exact_row in zip(start_chances(game), exact, strict=True):
        assert_same_chances(row, exact_row)
    unfairness = [abs(chance - Fraction(1, 2)) for chance in exact[game.a - 1]]
    assert unfairness[fair_start(game) - 1] == min(unfairness)


def test_the_fair_start_on_a_long_track():
    game = Game(10_000, 1, 1, 12, 6)
    b = fair_start(game)
    before, at, after = (abs(rounds(replace(game, b=b + shift)).probability - 0.5) for shift in (-1, 0, 1))
    assert at < min(before, after)


def test_limits():
    assert fraction(Game(2000, 1999, 1999, 2, 2)) == 1
    assert fraction(Game(2001, 1999, 1999, 2, 2)) is None
    with pytest.raises(InputError, match="1,000"):
        start_chances(Game(1001, 1, 1, 6, 6))


@pytest.mark.parametrize("work", [rounds, residue, fraction, losers, start_chances, fair_start])
def test_work_can_be_cancelled(work):
    with pytest.raises(Cancelled):
        work(Game(500, 1, 1, 6, 6), cancel)


@pytest.mark.parametrize("kind", [np.int32, np.int64])
def test_numpys_integers_do_not_overflow_the_exact_answers(kind):
    game = Game(100, 1, 1, 10, 10)
    result = solve_sugoroku(*np.array(game.plain(), kind))
    assert (result.fraction, result.residue) == (fraction(game), residue(game))


@pytest.mark.parametrize("goal", [4.5, "4", None])
def test_the_library_refuses_what_is_no_whole_number(goal):
    with pytest.raises(InputError, match="five whole numbers"):
        solve_sugoroku(goal, 1, 1, 2, 2)
