"""Script or function, which function, and with what arguments."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from visualizer.base.messages import InputError, say
from visualizer.languages.python.task import task_of
from visualizer.languages.source import SeveralEntries
from visualizer.solver.program.program import Program

PAIR = "def f(a, b): pass"
TWO = "class Solution:\n def a(self, n): pass\n def b(self, n): pass"


def call(source, text="", function=None):
    return task_of(Program(source, text, function))[0]["call"]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("def f(n): pass\nf(int(input()))", "1"),
        ("def main(): input()\nif __name__ == '__main__': main()", "1"),
        ("import sys\nread = sys.stdin.buffer.read\ndef f(n): pass\nf(read())", "1"),
        ("from sys import stdin as s\ndef f(n): pass\nf(s.read())", "1"),
        ("line = lambda: input()\ndef f(n): line()\nf(1)", "1"),
        ("def f(n): pass\nf(*open(0))", "1"),
        ("def main(): input()\nthreading.Thread(target=main).start()", "1"),
        ("class A:\n def __init__(self): self.n = input()\n def f(self, n): pass\nA()", "1"),
        ("class A(Thread):\n def run(self): input()\nA().start()", "1"),
        ("def f(input): pass\nf(input())", "1"),
        ("def f(n): pass\nprint(f(3))", ""),
        ("def f(n): pass\nx = f(3)", " \n"),
        ("dp = [1, 2]", ""),
    ],
)
def test_scripts(source, text):
    assert call(source, text) is None


@pytest.mark.parametrize(
    ("source", "entry"),
    [
        ("def f(n): return f(n - 1)\nprint(f(3))", "f"),
        ("input = sys.stdin.readline\ndef f(n): pass", "f"),
        ("def f(input): return input\nprint(f(1))", "f"),
        ("def g(n): pass\ndef f(n): return g(n)", "f"),
        ("def memo(g): pass\n@memo\ndef f(n): pass", "f"),
        ("def f(n): pass\ndef main(): print(f(3))\nmain()", "f"),
        ("def f(n): pass\ndef _spare(n): pass", "f"),
        ("class Solution:\n def g(self, n): pass\n def f(self, n):\n  f = [0]\n  return self.g(f)", "f"),
        ("class Solution:\n def get(self, n): return {}.get(n)\n def f(self, n): self.get(n)", "f"),
        ("class Solution:\n def count(self, n): self.g(n)\n def g(self, n): n.count(1)", "count"),
        ("class Trie:\n def add(self, w): pass\nclass Solution:\n def f(self, n): pass", "f"),
        ("class Solution:\n def f(self, n): pass\nclass Solution2:\n def g(self, n): pass", "f"),
        ("class Solution:\n def g(self, n): pass\nclass Solution:\n def f(self, n): pass", "f"),
        ("def f(self, n): self.g(n)\ndef g(self, n): pass", "f"),
    ],
)
def test_the_entry_is_the_one_that_no_other_calls(source, entry):
    assert call(source, "n = 1")["name"] == entry


def test_several_entries_are_asked_about():
    with pytest.raises(SeveralEntries) as caught:
        call(TWO, "1")
    assert caught.value.names == ["a", "b"]
    assert call(TWO, "1", "b")["name"] == call(TWO, "1", "Solution.b")["name"] == "b"
    with pytest.raises(InputError, match="Choose from: a, b"):
        call(TWO, "1", "c")


@pytest.mark.parametrize(
    "text",
    [
        'a = "x, y = 1", b = [true,null,-2]',
        "b=[True, None, -2],a='x, y = 1'",
        'Example 1:\n\nInput: a = "x, y = 1", b = [true,null,-2]\nOutput: 3\nExplanation: it\'s (so.',
        '**Input:** a = "x, y = 1", b = [true,null,-2] **Output:** 3',
        '输入：a = "x, y = 1"， b = [true,null,-2]\n输出：3',
        '"x, y = 1"\r\n[true,null,-2]\r\n',
        'a =\n"x, y = 1"\nb =\n[true,\n null,\n -2]',
        "\ufeffa\xa0=\xa0“x, y = 1”, b = [true,null,−2]",
        '```\na = "x, y = 1";\nb = [true,null,-2];\n```',
    ],
)
def test_the_forms_of_arguments(text):
    assert call(PAIR, text)["arguments"] == {"a": "x, y = 1", "b": [True, None, -2]}


values = st.recursive(st.none() | st.booleans() | st.integers() | st.text(), st.lists, max_leaves=8)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(values, values, st.sampled_from(["a = {}, b = {}", "{}\n{}", "Input: a = {}, b = {}\nOutput: 1"]))
def test_any_json_comes_through(a, b, form):
    text = form.format(*(json.dumps(one, ensure_ascii=False) for one in (a, b)))
    assert call(PAIR, text)["arguments"] == {"a": a, "b": b}


def test_other_names_are_taken_in_order_and_that_is_said():
    task, _, (note,) = task_of(Program(PAIR, "a = 1, k = 2"))
    assert task["call"]["arguments"] == {"a": 1, "b": 2}
    assert "b = k" in say(note)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no value for a, b in f"),
        ("b = 1", "no value for a"),
        ("1\n2\n3", "3 values"),
        ("b = 1, k = 2", "do not fit"),
        ("a = 1, a = 2", "twice"),
        ("a = 1,500", "Name all"),
        ("1,000", "not a value"),
        ("a = 1, b =", "nothing after"),
        ("a = 1\nb = sea", "Line 2 of the input: “sea”"),
        ("a = 1, b = [1, 2", "not a value"),
        ("a = 1, b = print(2)", "not a value"),
        ("Input: a = 1, b = 2\nOutput: 3\nInput: a = 2, b = 2", "second example on line 3"),
    ],
)
def test_arguments_that_do_not_fit(text, said):
    with pytest.raises(InputError, match=said):
        call(PAIR, text)


def test_standard_input_is_as_a_judge_sends_it():
    assert task_of(Program("input()", "\ufeff1\xa02\r\n\r\n#."))[1] == b"1 2\n\n#.\n"
