"""The variables that a loop carries along, as a table."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.languages.test_compiled import needs_cpp, needs_java
from tests.tracing.recorded import last_write, main_table, recorded, shown, working, writes
from visualizer.formats.page import Example
from visualizer.formats.program.source import program_in
from visualizer.languages.running import record
from visualizer.tracing.result import result_json

ROBBER = """
prev, cur = 0, 0
for x in [2, 7, 9, 3]:
    prev, cur = cur, max(cur, prev + x)
print(cur)
"""
NAMES = ("a", "b", "c")


def columns(table):
    return list(table.dimensions[1].keys)


def test_each_turn_is_a_row_with_arrows_from_the_row_before():
    table = main_table(ROBBER)
    assert (table.name, columns(table)) == ("variables", ["prev", "cur"])
    assert shown(table) == [[0, 0], [0, 2], [2, 7], [7, 11], [11, 11]]
    write = last_write(table, 3, 1)
    assert (sorted(write.reads), list(write.chosen)) == ([(2, 0), (2, 1)], [(2, 0)])
    assert working(write).endswith("max(cur, prev + x) = max(7, 2 + 9) = 11")


def test_json_names_a_cell_by_its_pass_and_variable():
    result = json.loads("".join(result_json(recorded(ROBBER), None)))
    assert (result["table"], result["unrolled"]) == ("variables", True)
    assert sorted(result["traceback"]) == [[0, "prev"], [1, "cur"], [2, "prev"], [3, "cur"], [4, "cur"]]


def test_temporaries_counters_and_copies_of_the_input_are_left_out():
    table = main_table("""
        items, i, last, a, b = [3, 1, 4], 0, 0, 0, 1
        while i < len(items):
            c = a + b + items[i] - last
            a = b
            b = c
            last = items[i]
            i += 1
        print(b)
    """)
    assert columns(table) == ["a", "b"]


def test_a_real_table_stays_the_main_one():
    recording = recorded("""
        dp, best = [1] * 4, 0
        for i in range(1, 4):
            dp[i] = dp[i - 1] * 2
            best = max(best, dp[i])
        print(best)
    """)
    assert recording.tables == ["dp"]


def test_a_table_that_the_input_never_filled_stays_the_main_one():
    recording = recorded("""
        dp, best = [0] * 3, 0
        for i in range(1, 3):
            if "abc"[i] == "a":
                dp[i] = dp[i - 1] + 1
                best = max(best, dp[i])
        print(best)
    """)
    assert (recording.main, recording.warnings) == ("dp", [])


def test_an_index_is_state_if_the_answer_has_no_other():
    table = main_table("""
        at = 0
        for _ in range(2):
            at += 2
            if "ab cde"[at] == " ":
                at += 1
        print(at)
    """)
    assert shown(table) == [[0], [3], [5]]


def test_an_outer_loop_adds_what_it_gathers():
    table = main_table("""
        total = 0
        for group in [(1, 5), (4, 2)]:
            both = most = 0
            for x in group:
                both += x
                most = max(most, x)
            total += both - most
        print(total)
    """)
    assert dict(zip(columns(table), shown(table)[-1], strict=True)) == {"total": 3, "both": 6, "most": 4}


def test_a_long_traceback_goes_from_winner_to_winner():
    table = main_table(ROBBER.replace("[2, 7, 9, 3]", "[i * 7 % 11 for i in range(600)]"))
    chain = [tuple(place) for place in table.branches[0].tolist()]
    assert (chain[0], chain[-1][0]) == ((600, 1), 0)
    assert all(last_write(table, *place).chosen == (source,) for place, source in pairwise(chain))


operands = st.sampled_from([*NAMES, "x", "1"])
formulas = st.builds(
    str.format,
    st.sampled_from(["{} + {}", "max({}, {} - x)", "min({} + 2, {})", "{} if x > 1 else {}", "{} - {}"]),
    operands,
    operands,
)
assignments = st.one_of(
    st.builds("{} {} {}".format, st.sampled_from(NAMES), st.sampled_from(["=", "+="]), formulas),
    st.builds("{0[0]}, {0[1]} = {1}, {2}".format, st.permutations(NAMES), formulas, formulas),
    st.builds("{0[0]} = {0[1]} = {1}".format, st.permutations(NAMES), formulas),
    st.builds(
        "old = {0[0]}; {0[0]} = {1}; {0[1]} = max(old, {0[1]})".format, st.permutations(NAMES), formulas
    ),
    st.builds("spare = ({} := {}) + 1".format, st.sampled_from(NAMES), formulas),
)
statements = st.one_of(
    assignments,
    st.builds("if {} > {}: {}".format, operands, operands, assignments | st.just("continue")),
    st.builds("for _ in range(x): {}".format, assignments),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(statements, min_size=1, max_size=4), st.lists(st.integers(0, 3), min_size=1, max_size=9))
def test_every_cell_is_what_the_plain_run_held(body, items):
    def source(*watching):
        turn = [*watching, "a += b - c + x", *body]
        lines = ["a, b, c = 1, 2, 3", f"for x in {items}:", *(f"    {line}" for line in turn)]
        return "\n".join([*lines, *watching, "print(a, b, c)"])

    held = []
    exec(source("held.append(dict(a=a, b=b, c=c))"), {"held": held, "print": lambda *_: None})
    recording = recorded(source())
    assert recording.warnings == []
    table = recording.table("variables")
    assert "a" in columns(table)
    assert shown(table) == [[row[name] for name in columns(table)] for row in held]
    listed = json.loads("".join(result_json(recording, "variables")))["writes"]
    for write, exported in zip(writes(table), listed, strict=True):
        assert all(read[0] in (write.place[0], write.place[0] - 1) for read in write.reads)
        assert exported["reads"] == [table.keys(place) for place in write.reads]
        assert exported["chosen"] == [table.keys(place) for place in write.chosen]


STOCK = """class Solution {
    %s maxProfit(%s prices) {
        int hold = -prices[0], sold = 0, next;
        for (int price : prices) {
            next = %s(sold, hold + price);
            if (sold - price > hold) hold = sold - price;
            sold = next;
        }
        return sold;
    }
}"""


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        pytest.param(".cpp", STOCK % ("public: int", "vector<int>&", "max") + ";", marks=needs_cpp, id="cpp"),
        pytest.param(".java", STOCK % ("public int", "int[]", "Math.max"), marks=needs_java, id="java"),
    ],
)
def test_compiled_languages_give_the_same_table(suffix, source):
    recording = record(program_in(source, suffix).with_cases([Example("prices = [7, 1, 5, 3, 6]")]))
    assert (recording.answer, recording.main, recording.warnings) == ("7", "variables", [])
    table = recording.table("variables")
    assert columns(table) == ["hold", "sold"]
    assert shown(table) == [[-7, 0], [-7, 0], [-1, 0], [-1, 4], [1, 4], [1, 7]]
    assert list(last_write(table, 5, 1).chosen) == [(4, 0)]
