"""Recursions: their tables and their calls."""

import pytest

from tests.tracing.recorded import last_write, main_table, recorded, shown, working
from visualizer.languages.running import record
from visualizer.solver.program.program import Program

STAIRS = {
    "cache": """
        from functools import cache
        @cache
        def go(n):
            return 1 if n < 2 else go(n - 1) + go(n - 2)
        print(go(4))
    """,
    "cached afterwards, with keywords": """
        import functools
        def go(n):
            return 1 if n < 2 else go(n=n - 1) + go(n=n - 2)
        go = functools.lru_cache(None)(go)
        print(go(n=4))
    """,
    "a result that is stored and returned": """
        memo = [0] * 5
        def go(n):
            if memo[n]:
                return memo[n]
            result = 1 if n < 2 else go(n - 1) + go(n - 2)
            memo[n] = result
            return result
        print(go(4))
    """,
    "self.memo": """
        class Stairs:
            def __init__(self):
                self.memo = {}
            def go(self, n):
                if n not in self.memo:
                    self.memo[n] = 1 if n < 2 else self.go(n - 1) + self.go(n - 2)
                return self.memo[n]
        print(Stairs().go(4))
    """,
    "a memo that is passed along": """
        def go(n, memo):
            if n in memo:
                return memo[n]
            memo[n] = result = 1 if n < 2 else go(n - 1, memo) + go(n - 2, memo)
            return result
        print(go(4, {}))
    """,
    "a home-made decorator": """
        def remembered(function):
            memo = {}
            def go(n):
                if n not in memo:
                    memo[n] = function(n)
                return memo[n]
            return go
        @remembered
        def climb(n):
            return 1 if n < 2 else climb(n - 1) + climb(n - 2)
        print(climb(4))
    """,
}


@pytest.mark.parametrize("source", STAIRS.values(), ids=STAIRS)
def test_every_kind_of_memo_gives_one_table_and_one_tree(source):
    table = main_table(source)
    assert table.name == ("memo" if "memo" in source else "go")
    assert (shown(table), table.dimensions[0].name, table.answer_place) == ([1, 1, 2, 3, 5], "n", (4,))
    assert (last_write(table, 4).reads, last_write(table, 4).tests) == (((3,), (2,)), ())
    assert set(table.readers((2,))) == {(3,), (4,)}
    calls = table.calls
    assert [calls.arguments(call) for call in range(7)] == list("4321012")
    assert [calls.place(call) for call in range(7)] == [(n,) for n in (4, 3, 2, 1, 0, 1, 2)]
    assert calls.parents.tolist() == [-1, 0, 1, 2, 2, 1, 0]
    assert calls.hits.tolist() == [False] * 5 + [True] * 2
    assert calls.first.tolist() == [0, 1, 2, 3, 4, 3, 2]
    assert (calls.opened.tolist(), calls.closed.tolist()) == (
        [1, 2, 3, 4, 6, 9, 11],
        [12, 10, 8, 5, 7, 9, 11],
    )
    assert [table.values.json(result) for result in calls.results] == [5, 3, 2, 1, 1, 1, 2]
    assert [calls.writes_by(time) for time in range(13)] == [0, 0, 0, 0, 0, 1, 1, 2, 3, 3, 4, 4, 5]


def test_a_cached_method_is_keyed_without_self_and_with_its_defaults():
    table = main_table("""
        from functools import cache
        class Walk:
            @cache
            def go(self, i, tired=False):
                if i == 0:
                    return 0
                return max(self.go(i - 1), 0 if tired else self.go(i - 1, True) + i)
        print(Walk().go(3))
    """)
    write = table.write(len(table))
    assert working(write) == "go(3, False) = max(go(2, False), go(2, True) + i) = max(2, 1 + 3) = 4"
    assert [table.keys(place) for place in table.traceback[:2]] == [[3, False], [2, True]]


def test_plain_recursion_has_calls_but_no_table():
    recording = recorded("""
        def go(n):
            if n < 2:
                return 1
            return go(n - 1) + go(n - 2)
        print(go(4))
    """)
    calls = recording.calls
    assert (recording.main, calls.function, len(calls.parents), len(set(calls.first))) == (None, "go", 9, 5)
    assert (calls.hits.any(), calls.place(0), calls.line(0), calls.line(1)) == (False, None, 5, 4)
    assert recording.values.text(calls.results[0]) == "5"


def test_a_call_that_never_returns_closes_past_the_end():
    program = Program("def go(n):\n    return go(n - 1) if n else exit()\nprint(go(2))")
    calls = record(program).calls
    assert calls.parents.tolist() == [-1, 0, 1]
    assert calls.closed.tolist() == [4, 4, 4]


def test_fifty_thousand_calls_deep():
    source = "@cache\ndef go(n):\n    return max(go(n - 1) + 1, 0) if n else 0\nprint(go(50_000))"
    recording = record(Program(source))
    table = recording.table("go")
    assert (recording.answer, len(table), recording.calls.parents[-1]) == ("50000", 50_001, 49_999)
    assert table.write(50_001).reads == ((49_999,),)
