"""Problems that are not built in: from a page, a generator, a reference or the gallery."""

import json
import shutil
from dataclasses import replace

import psutil
import pytest

from visualizer.base.messages import InputError, say
from visualizer.cli import main
from visualizer.formats.classics import classic_named
from visualizer.formats.page import Example, Page, read_page
from visualizer.judge.checking import checked
from visualizer.judge.model import HelperError
from visualizer.judge.plan import plan_of
from visualizer.solver.program.program import Program

needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="no C++ compiler")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="no JDK")

PAGE = """Pick at most k of the numbers, no two of them neighbours, for the greatest sum.

Example 1:
Input: gems = [4,1,6], k = 2
Output: 10

Example 2:
Input: gems = [3,9,2,1], k = 1
Output: 9

Constraints:
1 <= k <= gems.length <= 40
0 <= gems[i] <= 100
"""
RIGHT = """class Solution:
    def pick(self, gems, k):
        memo = {}
        def best(i, left):
            if i >= len(gems) or left == 0:
                return 0
            if (i, left) in memo:
                return memo[i, left]
            memo[i, left] = max(best(i + 1, left), gems[i] + best(i + 2, left - 1))
            return memo[i, left]
        return best(0, k)
"""
GREEDY = """def pick(gems, k):
    total, free = 0, set(range(len(gems)))
    while k and free:
        i = max(free, key=lambda i: gems[i])
        total, k, free = total + gems[i], k - 1, free - {i - 1, i, i + 1}
    return total
"""
BRUTE = """def brute(gems, k):
    if not gems or not k:
        return 0
    return max(brute(gems[1:], k), gems[0] + brute(gems[2:], k - 1))
"""
GENERATOR = """import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(1, 14)
print([random.randint(0, 100) for _ in range(n)])
print(random.randint(1, n))
"""
WHOLE_PAGE = """Print each running total.

Constraints
1 <= N <= 3000
0 <= a_i <= 1000

Input
N
a_1 a_2 ... a_N

Sample Input 1
3
1 2 3

Sample Output 1
1
3
6
"""
WHOLE = """input()
total = 0
for one in input().split():
    total += int(one)
    print(total)
"""


def asked(source, page=PAGE, reference=None, **more):
    read = read_page(page) if page else Page()
    program = Program(
        source, page=replace(read, examples=()), reference=reference and Program(reference), **more
    )
    return program.with_cases(read.examples)


def values_in(failure):
    return tuple(failure.case.values.values())


def test_a_right_program_passes_and_the_rules_are_given_back():
    verdict = checked(asked(RIGHT, reference=RIGHT.replace("pick", "other")))
    assert (verdict.name, verdict.against, verdict.unread_rules) == ("passed", "reference", ())
    assert verdict.cases > 100 and any("100" in rule for rule in verdict.rules)


def test_a_failure_is_shrunk_within_the_rules():
    verdict = checked(asked(GREEDY, reference=BRUTE))
    gems, k = values_in(verdict.failure)
    assert (verdict.name, len(gems), k) == ("wrong", 3, 2) and max(gems) <= 3
    assert verdict.failure.text == f"gems = {json.dumps(gems).replace(' ', '')}, k = 2"
    assert int(verdict.failure.expected) == gems[0] + gems[2]
    assert verdict.agreed


def test_a_generators_input_is_shrunk_through_its_choices():
    verdict = checked(asked(GREEDY, None, BRUTE, generator=GENERATOR))
    gems, k = values_in(verdict.failure)
    assert (len(gems), k) == (3, 2) and max(gems) <= 3


def test_a_memo_with_too_short_a_key_is_found_with_no_reference():
    short = RIGHT.replace("(i, left) in", "i in").replace("memo[i, left]", "memo[i]")
    page = PAGE.replace("[4,1,6], k = 2", "[4,6], k = 1").replace("Output: 10", "Output: 6")
    verdict = checked(asked(short, page))
    assert (verdict.name, verdict.against) == ("wrong", "memo-off")


@pytest.mark.parametrize(("source", "against"), [(RIGHT, "memo-off"), (GREEDY, "examples")])
def test_without_right_answers_nothing_passes(source, against):
    verdict = checked(asked(source, PAGE.replace("<= 40", "<= 12")))
    assert (verdict.name, verdict.against) == ("examples-passed", against)


def test_made_inputs_are_tried_for_crashes_with_no_reference():
    failure = checked(asked(GREEDY.replace("    total, free", "    gems[1]\n    total, free"))).failure
    assert (failure.response.kind, failure.response.line, failure.expected) == ("crashed", 2, "")
    assert values_in(failure) == ([0], 1)


def test_a_rule_gives_the_tolerance():
    page = "Example 1:\nInput: n = 2\nOutput: 0.5\n\nConstraints:\n1 <= n <= 9\n"
    right, rough = "def f(n):\n    return 1 / n\n", "def f(n):\n    return round(1 / n, 3)\n"
    assert checked(asked(rough, page, right)).name == "wrong"
    assert checked(asked(rough, page + "answer is within 10^-3\n", right)).name == "passed"
    assert checked(asked(rough, page + "answer is within 10^-4\n", right)).name == "wrong"


