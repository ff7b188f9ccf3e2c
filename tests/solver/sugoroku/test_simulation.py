import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.solver.sugoroku.oracle import Cancelled, after_each_face, cancel, games
from visualizer.base.messages import InputError
from visualizer.solver.sugoroku.answer import rounds
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.simulation import Estimate, play, simulate


@given(games(longest=30), st.integers(0, 99))
def test_a_game_follows_the_rules(game, seed):
    state = (game.a, game.b, 0)
    for roll in play(game, seed):
        assert max(state[:2]) < game.n
        assert roll.player == state[2]
        state = after_each_face(game, *state)[roll.face - 1]
        assert (roll.i, roll.j) == state[:2]
    assert game.n in state[:2]


def test_the_seed_decides_the_rolls():
    game = Game(100, 1, 1, 6, 6)
    assert play(game, 1) == play(game, 1) != play(game, 2)
    assert list(simulate(game, 99, 1)) == list(simulate(game, 99, 1)) != list(simulate(game, 99, 2))


@pytest.mark.parametrize(
    "numbers", [(4, 2, 3, 3, 2), (20, 1, 3, 6, 5), (900, 1, 9, 2, 2), (9, 1, 1, 1, 1), (9, 1, 2, 1, 1)]
)
def test_the_estimate_closes_in(numbers):
    game = Game(*numbers)
    *_, last = simulate(game, 20_000, seed=1)
    low, high = last.band
    assert last.games == 20_000
    assert abs(last.chance - rounds(game).probability) < high - low < 0.015


def test_wilsons_interval():
    assert Estimate(100, 50).band == pytest.approx((0.40383, 0.59617), abs=1e-5)
    assert Estimate(10, 0).band == (0, pytest.approx(0.27753, abs=1e-5))


def test_limit_and_cancelling():
    game = Game(20, 1, 3, 6, 5)
    with pytest.raises(InputError, match="1,000,000"):
        simulate(game, 1_000_001, 1)
    with pytest.raises(Cancelled):
        list(simulate(game, 100, 1, cancel))
