"""The rows about watching C++ and Java."""

import subprocess
import tempfile
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from tests.benchmarks.measuring import in_turns, ms, process, report, report_within
from tests.benchmarks.recording import LCS, peak_of_the_tree, run_to_a_frame, two_words, with_a_program
from visualizer.formats.reading import SavedDocument
from visualizer.languages.cache import sources
from visualizer.solver.program.program import Program

_BODY = """
        for (int i = 1; i <= m; i++)
            for (int j = 1; j <= n; j++)
                if ({same}) dp[i][j] = dp[i - 1][j - 1] + 1;
                else dp[i][j] = {max}(dp[i - 1][j], dp[i][j - 1]);
        return dp[m][n];
    }}
}}"""
CPP = """class Solution {
public:
    int longestCommonSubsequence(string a, string b) {
        int m = a.size(), n = b.size();
        vector<vector<int>> dp(m + 1, vector<int>(n + 1));"""
CPP += _BODY.format(same="a[i - 1] == b[j - 1]", max="max") + ";\n"
JAVA = """class Solution {
    public int longestCommonSubsequence(String a, String b) {
        int m = a.length(), n = b.length();
        int[][] dp = new int[m + 1][n + 1];"""
JAVA += _BODY.format(same="a.charAt(i - 1) == b.charAt(j - 1)", max="Math.max") + "\n"

_CALL = 'Solution().longestCommonSubsequence("gattaca", "tactaga")'
# A file, its text, and the commands that compile and run it.
PLAIN = {
    "C++": (
        "main.cpp",
        f"#include <bits/stdc++.h>\nusing namespace std;\n{CPP}int main() {{ cout << {_CALL}; }}",
        (["g++", "-std=gnu++2b", "main.cpp"], ["./a.out"]),
    ),
    "Java": (
        "Main.java",
        f"{JAVA}class Main {{ public static void main(String[] a) {{ System.out.print(new {_CALL}); }} }}",
        (["javac", "Main.java"], ["java", "Main"]),
    ),
}


def _plain_run(name, text, commands):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(text)
        for command in commands:
            subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)


def _run(window, program):
    window.workspace.document.replace(SavedDocument(program))
    run_to_a_frame(window)
    assert window.page.view.run.recording.main == "dp"


def _run_edited(window, program, edits):
    _run(window, replace(program, source=program.source.replace("Subsequence", f"Subsequence{next(edits)}")))


def compiled():
    window, cache = with_a_program(7), sources().parent
    for title, source in (("C++", CPP), ("Java", JAVA)):
        program, plain = Program(source, two_words(7)), partial(_plain_run, *PLAIN[title])
        first, baseline = in_turns(1, partial(_run, window, program), plain)
        report(f"{title}: the first Run ever, which fills the cache", ms(first), ms(baseline))
        edited = in_turns(5, partial(_run_edited, window, program, count()), plain)
        report_within(f"{title}: Run to the first frame, against a plain compile and run", *edited, 1.5)
        before = set(cache.iterdir())
        [again] = in_turns(5, partial(_run, window, replace(program, input=two_words(8))))
        built = len(set(cache.iterdir()) - before)
        report(f"{title}: Run with another input", ms(again), "", f"{built} builds", "none", not built)
    window.shut_down()


def million():
    with tempfile.TemporaryDirectory() as folder:
        given, commands = Path(folder, "input.txt"), []
        given.write_text(two_words(1000))
        for name, source in (("lcs.py", LCS), ("lcs.cpp", CPP), ("lcs.java", JAVA)):
            (program := Path(folder, name)).write_text(source)
            picture = "-o", Path(folder, "out.png"), "--step", 900_000
            commands.append(("-m", "visualizer", "trace", program, given, *picture))
        assert len({process(*command) for command in commands}) == 1
        python, *others = in_turns(5, *(partial(process, *command) for command in commands))
        for title, seconds, command in zip(("C++", "Java"), others, commands[1:], strict=True):
            report_within(
                f"{title}: a million writes to a PNG, once built, against Python", seconds, python, 1
            )
            peak = peak_of_the_tree(command)
            report(
                "Its peak memory, with its child's", f"{peak:.0f} MiB", target="under 500 MiB", met=peak < 500
            )
