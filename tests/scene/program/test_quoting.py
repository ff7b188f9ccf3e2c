"""Which of the user's lines a step marks, and how it quotes it."""

import pytest

from visualizer.base.messages import say
from visualizer.export.program.heading import what_runs
from visualizer.languages.running import record
from visualizer.scene.playing import Playing
from visualizer.scene.program.views import viewed_show
from visualizer.solver.program.program import Program
from visualizer.teaching.program.source import SourceLines

WAYS = """from functools import cache
{decorator}
def ways(i):
    if i <= 1:
        return 1
    return ways(i-1) + ways(i-2)
print(ways(3))
"""
WALK = "def walk(i):\n    if i:\n        walk(i - 1)\n    print(i)\nwalk(2)\n"


def steps_of(source, **playing):
    show = viewed_show(record(Program(source, "")), Playing("trace", **playing), source=source)
    scenes = [(show.line_at(step), show.scene(step).explanation) for step in range(1, show.steps + 1)]
    return [(say(one.title), line, say(one.sentence)) for line, one in scenes]


@pytest.mark.parametrize(("decorator", "memo"), [("", True), ("@cache", False)])
def test_a_return_marks_the_line_that_returned(decorator, memo):
    returns = [one for one in steps_of(WAYS.format(decorator=decorator), memo=memo) if "Return" in one[0]]
    assert [line for _, line, _ in returns] == [5, 5, 6, 5, 6]
    assert returns[3][2].endswith("Line 5: return 1")


@pytest.mark.parametrize(("source", "line"), [(WAYS.format(decorator="@cache"), 6), (WALK, 3)])
def test_with_no_return_to_mark_the_line_is_said_to_be_the_callers(source, line):
    assert any(at == line and f"Back in the caller, line {line}" in said for _, at, said in steps_of(source))


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ("x = max(1,  # one\n        2)\ny = 3", 1, "x = max(1, 2)"),
        ("x = max(\n  1,\n\n  2\n)", 2, "x = max(1, 2)"),
        ("x = 1 + \\\n  2", 1, "x = 1 + 2"),
        ("```python\nif (1 and\n  2):\n  pass\n```", 2, "if (1 and 2):"),
        ("x = (1,\ny", 1, "x = (1,"),
    ],
)
def test_a_statement_is_quoted_whole(text, line, code):
    assert say(SourceLines(text).quoted(line)) == f"Line {line}: {code}"


def test_a_program_without_words_is_stated_by_its_call_and_its_table():
    source = "def f(n):\n  dp = [1] * n\n  for i in range(1, n):\n    dp[i] = 2 * dp[i-1]\n  return dp[-1]"
    recording = record(program := Program(source, "n = 4"))
    said = say(what_runs(program, recording, recording.table("dp")))
    assert said == "Find what f(n = 4) returns. On the way it fills the table dp, of size 4."
