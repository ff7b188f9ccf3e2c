"""Run, on every case of a program."""

import shutil

import pytest

from visualizer.base.messages import InputError, say
from visualizer.judge.cases import run_cases
from visualizer.languages.cases import with_pasted
from visualizer.solver.program.page import Example, Page
from visualizer.solver.program.program import Program

SUMS = """\
def total(nums, k):
    dp = [0] * (len(nums) + 1)
    for i, x in enumerate(nums):
        dp[i + 1] = dp[i] + x // k
    return dp[-1]
"""
PAGE = """\
7. Shares
Add up the shares.
Example 1:
Input: nums = [4,6], k = 2
Output: 5
Example 2:
Input: nums = [3], k = 2
Output: 2
Constraints:
1 <= nums.length <= 20
"""


def marks(run):
    return [(result.mark, result.answer) for result in run.results]


def test_each_case_is_marked_and_the_first_wrong_one_is_played():
    cases = [
        ("[4,6]\n2", "5"),
        ("[1]\n1", None),
        ("[3,3,3]\n2", "4"),
        ("[1]\n0", "1"),
        ("[1]", "1"),
        ("", None),
    ]
    run = run_cases(Program(SUMS).with_cases([Example(*case) for case in cases], 1))
    assert marks(run) == [
        ("right", "5"),
        ("unchecked", "1"),
        ("wrong", "3"),
        ("failed", None),
        ("failed", None),
        ("not-run", None),
    ]
    assert (run.played, run.recording.table("dp").shape, list(run.recording.warnings)) == (2, (4,), [])
    assert "ZeroDivisionError" in say(run.results[3].cause) and "no value for k" in say(run.results[4].cause)


def test_the_chosen_case_is_played_if_it_is_wrong_or_none_is():
    for expected in ("1", "9"):
        cases = [Example("[1]\n1", expected), Example("[0,1]\n1", expected)]
        assert run_cases(Program(SUMS).with_cases(cases, 1)).played == 1


def test_a_case_that_meets_the_time_limit_ends_the_run():
    program = Program("def f(n):\n    while n: pass\n    return n").with_cases([*map(Example, "010")])
    assert marks(run_cases(program, time_limit=2)) == [
        ("unchecked", "0"),
        ("failed", None),
        ("not-run", None),
    ]


def test_one_of_several_allowed_answers_is_not_called_right_or_wrong():
    program = Program("def f(n):\n    return [n]", page=Page(several_answers=True))
    run = run_cases(program.with_cases([Example("1", "[1]"), Example("2", "[3]")]))
    assert marks(run) == [("right", "[1]"), ("unchecked", "[2]")]


def test_a_page_gives_cases_and_rules_and_a_box_gives_cases():
    program = with_pasted(Program(SUMS, "old"), PAGE)
    assert [case.expected for case in program.cases] == ["5", "2"]
    assert (program.page.title, program.page.rule_lines) == ("Shares", ("1 <= nums.length <= 20",))
    boxed = with_pasted(program, "[1,2]\n3\n[4]\n5")
    assert [case.input for case in boxed.cases] == ["[1,2]\n3", "[4]\n5", "nums = [3], k = 2"]
    assert with_pasted(Program("print(input())"), "1\n2\n").cases == (Example("1\n2\n"),)
    with pytest.raises(InputError, match="no examples"):
        with_pasted(program, "Constraints:\n1 <= n <= 3")


PYTHON = """\
class Solution:
    memo = {}
    def best(self, nums):
        RESET
        def go(i):
            if i == len(nums): return 0
            if i not in self.memo: self.memo[i] = nums[i] + go(i + 1)
            return self.memo[i]
        return go(0)
"""
CPP = """\
int memo[9];
class Solution {
public:
    int go(vector<int>& nums, int i) {
        if (i == nums.size()) return 0;
        if (memo[i]) return memo[i];
        return memo[i] = nums[i] + go(nums, i + 1);
    }
    int best(vector<int>& nums) { RESET return go(nums, 0); }
};
"""
JAVA = """\
class Solution {
    static int[] memo = new int[9];
    int go(int[] nums, int i) {
        if (i == nums.length) return 0;
        if (memo[i] > 0) return memo[i];
        return memo[i] = nums[i] + go(nums, i + 1);
    }
    public int best(int[] nums) { RESET return go(nums, 0); }
}
"""


@pytest.mark.parametrize(
    ("tool", "source", "reset"),
    [
        ("", PYTHON, "self.memo = {}"),
        ("g++", CPP, "memset(memo, 0, sizeof memo);"),
        ("javac", JAVA, "memo = new int[9];"),
    ],
    ids=["python", "cpp", "java"],
)
def test_state_that_is_left_over_is_warned_of(tool, source, reset):
    if tool and not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    cases = [Example("nums = [1,2]", "3"), Example("nums = [5]", "5")]
    faulty, right = (
        run_cases(Program(source.replace("RESET", one)).with_cases(cases)) for one in ("", reset)
    )
    assert marks(faulty) == marks(right) == [("right", "3"), ("right", "5")]
    [warning] = faulty.recording.warnings
    assert warning.kind == "leftover-state"
    assert say(warning.message).startswith("Case 2 gives 5 alone, but 3 after case 1. memo keeps what")
    assert "memo" in source.splitlines()[warning.line - 1]
    assert not right.recording.warnings


@pytest.mark.parametrize(
    "source", ["def f(n):\n    return random.random()", "@cache\ndef f(n):\n    return n"]
)
def test_chance_and_a_sound_cache_are_no_leftovers(source):
    assert not run_cases(Program(source).with_cases([*map(Example, "12")])).recording.warnings
