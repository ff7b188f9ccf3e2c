"""Whole runs, in a real child process."""

import threading

import pytest

from tests.platforms import PATIENCE
from tests.process.test_limited import is_gone
from visualizer.base.messages import say
from visualizer.languages.running import record
from visualizer.solver.program.program import Program

FILL = "dp = [1] * 5\nfor i in range(2, 5):\n    dp[i] = dp[i - 1] + dp[i - 2]\nprint(dp[4])\n"


def ran(source, text="", **options):
    return record(Program(source, text), **options)


def ending(recording):
    """How it ended, and how many steps were kept."""
    assert recording.answer is None
    return recording.error.kind, recording.error.line, len(recording.table("dp"))


@pytest.mark.parametrize(
    "source",
    [
        "print(sum(map(int, open(0).read().split())))",
        "print(sum(map(int, sys.stdin.buffer.read().split())))",
        "import os\nprint(sum(map(int, os.read(0, os.fstat(0).st_size).split())))",
        "input()\ntry:\n    print(3)\n    exit()\nfinally:\n    pass\nprint(4)",
        "import os\ninput()\nprint(3, end='')\nos._exit(0)",
        "import atexit\ninput()\natexit.register(print, 3)",
        "input()\nout = open(1, 'w')\nout.write('3')",
        "input()\nprint(3)\nprint('debug', file=sys.stderr)\nsys.stdout.close()",
        "from dataclasses import dataclass\n@dataclass\nclass A:\n    n: 'int'\nprint(A(len(input())).n)",
        "import threading, time\ndef main():\n    time.sleep(0.1)\n    print(len(input()))\n"
        "threading.stack_size(2**16)\nthreading.Thread(target=main).start()",
        "from concurrent.futures import *\np = ThreadPoolExecutor()\nprint(p.submit(len, input()).result())",
    ],
)
def test_a_scripts_answer_is_what_it_prints(source):
    recording = ran(source, "1 2")
    assert (recording.answer, recording.error) == ("3", None)


@pytest.mark.parametrize(
    ("value", "answer"),
    [
        ("(n, [True, None], 'é')", '[2,[true,null],"é"]'),
        ("[inf, {3, 1}, deque([0.5]), {(1, 2): n}]", '["inf",[1,3],[0.5],{"[1,2]":2}]'),
        ("__import__('numpy').arange(n)", "[0,1]"),
        ("10 ** 5000", "1" + "0" * 5000),
        (
            "[pow(n, 5, 7), Counter('aa')['a'], bisect.bisect([1], n), len(xrange(n)), math.gcd(4, 6)]",
            "[4,2,1,2,2]",
        ),
        (
            "[bisect([1], n), reduce(add, accumulate([1, n])), nlargest(1, [n]), string.digits[n]]",
            '[1,4,[2],"2"]',
        ),
    ],
    ids=range(6),
)
def test_a_functions_answer_is_compact_json(value, answer):
    source = f"class Solution:\n def f(self, n: Optional[int]):\n  print('x')\n  return {value}\n"
    recording = ran(source + "if __name__ == '__main__':\n 1 / 0", "n = 2")
    assert (recording.answer, recording.output) == (answer, "x\n")


def test_a_method_without_its_class_and_a_tree():
    source = """
    def flip(self, root: Optional[TreeNode]):
        return root and TreeNode(root.val, self.flip(root.right), self.flip(root.left))"""
    assert ran(source, "root = [1,2,3,null,4]").answer == "[1,3,2,null,null,4]"


@pytest.mark.parametrize("decorator", ["", "@cache\n"])
def test_a_recursion_50_000_deep(decorator):
    source = f"sys.setrecursionlimit(2000)\n{decorator}def f(n): return n and 1 + max(f(k) for k in [n - 1])"
    assert ran(source, "50000").answer == "50000"


@pytest.mark.parametrize("decorator", ["", "@cache"])
def test_a_recursion_without_end(decorator):
    error = ran(
        f"sys.setrecursionlimit(10**9)\n{decorator}\ndef f(n):\n    return max(f(k) for k in [n + 1])", "0"
    ).error
    assert (error.kind, error.line) == ("exception", 4)
    assert "RecursionError" in say(error.message)


@pytest.mark.parametrize(
    ("rest", "line"),
    [("dp[9]", 5), ("import threading\ndef main():\n    dp[9]\nthreading.Thread(target=main).start()", 7)],
)
def test_an_exception(rest, line):
    recording = ran(FILL + rest)
    assert ending(recording) == ("exception", line, 3)
    assert "IndexError" in say(recording.error.message)
    assert recording.output == "5\n"


@pytest.mark.parametrize(
    ("rest", "lines"),
    [
        ("while True: pass", {5}),
        ("import time\ntime.sleep(60)", {6}),
        ("while True:\n    try:\n        while True: pass\n    except BaseException: dp[0] = 7", {7}),
    ],
)
def test_stopping_keeps_the_steps(tmp_path, rest, lines):
    mark, stop = tmp_path / "mark", threading.Event()
    source = FILL.replace("print(dp[4])", f"open({str(mark)!r}, 'w').close()") + rest
    timer = threading.Timer(0.2, stop.set)
    recording = record(
        Program(source), lambda _: mark.exists() and not timer.ident and timer.start(), stop=stop
    )
    kind, line, steps = ending(recording)
    assert (kind, line in lines, steps) == ("stopped", True, 3)


def test_the_time_limit():
    assert ending(ran(FILL + "while True: pass", time_limit=2 * PATIENCE)) == ("time", 5, 3)


@pytest.mark.parametrize(
    "more", ["(kept, b'x' * 10**5)", "(kept, [0] * 10**7)", "kept + kept", "[0] * 10**18"]
)
def test_the_memory_limit(more):
    greedy = f"kept = 'x'\nwhile True: kept = {more}"
    assert ending(ran(FILL + greedy, memory_limit=200_000_000)) == ("memory", 6, 3)


def test_one_endless_call_of_c_is_ended_on_its_line():
    recording = ran(FILL + "sum(range(10**15))", time_limit=2 * PATIENCE)
    assert (recording.error.kind, recording.error.line, recording.output) == ("time", 5, "5\n")


def test_output_past_a_megabyte_is_dropped():
    recording = ran("def f(n):\n    print('x' * n)\n    return n", "3000000")
    assert (recording.answer, len(recording.output)) == ("3000000", 10**6)
    assert "dropped" in say(tuple(recording.notes))


def test_what_a_finished_program_started_is_ended():
    sleeper = "[sys.executable, '-c', 'import time; time.sleep(60)']"
    assert is_gone(
        ran(f"import subprocess\nprint(subprocess.Popen({sleeper}, start_new_session=True).pid)").answer
    )
