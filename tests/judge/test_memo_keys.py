"""A memo whose key leaves out an argument, and memos that rightly leave one out."""

import shutil
import threading

import pytest

from visualizer.base.messages import say
from visualizer.judge.cases import examined, run_cases
from visualizer.languages.running import record
from visualizer.scene.playing import TREE, Playing
from visualizer.scene.program.views import is_switchable, viewed_show
from visualizer.solver.program.program import Program

TRADES = """def profit(prices):
    memo = {}
    def go(day, holding):
        if day == len(prices):
            return 0
        ASK
        best = go(day + 1, holding)
        best = max(best, go(day + 1, not holding) + (prices[day] if holding else -prices[day]))
        memo[KEY] = best
        return best
    return go(0, False)
"""
ASKS = [
    "if KEY in memo: return memo[KEY]",
    "if day and KEY in memo: return memo[KEY]",
    "if (known := memo.get(KEY)) is not None: return known",
    "known = memo.get(KEY)\n        if known is not None: return known",
]
CPP = """class Solution {
    int memo[9][2];
    int go(vector<int>& prices, int day, int holding) {
        if (day == prices.size()) return 0;
        int &best = memo[day][KEY];
        if (best != -1) return best;
        int wait = go(prices, day + 1, holding);
        return best = max(wait, go(prices, day + 1, !holding) + (holding ? prices[day] : -prices[day]));
    }
public:
    int profit(vector<int>& prices) { memset(memo, -1, sizeof memo); return go(prices, 0, 0); }
};
"""
JAVA = """class Solution {
    private Map<Integer, Integer> memo = new HashMap<>();
    private int go(int[] prices, int day, int holding) {
        if (day == prices.length) return 0;
        Integer known = memo.get(2 * day + KEY);
        if (known != null) return known;
        int wait = go(prices, day + 1, holding);
        int best = Math.max(wait, go(prices, day + 1, 1 - holding) + (2 * holding - 1) * prices[day]);
        memo.put(2 * day + KEY, best);
        return best;
    }
    public int profit(int[] prices) { return go(prices, 0, 0); }
}
"""
STONES = """def crosses(stones):
    stuck = MAKE
    def hop(at, jump):
        if at == stones[-1]:
            return True
        if at not in stones or ASK:
            return False
        for step in (jump - 1, jump, jump + 1):
            if step > 0 and hop(at + step, step):
                return True
        MARK
        return False
    return hop(1, 1)
"""
PRICES = "prices = [1,5,2,6]"


def trades(key, ask=ASKS[0]):
    return Program(TRADES.replace("ASK", ask).replace("KEY", key), PRICES)


def warnings_of(program):
    return run_cases(program).recording.warnings


@pytest.mark.parametrize("ask", ASKS)
def test_the_argument_and_both_calls_are_named(ask):
    [warning] = warnings_of(trades("day", ask))
    assert warning.kind == "memo-key"
    assert say(warning.message) == (
        "The key of memo leaves out holding. go(3, True) is answered with 0, from the entry that "
        "go(3, False) made, but without the memo it gives 6."
    )
    assert not warnings_of(trades("(day, holding)", ask))


@pytest.mark.parametrize(("tool", "source"), [("g++", CPP), ("javac", JAVA)], ids=["cpp", "java"])
def test_compiled_languages(tool, source):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    faulty, right = (
        run_cases(Program(source.replace("KEY", key), PRICES)).recording for key in ("0", "holding")
    )
    [warning] = faulty.warnings
    assert "leaves out holding. go(3, 1) is answered with 0" in say(warning.message)
    assert not right.warnings and is_switchable(right, right.table(right.main))


@pytest.mark.parametrize(
    "parts",
    [("set()", "at in stuck", "stuck.add(at)"), ("[False] * 20", "stuck[at]", "stuck[at] = True")],
    ids=["set", "list"],
)
def test_dead_ends_are_a_memo(parts):
    source = STONES.replace("MAKE", parts[0]).replace("ASK", parts[1]).replace("MARK", parts[2])
    [warning] = warnings_of(Program(source, "stones = [0,1,2,3,4,7,11]"))
    assert say(warning.message).startswith(
        "The key of stuck leaves out jump. hop(4, 2) is answered with False"
    )


def test_a_tree_is_paired_by_its_calls():
    source = """def rob(root: TreeNode):
    memo = {}
    def go(node, may):
        if not node: return 0
        if node in memo: return memo[node]
        best = go(node.left, True) + go(node.right, True)
        if may: best = max(best, node.val + go(node.left, False) + go(node.right, False))
        memo[node] = best
        return best
    return go(root, True)
"""
    [warning] = warnings_of(Program(source, "root = [3,4,5]"))
    assert "leaves out may." in say(warning.message)


DEPTH = """def ways(n):
    memo = {}
    def go(left, depth):
        if left < 2: return 1
        if left in memo: return memo[left]
        memo[left] = go(left - 1, depth + 1) + go(left - 2, depth + 1)
        return memo[left]
    return go(n, 0)
"""
ON_THE_PATH = """def far(n):
    path = set()
    def go(at, left):
        if at in path: return False
        if left == 0: return True
        path.add(at)
        found = go((at + 1) % n, left - 1) or go((at + 2) % n, left - 1)
        path.remove(at)
        return found
    return go(0, n)
"""


@pytest.mark.parametrize(("source", "given"), [(DEPTH, "9"), (DEPTH, "70"), (ON_THE_PATH, "4")])
def test_what_is_rightly_left_out_is_no_fault(source, given):
    assert not warnings_of(Program(source, given))


def test_the_start_of_a_run_that_would_never_end_is_evidence_enough():
    program = Program(trades("day").source, f"prices = {[1, 5] * 30}")
    assert [one.kind for one in warnings_of(program)] == ["memo-key"]


def test_stop_ends_the_second_run_and_keeps_the_first():
    program, stop = Program(DEPTH, "70"), threading.Event()
    first = record(program)
    stop.set()
    assert examined(program, first, stop=stop).answer == first.answer


def nodes(show):
    tree = show.tree
    return [(tree.label(call), tree.result(call), tree.parents[call]) for call in range(len(tree.parents))]


@pytest.mark.parametrize("key", ["day", "(day, holding)"])
def test_memo_off_is_the_program_without_its_memo_whatever_the_key(key):
    off = viewed_show(run_cases(trades(key)).recording, Playing("trace", memo=False))
    real = viewed_show(record(trades(key, "pass")), Playing("trace", view=TREE))
    assert nodes(off) == nodes(real)
    assert off.scene(off.steps).headline.figure == "8"


@pytest.mark.parametrize(
    "body",
    [
        # The caller looks in the memo.
        "for k in (n - 1, n - 2):\n        if k not in memo: f(k)\n    memo[n] = memo[n - 1] + memo[n - 2]",
        # The entry breaks a cycle.
        "memo[n] = 0\n    memo[n] = f(n - 1) + f(n - 2) + f(n)",
        # Something else changes.
        "count[0] += 1\n    memo[n] = f(n - 1) + f(n - 2) + count[0]",
    ],
)
def test_there_is_no_switch_where_its_picture_would_be_untrue(body):
    source = (
        "memo, count = {}, [0]\ndef f(n):\n    if n < 2:\n        memo[n] = n\n        return n\n"
        f"    if n in memo: return memo[n]\n    {body}\n    return memo[n]\nprint(f(6) + f(5))"
    )
    recording = record(Program(source))
    assert recording.error is None and not is_switchable(recording, recording.table("memo"))
