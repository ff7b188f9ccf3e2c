"""What is drawn and said for C++ and Java, from real runs."""

import json
import shutil

import pytest

from tests.thumbnails import outline, path_of
from tests.tracing.recorded import shown, working
from visualizer.base.messages import say
from visualizer.languages.running import record
from visualizer.scene.model import Role
from visualizer.scene.playing import Playing
from visualizer.scene.program.show import program_show
from visualizer.solver.program.program import Program
from visualizer.solver.trace import EVERYTHING
from visualizer.teaching.program.gallery import entry_named

needs_cpp = pytest.mark.skipif(not (shutil.which("g++") or shutil.which("clang++")), reason="no compiler")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="no JDK")
POWERS = """\
class Solution {
    public int power(int n, int wanted) {
        int[] dp = new int[n + 1];
        dp[0] = 1;
        for (int i = 1; i <= n; i++) {
            int larger = dp[i - 1] * 1000;
            dp[i] = larger + 1;
        }
        return dp[wanted];
    }
}
"""


def played(source, given="", **playing):
    recording = record(Program(source, given))
    return recording, program_show(recording, Playing("trace", **playing), source=source)


def marked(scene, role, panel=-1):
    return [mark.cell for mark in scene.panels[panel].marks if mark.role is role]


def warned(recording):
    return [(one.kind, one.line, say(one.message)) for one in recording.warnings]


@needs_java
def test_the_gallerys_dungeon():
    entry = entry_named("dungeon/memo")
    recording, show = played(entry.program.source, entry.program.input)
    table = recording.table("memo")
    assert (recording.main, recording.answer, recording.warnings) == ("memo", "9", [])
    assert shown(table) == [[9, 7, 2], [9, 14, 5], [1, 10, 4]]
    assert working(table.write(len(table))).endswith("= Math.max(1, Math.min(9, 7) - (-2)) = 9")
    assert table.traceback == [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]
    assert show.scene(1).panels[-1].texts(EVERYTHING) == [["−1"] * 3] * 3
    assert json.loads(path_of("dungeon").read_bytes()) == outline(entry, recording)


@needs_cpp
def test_the_gallerys_sugoroku():
    entry = entry_named("sugoroku/table")
    recording, show = played(entry.program.source, "5 1 2 2 3", arithmetic="fraction")
    last = show.scene(show.steps)
    assert (int(recording.answer) * 72 % 998244353, recording.warnings) == (17, [])
    assert [(panel.title, panel.shape) for panel in last.panels] == [
        ("dp[i][j][0]", (5, 4)),
        ("dp[i][j][1]", (5, 4)),
    ]
    assert last.panels[1].texts(EVERYTHING)[-1] == ["0", "1/12", "11/72", "0"]
    assert "of 105 × 105 × 2" in say(last.panels[0].caption) and "17/72" in say(last.headline.meaning)
    assert json.loads(path_of("sugoroku").read_bytes()) == outline(entry, record(entry.program))


@needs_java
def test_an_overflow_is_marked_and_warned_of_only_if_the_answer_has_it():
    recording, show = played(POWERS, "n = 4, wanted = 4")
    said = "1001001001 * 1000 does not fit in 32 bits, and wraps round to 273621032."
    assert warned(recording) == [("overflow", 6, said)]
    assert [marked(show.scene(step), Role.OVERFLOW) for step in (4, 5)] == [[], [(0, 4)]]
    assert say(show.scene(5).explanation.sentence).count(said) == 1 + (show.steps == 5)
    recording, show = played(POWERS, "n = 4, wanted = 3")
    assert warned(recording) == [] and marked(show.scene(5), Role.OVERFLOW) == [(0, 4)]


@needs_java
def test_a_hash_that_is_only_compared_is_no_fault():
    recording, _ = played(POWERS.replace("dp[wanted]", "dp[wanted] == dp[2] ? 1 : 0"), "n = 9, wanted = 8")
    assert warned(recording) == []


@needs_cpp
def test_a_cell_that_nothing_wrote():
    source = """int climb(int n) {
        int dp[6];
        dp[1] = 1;
        for (int i = 2; i <= n; i++) dp[i] = dp[i - 1] | dp[i - 2];
        return dp[n];
    }"""
    recording, show = played(source, "n = 4")
    assert [one[:2] for one in warned(recording)] == [("never-written", 4)]
    assert show.scene(1).panels[-1].texts(EVERYTHING) == [["", "1", "", "", "", ""]]
    assert [marked(show.scene(step), Role.UNSET) for step in (1, 2, 4)] == [[], [(0, 0)], [(0, 0)]]


@needs_cpp
def test_an_oversized_array_is_cropped_and_its_filling_is_one_step():
    source = """int dp[1005];
    int fewest(int n) {
        for (int i = 0; i < 1005; i++) dp[i] = INT_MAX;
        dp[0] = 0;
        for (int i = 2; i <= n; i++)
            if (dp[i - 2] != INT_MAX) dp[i] = dp[i - 2] + 1;
        return dp[n];
    }"""
    recording, show = played(source, "n = 4")
    panel = show.scene(show.fill_steps).panels[-1]
    assert (show.fill_steps, recording.warnings) == (4, [])
    assert panel.texts(EVERYTHING) == [["0", "∞", "1", "∞", "2"]]
    assert "of 1,005" in say(panel.caption) and "∞ is INT_MAX." in say(panel.caption)


@needs_cpp
def test_an_index_out_of_range_gives_its_axis_and_bounds():
    source = """int dp[100][100];
    int ways(int n) {
        dp[0][0] = 1;
        for (int i = 1; i < n; i++)
            for (int j = 0; j < n; j++) dp[i][j] = dp[i - 1][j - 1] + 1;
        return dp[n - 1][n - 1];
    }"""
    recording, show = played(source, "n = 3")
    said = "Index -1 is out of range: axis 2 of dp runs from 0 to 99."
    assert (recording.error.line, say(recording.error.message)) == (5, said)
    assert marked(show.scene(show.steps), Role.WRONG) == [(0, -1)]


@needs_cpp
def test_a_contest_knapsack_shows_its_input_from_the_start():
    source = """#include <algorithm>
    #include <iostream>
    int dp[110][1010], w[110], v[110];
    int main() {
        int n, room;
        std::cin >> n >> room;
        for (int i = 0; i < n; i++) std::cin >> w[i] >> v[i];
        for (int i = 0; i < n; i++)
            for (int j = 0; j <= room; j++) {
                dp[i + 1][j] = std::max(dp[i + 1][j], dp[i][j]);
                if (j >= w[i]) dp[i + 1][j] = std::max(dp[i + 1][j], dp[i][j - w[i]] + v[i]);
            }
        std::cout << dp[n][room];
    }"""
    _, show = played(source, "3 8  3 30  4 50  5 60")
    worths, table = show.scene(0).panels
    assert worths.texts(EVERYTHING) == [["30", "50", "60"]]
    assert [table.rows.beside[0].text(row) for row in range(4)] == ["", "3", "4", "5"]
    assert "It is a tie, so the cell keeps its value." in say(show.scene(1).explanation.sentence)
