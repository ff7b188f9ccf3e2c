from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.solver.sugoroku.oracle import Cancelled, after_each_face, cancel, games, modular, winning_chance
from visualizer.base.messages import InputError
from visualizer.solver.sugoroku.answer import fraction, residue, rounds
from visualizer.solver.sugoroku.arithmetic import ARITHMETICS
from visualizer.solver.sugoroku.game import SUGOROKU, Game
from visualizer.solver.sugoroku.states import GameState, state_table

each_method = pytest.mark.parametrize("method", SUGOROKU.methods)
each_arithmetic = pytest.mark.parametrize("arithmetic", ARITHMETICS)


def replay_forward(game):
    table = {(game.a, game.b, 0): Fraction(1)}
    yield None, table
    for state in product(range(1, game.n), range(1, game.n), (0, 1)):
        if state in table:
            landings = after_each_face(game, *state)
            for landing in landings:
                table[landing] = table.get(landing, 0) + table[state] / len(landings)
            yield state, table


def replay_backward(game):
    states = list(product(range(1, game.n + 1), range(1, game.n + 1), (0, 1)))
    table = {state: Fraction(state[0] == game.n) for state in states if game.n in state[:2]}
    yield None, table
    for state in reversed(states):
        if state not in table:
            landings = after_each_face(game, *state)
            table[state] = sum(table[landing] for landing in landings) / len(landings)
            yield state, table


REPLAYS = {"forward": replay_forward, "backward": replay_backward}


def assert_holds(found, exact, arithmetic):
    chance, value = found
    assert abs(chance - exact) <= 1e-12 * exact
    assert value == {"decimal": chance, "residue": modular(exact), "fraction": exact}[arithmetic]


@each_method
@each_arithmetic
@settings(max_examples=25)
@given(game=games(longest=7))
def test_every_frame_matches_a_plain_replay(game, method, arithmetic):
    trace = state_table(game, method, arithmetic)
    for number, (state, table) in enumerate(REPLAYS[method](game)):
        shown = {}
        for turn in (0, 1):
            (chances, values), filled = trace.values_at(number, layer=turn)
            shown |= {(r + 1, c + 1, turn): (chances[r, c], values[r, c]) for r, c in np.argwhere(filled)}
        assert shown.keys() == table.keys()
        for key, exact in table.items():
            assert_holds(shown[key], exact, arithmetic)
        if method == "forward":
            total = sum((chance for key, chance in table.items() if key[0] == game.n), Fraction(0))
            assert_holds(trace.total_at(number), total, arithmetic)
        else:
            assert (trace.total_at(number) is None) == ((game.a, game.b, 0) not in table)
        if state:
            step = trace.step(number)
            assert GameState.of(step.focus) == state
            assert {GameState.of(slot) for slot in step.reads + step.writes} == set(
                after_each_face(game, *state)
            )
            assert trace.step_of(step.focus) == number
    assert len(trace) == number
    assert_holds(trace.total_at(number), winning_chance(game), arithmetic)
    for i, j, turn in product(range(1, game.n + 1), range(1, game.n + 1), (0, 1)):
        exact, chance = table.get((i, j, turn), 0), trace.finished[turn, i - 1, j - 1]
        assert (chance == 0, chance == 1) == (exact == 0, exact == 1)


@each_method
@given(game=games(longest=30), data=st.data())
def test_a_window_is_that_part_of_the_whole(game, method, data):
    trace = state_table(game, method, "residue")
    number = data.draw(st.integers(0, len(trace)))
    part = st.builds(slice, st.integers(0, game.n), st.integers(0, game.n + 3), st.integers(1, 4))
    window = data.draw(part), data.draw(part)
    for turn in (0, 1):
        whole, seen = trace.values_at(number, layer=turn), trace.values_at(number, window, turn)
        assert np.array_equal(seen.filled, whole.filled[window])
        assert np.array_equal(seen.fields[1], whole.fields[1][window])


@given(games(longest=8))
def test_predecessors_mirror_successors(game):
    trace = state_table(game, "backward")
    slots = list(product((0, 1), range(game.n), range(game.n)))
    pushes = {(slot, to, faces) for slot in slots for to, faces in trace.successors(slot).items()}
    assert pushes == {(by, slot, faces) for slot in slots for by, faces in trace.predecessors(slot).items()}
    for slot, to, faces in pushes:
        assert after_each_face(game, *GameState.of(slot)).count(GameState.of(to)) == faces


@each_method
def test_large_tables_agree_with_the_fast_way(method):
    game = Game(400, 3, 1, 9, 40)
    trace = state_table(game, method, "residue")
    chance, value = trace.total_at(len(trace))
    assert value == residue(game)
    assert chance == pytest.approx(rounds(game).probability, rel=1e-9, abs=0)
    game = Game(40, 1, 2, 10, 7)
    trace = state_table(game, method, "fraction")
    assert trace.total_at(len(trace))[1] == fraction(game)


def test_a_state_whose_chance_underflows_is_still_a_step():
    trace = state_table(Game(300, 1, 1, 100, 1), "forward")
    only_ones = (0, 298, 298)  # a chance of 100 ** -298
    assert trace.step(trace.step_of(only_ones)).focus == only_ones
    assert trace.step_of((0, 297, 298)) is None


@each_method
def test_limits_and_cancelling(method):
    with pytest.raises(InputError, match="1,000"):
        state_table(Game(1001, 1, 1, 6, 6), method)
    with pytest.raises(InputError, match="N = 100"):
        state_table(Game(101, 1, 1, 6, 6), method, "fraction")
    with pytest.raises(Cancelled):
        state_table(Game(50, 1, 1, 6, 6), method, progress=cancel)
    with pytest.raises(IndexError):
        state_table(Game(2, 1, 1, 6, 6), method).step(0)
