import psutil
import pytest

from visualizer.base.messages import InputError, say
from visualizer.base.progress import unwatched
from visualizer.judge.output import ProgramOutput
from visualizer.judge.runner import ready
from visualizer.judge.specs.registry import spec_of
from visualizer.languages import harness as server
from visualizer.languages.model import Submission
from visualizer.languages.python import plain
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.program.recognising import language_of

PATHS = PROBLEMS["unique-paths"]
WALLED = PATHS.case_of([[0, 0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 0]])  # 4 paths, or 10 without the wall
RACE = PROBLEMS["sugoroku"].case_of([4, 2, 3, 3, 2])
COUNT = """
row = [1] + [0] * len(g[0])
for cells in g:
    for j, cell in enumerate(cells):
        row[j] = 0 if cell == wall else row[j] + row[j - 1]
print(row[-2])
"""


def running(source, problem=PATHS, limit=5):
    return ready(spec_of(problem), Submission(source, "python"), limit, unwatched)


def response_of(source, limit=5):
    with running(source, limit=limit) as runner:
        return runner.alone(WALLED, unwatched)


@pytest.mark.parametrize(
    ("body", "got"),
    [
        ("print('here'); return 4", "4"),
        ("return 4.0", "4"),
        ("return 4.5", "4.5"),
        ("return inf", '"inf"'),
        ("return '4'", '"4"'),
        ("return (4, 1.0)", "[4,1]"),
        ("pass", "None"),
        ("import numpy; return numpy.int64(4)", "4"),
        ("go = cache(lambda n: n and 1 + go(n - 1)); return go(40_000)", "40000"),
    ],
)
def test_what_a_function_returns(body, got):
    assert response_of(f"def f(grid):\n    {body}")[:2] == ("answered", got)


@pytest.mark.parametrize(
    ("body", "kind", "cause"),
    [
        ("grid[9]", "crashed", "IndexError"),
        ("return f(grid)", "crashed", "RecursionError"),
        ("exit(3)", "crashed", "exit(3)"),
        ("import os; os._exit(0)", "crashed", "exit(0)"),
        ("import ctypes; ctypes.string_at(0)", "crashed", ""),
        ("[0] * 10**14", "crashed", "memory"),
        ("while True: print(1)", "slow", "0.5 s"),
        ("sum(range(10**14))", "slow", "0.5 s"),
    ],
)
def test_a_failure_has_its_line_and_the_next_case_still_runs(body, kind, cause):
    source = f"def f(grid):\n    if len(grid) == 1: return 1\n    {body}"
    with running(source, limit=0.5 if kind == "slow" else 20) as runner:
        first, second = runner.together([WALLED, PATHS.case_of([[0]])], unwatched)
    assert (first.kind, first.line, second.got) == (kind, 3, "1")
    assert cause in say(first.cause)


def test_growing_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(server, "MEMORY", 2 * 10**8)
    response = response_of("def f(grid):\n    while True: grid.append([1] * 1000)", limit=20)
    assert (response.kind, response.line) == ("crashed", 2) and "memory" in say(response.cause)


@pytest.mark.parametrize("forks", {plain._FORKS, False})
def test_a_series_shares_a_process_but_no_object_or_argument(forks, monkeypatch):
    monkeypatch.setattr(plain, "_FORKS", forks)
    source = """
class Solution:
    shared, own = [], 0
    def count(self, grid):
        self.shared.append(grid.pop())
        self.own += 1
        return len(self.shared), self.own, len(grid)
"""
    with running(source) as runner:
        series = runner.together([WALLED] * 2, unwatched)
        responses = [next(series), runner.alone(WALLED, unwatched), *series, runner.alone(WALLED, unwatched)]
    assert [one.got for one in responses] == ["[1,1,2]", "[1,1,2]", "[2,1,2]", "[1,1,2]"]


@pytest.mark.parametrize("forks", {plain._FORKS, False})
def test_a_reloaded_function_finds_nothing_left_and_costs_no_process(forks, monkeypatch):
    monkeypatch.setattr(plain, "_FORKS", forks)
    source = """
import os
memo = deque()
def count(grid, seen=[]):
    memo.append(1), seen.append(1)
    return len(memo), len(seen), os.getpid()
"""
    with running(source) as runner, runner.session(unwatched, reloads=True) as respond:
        (answer,) = {respond(WALLED).got for _ in range(3)}
    assert answer.startswith("[1,1,")


@pytest.mark.parametrize("forks", {plain._FORKS, False})
@pytest.mark.parametrize(
    "source",
    [
        "import os\ninput()\nos.n = getattr(os, 'n', 0) + 1\nopen('f', 'x').close()\nprint(os.n)",
        "import io, sys\nsys.stdin = io.StringIO(input())\n"
        "print(len(sys.stdin.readlines()))\nsys.stdout = None",
        "source, out = open(0), open(1, 'w')\nout.write(str(len(source.readlines())))",
        "input()\nprint(1, flush=True)\nopen(0).close()\nopen(1, 'w').close()",
        "import decimal\ninput()\ndecimal.getcontext().prec += 1\nprint(decimal.getcontext().prec - 28)",
        "import sys\ninput()\nprint(int('colorsys' not in sys.modules))\n__import__('colorsys')",
        "import threading, time\ninput()\nprint(threading.active_count() - 1)\n"
        "threading.Thread(target=time.sleep, args=[60], daemon=True).start()",
    ],
    ids=["module", "streams", "files", "closed", "context", "import", "thread"],
)
def test_a_script_starts_afresh(source, forks, monkeypatch):
    monkeypatch.setattr(plain, "_FORKS", forks)
    with running(source, PROBLEMS["sugoroku"]) as runner:
        assert [one.got for one in runner.together([RACE] * 3, unwatched)] == ["1"] * 3


