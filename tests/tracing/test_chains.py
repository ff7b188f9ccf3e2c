"""The winning choices begin at the answer's cell, and go only through winners."""

from itertools import pairwise

import pytest
from hypothesis import given, settings

from tests.tracing.idioms import CHOICES, INPUTS, program
from tests.tracing.recorded import main_table, recorded
from visualizer.tracing.log.events import PIECE
from visualizer.tracing.tables import chains


def held(table, place):
    value = table.state(len(table), place).values
    assert value >= 0, f"{place} has no value"
    return table.values.text(int(value))


def lit(table):
    return {tuple(place) for branch in table.branches for place in branch.tolist()}


def leads_to(table, place, earlier):
    """By winning a write there, or by being the same cell in an earlier pass, with the same value."""
    same_cell = table.unrolled and earlier[1:] == place[1:] and earlier < place
    if same_cell and held(table, earlier) == held(table, place):
        return True
    return any(earlier in table.write(number).chosen for number in table.history(place))


@pytest.mark.parametrize("name", CHOICES)
@settings(max_examples=15, derandomize=True, deadline=None)
@given(INPUTS)
def test_the_chain_goes_from_the_answer_through_winners(name, inputs):
    recording = recorded(program(CHOICES[name], inputs))
    table = recording.table(next(each for each in recording.tables if each not in ("a", "b", "near")))
    if name.startswith("unreachable") and recording.answer == "-1":
        assert table.traceback is None
        return
    start, end = table.traceback[0], table.traceback[-1]
    assert (held(table, start), start) == (recording.answer, table.answer_place)
    for branch in table.branches:
        places = list(map(tuple, branch.tolist()))
        assert all(held(table, place) for place in places)
        assert all(leads_to(table, *pair) for pair in pairwise(places)), places
    if table.unrolled and not table.history(end) and end[0]:  # It does not stop at a value that was copied.
        assert not any(
            table.history((number, *end[1:])) and held(table, (number, *end[1:])) == held(table, end)
            for number in range(end[0])
        )


def test_the_chain_does_not_follow_how_an_input_was_built():
    table = main_table("""
        word = ""
        for i in range(30):
            word += "ab"[i % 3 == 0]
        dp = [0] * 31
        for i in range(30):
            dp[i + 1] = max(dp[i] + len(word[i]), 0)
        print(dp[30])
    """)
    grid = table.grid
    assert table.traceback == [(i,) for i in range(30, -1, -1)]
    lines = {grid.log.at(time).line for time in range(grid.first_touched, len(grid.log))}
    assert 6 in lines and 3 not in lines


def test_the_chain_reaches_a_cell_that_was_unpacked_before_any_other_use():
    table = main_table("""
        dp = [5, 1, 0, 0]
        a, b, _, _ = dp
        dp[2] = max(a, b) + 1
        dp[3] = max(dp[2], dp[1]) + 1
        print(dp[3])
    """)
    assert table.traceback == [(3,), (2,), (0,)]


def test_both_halves_of_each_split_are_lit():
    table = main_table(program(CHOICES["intervals"], ([2, 3, 3, 2], 0)))
    assert lit(table) == {(0, 3), (0, 1), (2, 3), (0, 0), (1, 1), (2, 2), (3, 3)}
    assert table.traceback == [(0, 3), (0, 1), (0, 0)]


@settings(max_examples=15, derandomize=True, deadline=None)
@given(INPUTS)
def test_the_lit_intervals_add_up_to_the_answer(inputs):
    recording = recorded(program(CHOICES["intervals"], inputs))
    merged = [sum(inputs[0][i : j + 1]) for i, j in lit(recording.table("dp")) if i < j]
    assert (sum(merged), len(merged)) == (int(recording.answer), len(inputs[0]) - 1)


def test_the_branches_are_bounded_and_the_traceback_is_not(monkeypatch):
    monkeypatch.setattr(chains, "MOST_BRANCHED", 3)
    table = recorded(program(CHOICES["intervals"], ([1] * 16, 0))).table("dp")
    assert len(table.traceback) == 5
    assert len(lit(table)) == 5 + 3


def test_a_tie_goes_to_a_cell_that_was_worked_out():
    table = main_table(program(CHOICES["ties with unwritten cells"], ([1, 1, 1], 0)))
    assert table.traceback == [(2,), (1,)]


def test_the_greatest_value_is_not_looked_for_in_a_cell_that_has_lost_it():
    table = main_table(
        """
        dp = {0: 0}
        for key, gain in ((1, 5), (2, 0), (2, -3)):
            dp[key] = max(dp[key - 1] + gain, 0)
        print(max(dp.values()))
    """,
        unrolled=False,
    )
    assert table.traceback == [(1,), (0,)]


def test_the_greatest_key_is_no_cell():
    table = main_table("""
        dp = {0: 0}
        for key in (1, 2, 3):
            dp[key] = max(dp[key - 1] + 3, 0)
        print(max(dp))
    """)
    assert table.traceback is None


@pytest.mark.parametrize(("steps", "chain"), [([2], [(6,), (3,), (0,)]), ([3], None)])
def test_only_a_yes_has_winning_choices(steps, chain):
    table = main_table(f"""
        dp = [True] + [False] * 6
        for i in range(1, 7):
            dp[i] = any(dp[i - c - 1] for c in {steps} if c < i)
        print("Yes" if dp[6] else "No")
    """)
    assert (table.traceback, table.answer_place) == (chain, (6,))


def test_a_chain_runs_on_across_the_pieces_that_a_long_log_is_worked_in():
    size = PIECE + 1000
    source = f"""\
dp = [0] * {size}
for i in range(2, {size}):
    dp[i] = max(dp[i - 1], dp[i - 2] + i % 3 * 7 + i)
print(dp[-1])
"""
    dp, came_from = [0] * size, {}
    for i in range(2, size):
        taken = dp[i - 2] + i % 3 * 7 + i
        dp[i], came_from[i] = (taken, i - 2) if taken > dp[i - 1] else (dp[i - 1], i - 1)
    chain = [size - 1]
    while chain[-1] in came_from:
        chain.append(came_from[chain[-1]])
    assert recorded(source).table("dp").branches[0].ravel().tolist() == chain