def test_another_order_is_pointed_out_and_a_rule_allows_it():
    page = "Example 1:\nInput: n = 2\nOutput: [0,1]\n\nConstraints:\n1 <= n <= 9\n"
    right = "def f(n):\n    return [*range(n)]\n"
    backwards, shifted = right.replace("]", "][::-1]"), right.replace("(n)]", "(1, n + 1)]")
    verdict = checked(asked(backwards, page, right))
    assert verdict.name == "wrong" and "“answer is in any order”" in say(verdict.notes)
    assert "order" not in say(checked(asked(shifted, page, right)).notes)
    verdict = checked(asked(backwards, page + "answer is in any order\n", right))
    assert (verdict.name, verdict.unread_rules) == ("passed", ())
    assert checked(asked(shifted, page + "answer is in any order\n", right)).name == "wrong"


def test_a_slow_reference_limits_the_size():
    endless = BRUTE.replace("    if not gems", "    while len(gems) > 15: pass\n    if not gems")
    verdict = checked(asked(RIGHT, reference=endless))
    assert verdict.name == "passed" and "compared on inputs of up to 1" in say(verdict.notes)


def test_a_slow_case_is_shrunk():
    endless = RIGHT.replace("memo = {}", "memo = {}\n        while max(gems) > 50: pass")
    verdict = checked(asked(endless, reference=RIGHT), time_limit=0.3)
    assert verdict.name == "slow" and len(values_in(verdict.failure)[0]) == 1


def test_the_whole_of_a_long_output_is_compared():
    wrong = WHOLE.replace("total = 0", "total = 0\nfirst = n > 2000").replace(
        "input()\n", "n = int(input())\n", 1
    )
    wrong = wrong.replace("print(total)", "print(total + first)\n    first = 0")
    failure = checked(asked(wrong, WHOLE_PAGE, WHOLE)).failure
    assert int(failure.text.split()[0]) > 2000
    assert failure.response.got.split()[1:] == failure.expected.split()[1:]


def test_a_whole_program_may_print_only_its_answer():
    verdict = checked(asked("print('Totals:')\n" + WHOLE, WHOLE_PAGE, WHOLE))
    assert (verdict.name, verdict.failure.response.line) == ("extra-output", 1)


@needs_cpp
def test_a_truth_is_an_answer_in_cpp():
    source = """class Solution { public: bool canPartition(vector<int>& nums) {
        return accumulate(nums.begin(), nums.end(), 0) % 2 == 0; } };"""
    verdict = checked(Program(source))
    assert (verdict.against, verdict.failure.expected, verdict.failure.response.got) == (
        "gallery",
        "false",
        "true",
    )


@pytest.mark.parametrize(
    "source",
    [
        "def turn(a: list[int]) -> None:\n    a.sort()",
        pytest.param(
            "struct Solution { void turn(vector<int>& a) { sort(a.begin(), a.end()); } };", marks=needs_cpp
        ),
        pytest.param("class Solution { public void turn(int[] a) { Arrays.sort(a); } }", marks=needs_java),
    ],
)
def test_a_function_that_returns_nothing_is_judged_by_its_first_argument(source):
    failure = checked(Program(source).with_cases([Example("a = [3,1,2]", "[2,1,3]")])).failure
    assert failure.response.got == "[1,2,3]"


@needs_java
def test_a_reference_may_be_in_another_language():
    reference = """class Solution { public int pick(int[] gems, int k) {
        int[][] best = new int[gems.length + 2][k + 1];
        for (int i = gems.length - 1; i >= 0; i--) for (int left = 1; left <= k; left++)
            best[i][left] = Math.max(best[i + 1][left], gems[i] + best[i + 2][left - 1]);
        return best[0][k]; } }"""
    assert checked(asked(GREEDY, reference=reference)).name == "wrong"


@pytest.mark.parametrize(
    ("reference", "words"),
    [
        (BRUTE.replace("gems[2:]", "gems[3:]"), "fails example 1"),
        ("def brute(gems):\n    return 0", "takes (gems)"),
        ("def brute(gems, k):\n    while True: pass", "stopped after"),
        (BRUTE + "def outer(gems, k):\n    gems[2]\n    return brute(gems, k)", "IndexError"),
        ("def brute(:", "SyntaxError"),
        ("print(input())", "standard input"),
    ],
)
def test_a_faulty_reference_is_named(reference, words):
    with pytest.raises(HelperError) as raised:
        checked(asked(RIGHT, reference=reference))
    assert raised.value.culprit == "reference" and words in str(raised.value)


