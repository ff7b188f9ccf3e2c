import json
import subprocess
import sys
from pathlib import Path

import pytest

from visualizer.cli import main

RIGHT = "def paths(m, n):\n    return comb(m + n - 2, m - 1)\n"
NO_CLAMP = """\
class Solution:
    def calculateMinimumHP(self, dungeon):
        m, n = len(dungeon), len(dungeon[0])
        dp = [[inf] * (n + 1) for _ in range(m + 1)]
        dp[m][n - 1] = dp[m - 1][n] = 1
        for i in reversed(range(m)):
            for j in reversed(range(n)):
                dp[i][j] = min(dp[i + 1][j], dp[i][j + 1]) - dungeon[i][j]
        return dp[0][0]
"""


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def checked(source, flags="", problem="unique-paths", name="a.py"):
        Path(name).write_text(source)
        return main(["check", problem, name, *flags.split()]), *capsys.readouterr()

    return checked


def test_a_right_program_passes(check):
    status, out, err = check(RIGHT, "--json")
    fields = json.loads(out)
    assert (status, err, fields.pop("verdict")) == (0, "", "passed")
    cases = fields.pop("cases")
    assert cases > 20
    sources = {"against": "solver", "rules": [], "unread_rules": []}
    assert fields == dict.fromkeys(["input", "expected", "got", "cell", "diagnosis"]) | sources
    report = check(RIGHT)[1]
    assert report.startswith(f"Passed {cases:,} inputs") and "no proof" in report


def test_a_wrong_program_gets_a_small_input_and_its_cell(check):
    status, out, _ = check(NO_CLAMP, "--json --seed 3", "dungeon")
    fields = json.loads(out)
    [[value]] = fields["input"]
    assert (status, fields["verdict"], fields["cell"]) == (1, "wrong", [0, 0])
    assert (fields["expected"], fields["got"]) == ("1", str(1 - value))
    report = check(NO_CLAMP, "--seed 3", "dungeon")[1]
    assert f"[[{value}]]\n\nExpected: 1\nGot: {1 - value}\n{fields['diagnosis']}" in report


@pytest.mark.parametrize(
    ("body", "verdict", "cause"),
    [("1 / 0", "crashed", "ZeroDivisionError"), ("while True: pass", "slow", "after 0.3 s")],
)
def test_no_answer_comes_with_its_line(check, body, verdict, cause):
    status, out, _ = check(f"def paths(m, n):\n    {body}", "--json --time-limit 0.3")
    fields = json.loads(out)
    assert (status, fields["verdict"], fields["got"]) == (1, verdict, None)
    assert fields["diagnosis"].startswith("Line 2") and cause in fields["diagnosis"]


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ("\ndef f(m, n)", "a.py", "Line 2"),
        ("", "a.py", "empty"),
        (RIGHT, "a.rs", ".py, .cpp or .java"),
        ("def f(a, b, c, d): pass", "a.py", "takes (a, b, c, d)"),
        (RIGHT + "def other(m, n): pass", "a.py", "--function"),
    ],
)
def test_what_cannot_be_run_is_refused(check, source, name, cause):
    status, out, err = check(source, "--json", name=name)
    assert (status, out) == (2, "") and cause in err


def test_extra_output_fails_with_its_line(check):
    source = "import math\nm, n = map(int, input().split())\nprint('Ways:', math.comb(m + n - 2, m - 1))"
    status, out, _ = check(source, "--json")
    fields = json.loads(out)
    assert (status, fields["verdict"], fields["got"]) == (1, "extra-output", fields["expected"])
    assert fields["diagnosis"].startswith("Line 3: It prints “Ways:”")
    assert check(source)[1].startswith("Every answer is right, but there is extra output")


def test_what_a_wrong_function_printed_is_shown(check):
    assert check("def paths(m, n):\n    print('at', m, n)\n    return 0")[2].endswith("printed:\nat 1 1\n")


def test_the_function_can_be_named(check):
    source = RIGHT + "def other(m, n): return 0"
    assert [check(source, f"--function {name}")[0] for name in ("paths", "other")] == [0, 1]


def test_it_loads_no_qt(tmp_path):
    (path := tmp_path / "a.py").write_text(NO_CLAMP)
    code = "import sys, visualizer.cli as c; print(c.main(sys.argv[1:]), 'PySide6' in sys.modules)"
    ran = subprocess.run(
        [sys.executable, "-c", code, "check", "dungeon", path], capture_output=True, text=True
    )
    assert ran.stdout.endswith("1 False\n")
