"""A run does what plain Python does, or says how it differs."""

import signal

import pytest

from tests.languages.python.test_runner import ran
from visualizer.base.messages import InputError, say
from visualizer.cli import main
from visualizer.formats.reader import read_program


def test_a_script_is_warned_of_the_names_that_it_never_imports():
    recording = ran("def f():\n    return gcd(4, 6)\nprint(f(), inf)")
    [warning] = recording.warnings
    assert (recording.answer, warning.kind, warning.line) == ("2 inf", "not-imported", 2)
    assert "gcd, inf" in say(warning.message)


@pytest.mark.parametrize(
    "source",
    [
        "from math import *\nprint(gcd(4, 6))",
        "def unused(): return gcd(4, 6)\nprint(2)",
        "def f():\n    global mod\n    mod = 2\nf()\nprint(mod)",
        "def f():\n    row: List[int] = [2]\n    return row[0]\nprint(f())",
        "class Solution:\n    def f(self): return gcd(4, 6)\nprint(Solution().f())",
    ],
)
def test_a_right_program_is_not(source):
    recording = ran(source)
    assert (recording.answer, recording.warnings) == ("2", [])


def test_a_title_above_the_code():
    assert ran("// Twice\n// by me\ndef twice(n):\n    return n * 4 // 2", "n = 4").answer == "8"


@pytest.mark.parametrize("saved_as", ["koi8-r", "utf-8"])
def test_a_declared_encoding(saved_as, tmp_path, capsys):
    source = "# Лестница, coding: koi8-r\nprint('ступень')\n"
    (path := tmp_path / "a.py").write_bytes(source.encode(saved_as))
    assert read_program(path) == source
    assert (main(["trace", str(path)]), capsys.readouterr().out) == (0, "ступень\n")


def test_a_signal_handler_can_be_set():
    source = "import signal as s\ns.signal(s.SIGINT, s.SIG_DFL)\nprint(s.getsignal(s.SIGINT) == s.SIG_DFL)"
    assert ran(source).answer == "True"


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="no timers")
def test_what_a_signal_handler_raises_reaches_the_program():
    source = """
import signal, time
def late(*_): raise TimeoutError("late")
signal.signal(signal.SIGALRM, late)
try:
    signal.setitimer(signal.ITIMER_REAL, 0.01)
    while True: time.sleep(0.01)
except TimeoutError as error:
    print(error)
"""
    assert ran(source).answer == "late"


def test_a_recursion_deeper_than_ours_blames_no_base_case():
    source = "import sys\nsys.setrecursionlimit(10**6)\ndef f(n): return n and f(n - 1)\nprint(f(400_000))"
    said = say(ran(source).error.message)
    assert "300,000 frames" in said and "base case" not in said


def test_a_missing_library_is_refused():
    with pytest.raises(InputError, match="Line 2: The library “no_such_library” is not installed"):
        ran("print(1)\nimport no_such_library")


def test_a_division_of_python_2_gets_a_note():
    assert "Python 2, where the / on line 1" in say(tuple(ran("print(len(xrange(7)) / 2)").notes))