@pytest.mark.parametrize(
    ("generator", "words"),
    [
        ("\nprint(1 / 0)", "line 2"),
        ("pass", "nothing"),
        ("print([1])", "no value for k"),
        ("for", "SyntaxError"),
    ],
)
def test_a_faulty_generator_is_named(generator, words):
    with pytest.raises(HelperError) as raised:
        checked(asked(RIGHT, reference=BRUTE, generator=generator))
    assert raised.value.culprit == "generator" and words in str(raised.value)


def test_rules_that_an_example_breaks_are_named_and_still_shown():
    plan = plan_of(asked(RIGHT, PAGE.replace("<= 100", "<= 5")))
    assert plan.obstacle.culprit == "rules" and plan.rules.readings


def heading(method, parameters):
    return Program(f"class Solution:\n    def {method}(self, {parameters}):\n        return 0\n")


@pytest.mark.parametrize(
    ("method", "parameters", "number"),
    [("coinChange", "c, a", "322"), ("rob", "root", "337"), ("maxProfit", "k, prices", "188")],
)
def test_a_method_that_fits_one_problem_finds_it(method, parameters, number):
    plan = plan_of(heading(method, parameters))
    assert (plan.classic, plan.inputs, plan.against) == (classic_named(number), "problem", "gallery")


@pytest.mark.parametrize(
    ("method", "parameters", "choices"),
    [
        ("rob", "nums", 2),
        ("maxProfit", "prices", 1),
        ("maxProfit", "prices, fee", 0),
        ("coinChange", "coins", 0),
        ("maxProduct", "s", 0),
        ("maxProduct", "a: list[str]", 0),
        ("maxProduct", "root", 0),
    ],
)
def test_a_doubtful_method_is_never_guessed(method, parameters, choices):
    plan = plan_of(heading(method, parameters))
    assert plan.obstacle and len(plan.choices) == choices


def test_a_pages_number_outweighs_the_method():
    program = replace(heading("rob", "nums"), page=Page(number="213"))
    assert plan_of(program).classic is classic_named("213")
    assert plan_of(replace(heading("minDistance", "a, b"), page=Page(number="583"))).classic is None


def test_examples_that_the_gallery_fails_are_of_another_problem():
    program = heading("climbStairs", "n").with_rules(["1 <= n <= 9"]).with_cases([Example("n = 3", "0")])
    verdict = checked(program)
    assert (verdict.name, verdict.against) == ("examples-passed", "examples")
    with pytest.raises(InputError, match="not those of LeetCode 70"):
        checked(replace(program, checked_as="70"))


def test_edited_rules_narrow_a_gallery_problem():
    source = classic_named("70").reference.source
    verdict = checked(Program(source).with_rules(["7 <= n <= 9"]))
    assert (verdict.name, verdict.against, verdict.cases) == ("passed", "gallery", 3)


def test_a_tree_is_handed_over_as_nodes():
    right = classic_named("337").reference
    assert checked(Program(right.source)).name == "passed"


def test_a_built_in_problem_takes_a_generator_and_keeps_its_form():
    source = """class Solution:
    def minPathSum(self, grid):
        return sum(grid[0]) + sum(r[-1] for r in grid[1:])"""
    generator = "import random\nprint([[random.randint(0, 9) for _ in range(3)] for _ in range(2)])"
    verdict = checked(Program(source, generator=generator))
    assert (verdict.against, verdict.problem.name) == ("solver", "min-path-sum")
    assert verdict.failure.case.shape == (2, 3) and verdict.failure.case.cells.sum() == 1


def test_cancelling_leaves_no_process():
    before = set(psutil.Process().children(recursive=True))
    heard = []

    def progress(_):
        if heard and sum(count for _, count in heard[-1]) > 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        checked(asked(RIGHT, reference=BRUTE, generator=GENERATOR), progress=progress, tell=heard.append)
    assert set(psutil.Process().children(recursive=True)) <= before


def test_the_command_gives_the_keys(tmp_path, capsys):
    for name, text in (("mine.py", GREEDY), ("brute.py", BRUTE), ("page.txt", PAGE + "The gems sparkle.\n")):
        (tmp_path / name).write_text(text)
    mine, brute, page = (str(tmp_path / name) for name in ("mine.py", "brute.py", "page.txt"))
    assert main(["check", mine, "--page", page, "--against", brute, "--json"]) == 1
    fields = json.loads(capsys.readouterr().out)
    assert (fields["against"], fields["unread_rules"]) == ("reference", ["The gems sparkle."])
    assert fields["input"].startswith("gems = [")
    assert (
        main(["check", mine, "--page", brute]) == main(["check", mine]) == main(["check", "nope", mine]) == 2
    )


@pytest.mark.parametrize("name", ["knapsack", "heavy-knapsack", "frog"])
def test_a_whole_program_is_known_by_three_examples_but_not_by_two(name):
    classic = classic_named(name)
    cases = [Example(*one) for one in classic.examples]

    def taken_for(examples):
        return plan_of(Program(classic.reference.source, "").with_cases(examples)).classic

    assert taken_for(cases) is classic
    assert taken_for(cases[::2]) is None
