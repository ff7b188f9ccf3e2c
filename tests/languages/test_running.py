"""Run, for C++ and Java, with the real compilers: what is called, with which values, and how it ends."""

import json
import shutil
import subprocess
import threading
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from visualizer.base.messages import InputError, say
from visualizer.base.progress import unwatched
from visualizer.languages.model import Argument, Invocation, Signature, Submission
from visualizer.languages.registry import toolchain
from visualizer.languages.running import entry_name, planned_call, record
from visualizer.languages.source import BadSource, SeveralEntries
from visualizer.solver.program.program import Program

needs_cpp = pytest.mark.skipif(not (shutil.which("g++") or shutil.which("clang++")), reason="no C++ compiler")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="no javac on the PATH")


def in_both(cpp, java):
    programs = [
        pytest.param(Program(cpp, chosen_language="cpp"), marks=needs_cpp, id="cpp"),
        pytest.param(Program(java, chosen_language="java"), marks=needs_java, id="java"),
    ]
    return pytest.mark.parametrize("program", programs)


def ran(program, given, **limits):
    before = set(psutil.Process().children(recursive=True))
    recording = record(replace(program, input=given), **limits)
    assert set(psutil.Process().children(recursive=True)) <= before
    return recording


echoes = in_both(
    """class Solution {
public:
    auto echo(int i, long long l, double d, bool b, char c, string s, vector<vector<char>>& grid,
              const vector<vector<vector<int>>>& deep, vector<bool> flags, TreeNode* root, ListNode* head) {
        return make_tuple(i, l, d, b, c, s, grid, deep, flags, root, head);
    }
};""",
    """package mine;
class Solution {
    public Object[] echo(int i, long l, double d, boolean b, char c, String s, char[][] grid,
                         List<List<int[]>> deep, boolean[] flags, TreeNode root, ListNode head) {
        return new Object[] {i, l, d, b, c, s, grid, deep, flags, root, head};
    }
}""",
)
VALUES = {
    "i": -(2**31),
    "l": 2**63 - 1,
    "d": 0.1,
    "b": True,
    "c": '"',
    "s": 'a, "b"]\\\n\t\x01階',
    "grid": [["1", "]"], [",", " "]],
    "deep": [[[1, 2], []], []],
    "flags": [True, False],
    "root": [3, None, 5, 1, None, None, 7],
    "head": [1, 2],
}


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def named(values):
    return ", ".join(f"{name} = {compact(value)}" for name, value in values.items())


@echoes
def test_values_of_every_type_come_back_as_python_spells_them(program):
    for values in (VALUES, VALUES | {"d": 1e22, "s": "", "grid": [], "root": None, "head": None}):
        assert ran(program, named(values)).answer == compact([*values.values()])
    loose = VALUES | {"d": 3, "grid": ["ab"], "flags": [0, 1], "root": []}
    meant = VALUES | {"d": 3.0, "grid": [["a", "b"]], "flags": [False, True], "root": None}
    assert ran(program, named(loose)).answer == compact([*meant.values()])


@echoes
def test_a_value_that_does_not_fit_is_named_with_its_parameter(program):
    for name, value, part in [
        *(("i", 2**31, 2**31), ("i", 1.5, 1.5), ("l", "7", "7"), ("d", [1], [1]), ("b", 10, 10)),
        *(("c", "ab", "ab"), ("s", 5, 5), ("deep", [[[1], 2]], 2), ("root", [1, None, None, 2], None)),
    ]:
        with pytest.raises(InputError, match=f" {name}” of echo") as raised:
            ran(program, named(VALUES | {name: value}))
        assert f"value {compact(part or value)} does not fit" in str(raised.value)


@in_both(
    "vector<string> twice(vector<string> words) { auto all = words;"
    " for (auto one : words) all.push_back(one); return all; }",
    "List<String> twice(List<String> words) { words.addAll(new ArrayList<>(words)); return words; }",
)
def test_any_function_takes_many_cases_and_gives_whole_answers(program):
    signature = Signature("doubling", (), "(words)", lambda _: [Argument("words", [""])])
    cases = [[], ["a b", ""], [str(number) for number in range(5000)]]
    build = toolchain(program.language).build
    submission = Submission(program.source, program.language)
    with build(submission, signature, 5, unwatched) as executable, executable.session() as server:
        answers = [server.respond(Invocation(values=[words]), unwatched).got for words in cases]
    assert answers == [compact(words * 2) for words in cases]


endings = in_both(
    """#include <bits/stdc++.h>
using\u00a0namespace std; int down(int n) { return n ? down(n - 1) + 1 : 0; }
int main() { ios::sync_with_stdio(false);
    int what, dp[3] = {}; cin >> what; dp[1] = 1; cout << "begun\\n"; vector<vector<char>> kept;
    if (what == 1) dp[2] = 7 / (what - 1);
    if (what == 2) for (;;) what ^= 0;
    if (what == 3) exit(4);
    if (what == 4) for (;;) kept.emplace_back(1 << 22, 1);
    cout << down(what) << "\\n";
}""",
    """import java.util.*;
public\u00a0class Main { static int down(int n) { return n != 0 ? down(n - 1) + 1 : 0; }
  public static void main(String[] args) { List<byte[]> kept = new ArrayList<>(); int[] dp = new int[3];
    int what = new Scanner(System.in).nextInt(); dp[1] = 1; System.out.println("begun");
    if (what == 1) dp[2] = 7 / (what - 1);
    if (what == 2) for (;;) what ^= 0;
    if (what == 3) System.exit(4);
    if (what == 4) for (;;) kept.add(new byte[1 << 22]);
    System.out.println(down(what));
} }""",
)


