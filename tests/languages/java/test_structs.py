"""An object whose fields are assigned is a cell's value only if no other cell or variable can share it."""

import shutil

import pytest

from tests.tracing.recorded import shown, working, writes
from visualizer.languages.java.source import parsed
from visualizer.languages.java.structs import Structs
from visualizer.languages.running import record
from visualizer.solver.program.program import Program

BEST = """
public class Main {
    static class Best { int score; long ways = 1; }
    static long last(Best[] row) { return row[row.length - 1].ways; }
    public static void main(String[] given) {
        Best[] dp = new Best[3];
        for (int i = 0; i < dp.length; i++) dp[i] = new Best();
        for (int i = 1; i < 3; i++) {
            dp[i].score = dp[i - 1].score + 5;
            dp[i].ways += dp[i - 1].ways * 2;
        }
        if (dp[0] != null) dp[0].score++;
        // more
        System.out.println(last(dp));
    }
}
"""
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="no javac on the PATH")


@needs_java
def test_assigning_a_field_is_a_step_with_its_working():
    recording = record(Program(BEST, ""))
    table = recording.table(recording.main)
    assert (recording.answer, shown(table)) == ("7", [[1, 1], [5, 3], [10, 7]])
    assert shown(table, 4) == [[0, 1], [5, 1], [0, 1]]
    assert [working(write) for write in writes(table)[-3:]] == [
        "dp[2].score = dp[1].score + 5 = 5 + 5 = 10",
        "dp[2].ways = dp[2].ways + dp[1].ways * 2 = 1 + 3 * 2 = 7",
        "dp[0].score = dp[0].score + 1 = 0 + 1 = 1",
    ]
    assert table.write(len(table) - 2).reads == ((1,),)


@needs_java
def test_an_object_that_two_cells_share_is_shown_by_name():
    recording = record(Program(BEST.replace("// more", "dp[2] = dp[1]; dp[1].ways = 9;"), ""))
    first, second, third = shown(recording.table("dp"))
    assert (recording.answer, second) == ("9", third)
    assert first != second
    assert second.startswith("<Best ")


@pytest.mark.parametrize(
    "sharing",
    [
        "dp[1] = dp[0];",
        "Best one = dp[0];",
        "var one = dp[0];",
        "var other = dp;",
        "Best[] other = dp.clone();",
        "Object[] other = new Best[2];",
        "Object[] other = {null}; other[0] = new Best();",
        "dp[0] = dp[1] = new Best();",
        "java.util.Arrays.fill(dp, new Best());",
        "System.arraycopy(dp, 0, dp, 1, 2);",
        "for (var one : dp) one.ways = 0;",
        "Best[] other = {dp[0]};",
    ],
)
def test_each_way_to_share_an_object_rules_its_class_out(sharing):
    assert Structs(parsed(BEST)).bodies
    assert not Structs(parsed(BEST.replace("// more", sharing))).bodies
