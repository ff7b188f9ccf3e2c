"""`check` passes what the judge would pass, and nothing else."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from visualizer.base.messages import InputError, say
from visualizer.base.progress import unwatched
from visualizer.diagnosis.solution_check.slowness import advice_on_speed
from visualizer.diagnosis.solution_check.verdicts import diagnose
from visualizer.judge.check import check
from visualizer.judge.runner import ready
from visualizer.judge.specs.registry import spec_of
from visualizer.languages.model import Submission
from visualizer.solver.catalogue import PROBLEMS

PATHS, RACE = PROBLEMS["unique-paths"], PROBLEMS["sugoroku"]
OPEN, GAME = PATHS.case_of([[0] * 4] * 3), RACE.case_of([4, 2, 3, 3, 2])
SIZES = "from math import comb\nm, n = map(int, input().split())\nways = comb(m + n - 2, m - 1)\n"
METHOD = "class Solution:\n    def uniquePaths(self, m, n):\n        return comb(m + n - 2, m - 1)\n"
IN_CPP = """\
#include <bits/stdc++.h>
#define show(x) cout << #x << " " << x << endl
using namespace std;
int main() {
    long long m, n, ways = 1;  // cout << "no code"
    cin >> m >> n;
    for (int i = 1; i < min(m, n); i++) ways = ways * (max(m, n) - 1 + i) / i;
    if (m < 0) puts("never");
    EXTRA
    cout << ways << endl;
}
"""
IN_JAVA = """\
import java.util.*;
public class Main {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        long m = in.nextLong(), n = in.nextLong(), ways = 1;
        for (int i = 1; i < Math.min(m, n); i++) ways = ways * (Math.max(m, n) - 1 + i) / i;
        System.err.println(m);
        if (m < 0) System.out.println("never");
        EXTRA
        System.out.println(ways);
    }
}
"""


def verdict_of(source, language="python", problem=PATHS):
    return check(spec_of(problem), Submission(source, language))


def response_of(source, case=OPEN):
    with ready(spec_of(case.problem), Submission(source, "python")) as runner:
        return runner.alone(case, unwatched)


def test_a_whole_program_has_only_what_it_imports():
    response = response_of(SIZES.replace("from math import comb", "import math") + "print(ways)")
    assert (response.kind, response.line) == ("crashed", 3) and "NameError" in say(response.cause)


def test_a_function_has_the_names_of_string():
    assert response_of("def f(m, n): return len(digits + punctuation + capwords('a'))").got == "43"


@pytest.mark.parametrize("setting", ["", "sys.setrecursionlimit(200)", "sys.setrecursionlimit(5000)"])
def test_a_whole_program_recurses_as_deep_as_in_plain_python(setting):
    source = f"""
import sys
input()
{setting}
def depth():
    try:
        return 1 + depth()
    except RecursionError:
        return 0
print(depth())
"""
    plain = subprocess.run([sys.executable, "-c", source], input="\n", capture_output=True, text=True)
    assert 0 <= int(response_of(source, GAME).got) - int(plain.stdout) <= 3


def test_too_deep_a_recursion_names_the_limit():
    response = response_of("input()\ndef f(n): return n and f(n - 1)\nprint(f(2000))", GAME)
    assert (response.kind, response.line) == ("crashed", 2) and "limit is 1,000" in say(response.cause)


@pytest.mark.parametrize(
    "driver",
    [
        "if __name__ == '__main__':\n    print('Ways:', Solution().uniquePaths(*eval(input())))",
        "é = 1; m, n = map(int,\n    input().split()); k = m\nprint('Ways:', Solution().uniquePaths(k, n))",
        "def main():\n    for line in sys.stdin.readlines()[0]:\n        print(line)\nmain()",
    ],
)
def test_the_judges_method_comes_first(driver):
    with ready(spec_of(PATHS), Submission(METHOD + driver, "python")) as runner:
        assert runner.is_function and runner.alone(OPEN, unwatched).got == "10"


def test_what_a_function_prints_is_ignored_and_shown():
    response = response_of(METHOD.replace("return", "print('sizes', m, n); return"))
    assert (response.got, response.extra, response.printed) == ("10", None, "sizes 3 4\n")


@pytest.mark.parametrize(
    ("ending", "text", "line"),
    [
        ("print(m, n)\nprint(ways)", "1 1", 4),
        ("print(ways)\nprint(n + 100)", "101", 5),
        ("print('Case #1:', ways)", "Case #1:", 4),
        ("print(ways, 'paths in', m, 'rows')", "paths in 1 rows", 4),
        ("print(ways)\nprint('took 0.01 s')", "took 0.01 s", 5),
        ("print(ways)\nfor _ in range(m): print([m] * n)", "[1]", 5),
        ("def solve():\n    print(ways)\nprint(solve())", "None", 6),
        ("if m > 50: print('large')\nprint(ways)", "large", 4),
    ],
)
def test_extra_output_is_named_with_its_line(ending, text, line):
    verdict = verdict_of(SIZES + ending)
    response = verdict.failure.response
    assert (verdict.name, response.line, response.got) == ("extra-output", line, verdict.failure.expected)
    assert f"“{text}”" in say(response.cause)


def test_a_prompt_is_extra_output():
    response = response_of(SIZES.replace("input()", "input('Give 2 sizes: ')") + "print(ways)")
    assert (response.got, response.extra) == ("10", ("Give 2 sizes:", 2))


@pytest.mark.parametrize(
    "ending",
    ["print(ways + 100)\nprint(ways + 1)", "print('Ways:', ways + 1)", "print('Ways:', ways + (m == 7))"],
)
def test_a_wrong_answer_comes_before_extra_output(ending):
    verdict = verdict_of(SIZES + ending)
    assert (verdict.name, int(verdict.failure.response.got)) == ("wrong", int(verdict.failure.expected) + 1)


def test_standard_error_and_blank_lines_are_no_extra_output():
    assert (
        verdict_of(SIZES + "import sys\nprint(m, file=sys.stderr)\nprint('\\n', ways, '')").name == "passed"
    )


@pytest.mark.parametrize(
    ("language", "source", "compiler", "extra"),
    [
        ("cpp", IN_CPP, "g++", "show(m);"),
        ("cpp", IN_CPP, "g++", 'std::printf("Ways: ");'),
        ("java", IN_JAVA, "javac", 'System.out.println(m + " " + n);'),
    ],
    ids=["macro", "printf", "java"],
)
def test_extra_output_of_a_compiled_program(language, source, compiler, extra):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    verdict = verdict_of(source.replace("EXTRA", extra), language)
    assert (verdict.name, verdict.failure.response.line) == ("extra-output", 9)


@pytest.mark.parametrize(
    ("rows", "text"), [("", "1\n3 4\n"), ("[input() for _ in range(m)]", "1\n3 4\n" + "0 0 0 0\n" * 3)]
)
def test_a_count_of_tests_may_come_first(rows, text):
    source = f"""
