"""A write's tree, printed, is the program's own expression, and knows its ties."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tracing.recorded import recorded, texts
from visualizer.base.formula import TableCell
from visualizer.teaching.program.working import givens, tied_with, winning_constant

SIGNS = ["+", "-", "*", "&", "|", "^", "<", "=="]
FORMS = ["-({})", "~({})", "not ({})", "({}) ** 2", "({}) % 5", "({}) // 3", "({}) << 1", "abs({})"]
EXPRESSIONS = st.recursive(
    st.sampled_from(["dp[0]", "dp[1]", "7"]),
    lambda inner: (
        st.builds("({}) {} ({})".format, inner, st.sampled_from(SIGNS), inner)
        | st.builds(str.format, st.sampled_from(FORMS), inner)
    ),
    max_leaves=5,
)


def last_write(*lines, start="-2, 3, 0"):
    recording = recorded(
        "\n".join([f"dp = [{start}]", "for i in range(2, 3):", *(f"  {one}" for one in lines)])
    )
    table = recording.table("dp")
    return table.write(len(table))


@given(EXPRESSIONS, st.sampled_from(SIGNS), EXPRESSIONS)
def test_a_temporary_is_put_in_with_just_the_brackets_that_it_needs(first, sign, second):
    write = last_write(f"t = dp[0] - ({first})", f"dp[i] = ({second}) {sign} t")
    _, *lines, result = texts(write)
    assert lines[0] == ast.unparse(ast.parse(f"({second}) {sign} (dp[0] - ({first}))"))
    assert [eval(line, {"dp": [-2, 3]}) for line in lines] == [eval(result)] * 2


@pytest.mark.parametrize(
    ("lines", "tied"),
    [
        (["dp[i] = max(dp[0] + 5, dp[1])"], {0, 1}),
        (["dp[i] = max(dp[0] + 6, dp[1])"], set()),
        (["dp[i] = min(-dp[0] * 3, 2 * dp[1], 9)"], {0, 1}),
        (["dp[i] = max(min(dp[0] + 5, 8), dp[1])"], {0, 1}),
        (["best = max(dp[0] + 5, 0)", "best = max(best, dp[1])", "dp[i] = best"], {0, 1}),
    ],
)
def test_options_that_come_to_as_much_tie(lines, tied):
    write = last_write(*lines)
    assert {cell.place[0] for cell in tied_with(TableCell("dp", write.chosen[0]), write.working)} == tied


@pytest.mark.parametrize(
    ("value", "constant"),
    [("max(1, dp[0])", "1"), ("max(-1, dp[0])", "-1"), ("max(1, dp[1])", None), ("max(i, dp[0])", None)],
)
def test_a_constant_wins_only_if_it_has_no_name(value, constant):
    assert winning_constant(last_write(f"dp[i] = {value}").working) == constant


def test_what_is_not_drawn_is_given():
    assert givens(last_write("w = 4", "dp[i] = dp[0] + dp[1] * w"), ["dp[1]"]) == "i = 2, dp[0] = -2, w = 4"


def test_a_formula_too_long_for_a_line_is_left_out():
    assert texts(last_write("dp[i] = " + " + ".join(["dp[1]"] * 60))) == ["dp[2]", "180"]
