"""Working out many writes at once gives what the general search gives for each."""

import json
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tracing.idioms import CHOICES, INPUTS, OTHERS, program
from tests.tracing.random_recurrences import random_recurrence
from tests.tracing.recorded import recorded, shown, writes
from visualizer.tracing.log import events
from visualizer.tracing.result import result_json
from visualizer.tracing.tables import chains, latest

IDIOMS = CHOICES | OTHERS
LARGE = ([3, 1, 4, 1, 2, 4, 3, 2] * 4, 150)


def tables_of(recording):
    written = [name for name in recording.tables if len(recording.table(name))]
    return {recording.table(name, unrolled) for name in written for unrolled in (True, False)}


def listed(lists):
    return [tuple(map(tuple, each.tolist())) for each in np.split(lists.places, np.cumsum(lists.counts)[:-1])]


def check_against_the_search(table):
    batch, searched = table.batch(range(1, len(table) + 1)), writes(table)
    assert list(map(tuple, batch.places.tolist())) == [write.place for write in searched]
    assert batch.values.tolist() == [write.value for write in searched]
    assert batch.lines.tolist() == [write.line for write in searched]
    for part in ("reads", "tests", "chosen"):
        assert listed(getattr(batch, part)) == [getattr(write, part) for write in searched], part
    links = table.batches.links()
    for number in np.flatnonzero(links.writers).tolist():
        first, *others = table.winners.of(number)
        assert links.writers[number] == table.writer(first)
        assert tuple(links.places[number]) == table.locate(first, number)
        assert links.forks[number] == bool(others)


@pytest.mark.parametrize("name", IDIOMS)
@settings(max_examples=8, derandomize=True, deadline=None)
@given(INPUTS)
def test_a_batch_is_what_the_search_finds(name, inputs):
    for table in tables_of(recorded(program(IDIOMS[name], inputs))):
        check_against_the_search(table)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 10**9))
def test_a_batch_is_what_the_search_finds_in_generated_programs(seed):
    for table in tables_of(recorded(random_recurrence(random.Random(seed)))):
        check_against_the_search(table)


@pytest.mark.parametrize("name", IDIOMS)
def test_the_ways_for_a_long_log_give_what_those_for_a_short_one_do(name, monkeypatch):
    def results():
        recording = recorded(program(IDIOMS[name], ([3, 1, 4, 1, 2, 4, 3, 2], 20)))
        table = recording.table(recording.main)
        known = table.batches.repeats.of(np.arange(1, len(table) + 1)).known.tolist()
        return known, shown(table, len(table) // 2), "".join(result_json(recording, None))

    whole = results()
    monkeypatch.setattr(events, "PIECE", 13)
    monkeypatch.setattr(latest, "FEWEST_LOOKED_UP", 1)
    assert results() == whole


NEVER_ASKED = """
memo = {{}}
def f(n):
    if n == 0: return 0
    if n in memo: return memo[n]
    {}
    memo[n] = best
    return best
print(f(5))
"""


@pytest.mark.parametrize(
    ("line", "part"), [("best = f(n - 1) + n", "reads"), ("best = 1 if f(n - 1) < 9 else 0", "tests")]
)
def test_a_memo_that_never_answers_still_has_its_arrows(line, part):
    table = recorded(NEVER_ASKED.format(line)).table("memo")
    check_against_the_search(table)
    assert getattr(table.batch(range(1, 6)), part).counts.tolist() == [0, 1, 1, 1, 1]


@pytest.mark.parametrize(
    "name",
    [
        *("if better", "a window", "in place", "swapped", "rebuilt", "two rows", "common subsequence"),
        *("a helper", "a cached generator", "a memo", "a memo in a list", "sums", "or", "appended"),
    ],
)
def test_the_usual_idioms_need_few_searches(name):
    recording = recorded(program(IDIOMS[name], LARGE))
    table = recording.table(recording.main)
    assert table.batches.repeats.of(np.arange(1, len(table) + 1)).known.mean() > 0.6


@pytest.mark.parametrize("name", IDIOMS)
def test_following_all_the_links_gives_the_same_branches(name, monkeypatch):
    recording = recorded(program(IDIOMS[name], ([3, 1, 4, 1, 2, 4, 3, 2], 20)))
    for table in tables_of(recording):
        found = []
        for searched_first in (10**9, 0):
            monkeypatch.setattr(chains, "SEARCHED_FIRST", searched_first)
            monkeypatch.setattr(chains, "LINKS_FOR_A_SEARCH", 10**9)
            found.append([branch.tolist() for branch in chains.branches(table.winners, table.batches)])
        assert found[0] == found[1]


@pytest.mark.parametrize("name", ["rebuilt", "pairs for keys", "a cached bitmask", "a memo in a list"])
def test_the_json_has_every_write_whatever_batch_it_is_in(name):
    recording = recorded(program(IDIOMS[name], LARGE))
    table, result = recording.table(recording.main), json.loads("".join(result_json(recording, None)))
    assert result["traceback"] == [table.keys(place) for place in table.traceback]
    assert result["writes"] == [
        {"cell": table.keys(write.place), "value": table.values.json(write.value), "line": write.line}
        | {part: list(map(table.keys, getattr(write, part))) for part in ("reads", "tests", "chosen")}
        for write in writes(table)
    ]