@endings
def test_a_whole_program_answers_with_what_it_prints(program):
    assert ran(program, "300000").answer == "begun\n300000"
    left = ran(program, "3")
    assert (left.answer, left.error) == ("begun", None)
    assert "exit(4)" in " ".join(map(say, left.notes))


@endings
def test_a_crash_or_a_limit_has_its_line_and_the_output_so_far(program):
    for given, limits, kind, line in [
        ("1", {}, "exception", 5),
        ("2", {"time_limit": 2}, "time", 6),
        ("4", {"memory_limit": 3 * 10**8}, "memory", 8),
    ]:
        run = ran(program, given, **limits)
        assert (run.answer, run.error.kind, run.error.line, run.output) == (None, kind, line, "begun\n")


@endings
def test_stop_ends_the_build_or_the_run(program):
    stop = threading.Event()
    looping = replace(program, input="2")
    assert record(looping, lambda done: done > 0.01 and stop.set(), stop=stop).error.kind == "stopped"
    unseen = replace(looping, source=f"{program.source}\n// never compiled")
    assert record(unseen, stop=stop).error.kind == "stopped"


@in_both(
    "// mine\r\nint f(int n) {\r\n  return misspelt;\r\n}",
    "// mine\r\nint f(int n) {\r\n  return misspelt;\r\n}",
)
def test_a_compile_error_is_at_the_users_line_each_time(program):
    for _ in range(2):
        with pytest.raises(BadSource, match="misspelt") as raised:
            ran(program, "1")
        assert raised.value.line == 3


@in_both("int x;\nint y = 1", "class Solution {\nint (int n) { } }")
def test_an_error_that_hides_the_entry_is_reported_as_the_compilers(program):
    with pytest.raises(BadSource, match="Line 2: It does not compile"):
        ran(program, "1")


@in_both(
    '#include <vector>\nbool odd(int n) { cout << "seen"; return half(n) * 2 < n; }\n'
    "int half(int n) { return n / 2; }",
    'boolean odd(int n) { System.out.print("seen"); return half(n) * 2 < n; }\n'
    "int half(int n) { return n / 2; }",
)
def test_a_second_run_compiles_nothing(program, compilations):
    assert ran(program, "n = 3").answer == "true"
    compilations.clear()
    second = ran(program, "n = 4")
    assert (second.answer, second.output, compilations) == ("false", "seen", [])


@pytest.fixture
def compilations(monkeypatch):
    """The compilers' commands, as the standard library starts them."""
    commands, start = [], subprocess.Popen.__init__

    def noting(self, command, *rest, **named):
        if Path(command[0]).stem in ("g++", "clang++", "javac"):
            commands.append(command)
        start(self, command, *rest, **named)

    monkeypatch.setattr(subprocess.Popen, "__init__", noting)
    return commands


@needs_cpp
def test_c_arrays_and_a_programs_own_nodes_are_filled():
    source = """struct TreeNode { long val; TreeNode *left, *right; };
    long f(int a[], int **b, const char *s, pair<int, string> p, TreeNode *t) {
        return a[1] + b[1][0] + strlen(s) + p.second.size() + t->right->val; }"""
    given = '[1, 20], [[0], [300]], "abc", [0, "de"], [0, null, 4000]'
    assert ran(Program(source), given).answer == "4325"


@needs_cpp
def test_a_lambda_may_take_this_on_any_compiler():
    source = """int f(int n) {
        auto go = [&, one = 1](this auto&& go, int i) -> int {
            auto twice = [](this const auto &self, char c) -> int { return c == '}' ? 2 : self('}'); };
            return i < n ? twice('{') * go(i + one) : %s;
        };
        return go(0); }"""
    assert ran(Program(source % "1"), "5").answer == "32"
    with pytest.raises(BadSource, match="misspelt") as raised:
        ran(Program(source % "misspelt"), "5")
    assert raised.value.line == 4


TESTED = "int go(int i) { return i; } int count(int n) { return go(n); } void p(int n) {} int main() { %s }"


@pytest.mark.parametrize(
    ("body", "given", "name"),
    [
        ("cout << count(3);", "", None),
        ("cout << count(3);", "4", "count"),
        ("int n; cin >> n;", "4", None),
        ("int n; cin >> n;", "n = 4", "count"),
    ],
)
def test_main_is_run_unless_the_input_is_for_a_function(body, given, name):
    assert entry_name(Program(TESTED % body, given)) == name


def test_a_choice_of_entry_is_left_to_the_user():
    program = Program("class A { public int f(int[] a) { } public int g(int[] a, int k) { } }", "[1], 2")
    with pytest.raises(SeveralEntries, match="f, g"):
        entry_name(program)
    assert planned_call(replace(program, function="g")) == ("g", {"a": [1], "k": 2})
    with pytest.raises(InputError, match="too many for f"):
        planned_call(replace(program, function="f"))