for _ in range(int(input())):
    m, n = map(int, input().split())
    row = [1] + [0] * n
    for cells in {rows or "['0 ' * n] * m"}:
        for j, cell in enumerate(cells.split()):
            row[j] = 0 if int(cell) else row[j] + row[j - 1]
    print(row[-2])
"""
    with ready(spec_of(PATHS), Submission(source, "python")) as runner:
        assert (runner.form.text(OPEN), runner.alone(OPEN, unwatched).got) == (text, "10")


def test_the_judges_libraries_and_tuning():
    head = """
import pypyjit, resource
from atcoder.dsu import DSU
from sortedcontainers import SortedList
pypyjit.set_param("max_unroll_recursion=-1")
resource.setrlimit(resource.RLIMIT_STACK, (2**40, 1))
try:
    import no_such_library
except ImportError:
    pass
"""
    assert response_of(head + SIZES + "print(ways)").got == "10"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("import no_such_library\n" + SIZES, "Line 1: The library “no_such_library” is not installed"),
        ("def f(m, n):\n    import no_such_library", "Line 2: The library “no_such_library”"),
        ("from itertools import not_yet\n" + METHOD, "Line 1: An import fails in Python 3"),
        ("from itertools import izip\n" + METHOD, "Python 2"),
        (SIZES + "print ways", "Line 4: This looks like Python 2"),
    ],
)
def test_what_this_python_lacks_is_not_blamed_on_an_input(source, said):
    with pytest.raises(InputError, match=said):
        verdict_of(source)


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="it has this syntax")
@pytest.mark.parametrize("line", ["type Row = list[int]", "def g[T](x: T): pass", 'print(f"{d["a"]}")'])
def test_newer_syntax_is_named(line):
    with pytest.raises(InputError, match=r"Python 3\.12, which is newer"):
        verdict_of(METHOD + line)


@pytest.mark.parametrize(
    ("body", "is_told"),
    [
        ("return factorial(m + n - 2) / factorial(m - 1) / factorial(n - 1)", True),
        ("return map(int, [m])[0]", True),
        ("return {}.has_key(m)", True),
        ("return m * n", False),
    ],
)
def test_python_2_is_named_where_it_can_be_the_cause(body, is_told):
    source = (
        f'class Solution(object):\n    def uniquePaths(self, m, n):\n        ":rtype: int"\n        {body}'
    )
    verdict = verdict_of(source)
    words = verdict.failure.response.cause, diagnose(replace(verdict, problem=PATHS)).words
    assert say(words).count("looks like Python 2") == is_told


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("def f(i): return f(i - 1) + f(i - 2)  # memo[i] = 1", "a memo"),
        ("int f(int i) { return g[i] == 0 ? 0 : f(i - 1) + f(i - 2); }", "a memo"),
        ("@cache\ndef f(i, total): ...", "holds more than it needs"),
        ("@lru_cache(maxsize=None)\ndef f(i): ...", "never ends"),
        ("while j < n: dp[j] += dp[j - 1]", "never ends"),
        ("int &known = seen[i][j];", "not found again"),
        ("seen.put(key, best);", "not found again"),
        ("@functools.lru_cache()\ndef f(i): ...", "last 128 results"),
    ],
)
def test_a_memo_is_advised_only_where_there_is_none(source, advice):
    said = say(advice_on_speed(source))
    assert advice in said and ("memo" in said) == (advice == "a memo")