def test_without_fork_a_scripts_cases_share_a_process_even_after_a_crash(monkeypatch):
    monkeypatch.setattr(plain, "_FORKS", False)
    source = "import os\nprint('unflushed', end=' ')\nassert input()[0] != '9'\nprint(os.getpid())"
    crashing = RACE.problem.case_of([9, 1, 1, 1, 1])
    with running(source, RACE.problem) as runner:
        first, crash, last = runner.together([RACE, crashing, RACE], unwatched)
        assert (crash.kind, crash.line) == ("crashed", 3)
        assert first.got == last.got != runner.alone(RACE, unwatched).got


@pytest.mark.parametrize(
    "reading",
    [
        "h, w = map(int, input().split()); g = [input() for _ in range(h)]; wall = '#'",
        "h, w = map(int, input().split()); g = [input() for _ in range(h)]; wall = '*'",
        "h, w = map(int, input().split()); g = [input() for _ in range(h)]; wall = '1'",
        "h = int(input()); input(); g = [input().split() for _ in range(h)]; wall = '#'",
        "_, *g = [[*map(int, line.split())] for line in open(0)]; wall = 1",
        "_, _, *g = sys.stdin.buffer.read().split(); wall = 35",
        "g = json.loads(input()); wall = 1",
    ],
)
def test_a_script_gets_walls_as_it_expects_them(reading):
    with running("import json, sys\n" + reading + COUNT) as runner:
        assert (runner.spec.takes_sizes, runner.alone(WALLED, unwatched).got) == (False, "4")


@pytest.mark.parametrize("read", ["input()", "sys.stdin.read()"])
@pytest.mark.parametrize("answer", ["comb(m + n - 2, m - 1)", "m * n"])
def test_a_script_that_reads_only_sizes_gets_no_walls(read, answer):
    with running(
        f"import sys\nfrom math import comb\nm, n = map(int, {read}.split())\nprint({answer})"
    ) as runner:
        assert runner.spec.takes_sizes and runner.form.text(WALLED) == "3 4\n"


def test_a_script_for_squares_only_is_refused():
    with pytest.raises(InputError, match="one size"):
        response_of("g = [input() for _ in range(int(input()))]; wall = '*'" + COUNT)


@pytest.mark.parametrize(("read", "head"), [("n = int(input())", "2"), ("n, _ = input().split()", "2 2")])
def test_a_square_has_one_size_or_two(read, head):
    problem = PROBLEMS["max-score"]
    with running(f"{read}\nrows = [input() for _ in range(int(n))]\nprint(0, 0)", problem) as runner:
        assert runner.form.text(problem.case_of(["E1", "1S"])) == f"{head}\nE1\n1S\n"


@pytest.mark.parametrize(
    ("body", "kind", "got", "line"),
    [
        ("print('dp', [1]); print(4); exit()", "answered", "4", None),
        ("threading.Thread(target=lambda: print(4)).start()", "answered", "4", None),
        ("threading.Thread(target=lambda: 1 / 0).start()", "crashed", None, 3),
        ("print(4); exit(1)", "crashed", None, 3),
        ("while True: input()", "crashed", None, 3),
        ("while True: print('x' * 9999)", "slow", None, 3),
    ],
)
def test_how_a_script_ends(body, kind, got, line):
    response = response_of(f"import threading\ninput()\n{body}")
    assert (response.kind, response.got, response.line) == (kind, got, line)


@pytest.mark.parametrize("output", ["7 1\n", "[7, 1]", "(7, 1)\n", "7\r\n1\r\n", "3 3\n7,1\n\n"])
def test_the_forms_of_a_pair(output):
    assert ProgramOutput(output, is_pair=True).response(None).got == "[7,1]"


def test_cancelling_leaves_no_process(tmp_path):
    born = tmp_path / "born"
    source = f"""
import os, subprocess
def f(grid):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    open({str(born)!r}, "w").write(f"{{os.getpid()}} {{child.pid}}")
    while True: pass
"""

    def cancel(_):
        if born.exists() and born.read_text():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), running(source) as runner:
        runner.alone(WALLED, cancel)
    living = {one.pid for one in psutil.process_iter(["status"]) if one.info["status"] != "zombie"}
    assert not living & set(map(int, born.read_text().split()))


@pytest.mark.parametrize(
    ("source", "language"),
    [
        ("class Solution:\n    def f(self, g):  # vector<int> in C++\n        return 1 // 2", "python"),
        ("# include the walls\nprint(input())", "python"),
        ("", "python"),
        ("class Solution {\npublic:\n  int f(int m, int n) { return 1; }\n};", "cpp"),
        ("int f(int m, int n) {\n  return 1;\n}", "cpp"),
        ("#include <cstdio>\nint main() {}", "cpp"),
        ("class Solution {\n  public int f(int m, int n) { return 1; }\n}", "java"),
        ("int f(int[][] grid) {\n  return grid.length;\n}", "java"),
    ],
)
def test_the_language_is_recognised(source, language):
    assert language_of(source) == language
    assert language_of(source, ".JAVA") == "java"
