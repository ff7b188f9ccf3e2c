from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from visualizer.base.messages import InputError
from visualizer.judge.rules import (
    check_agreement,
    exceeds_cap,
    made_inputs,
    read_rules,
    simplifiers,
    size_of,
)
from visualizer.judge.rules.notation import parse_rule
from visualizer.judge.spec import LARGEST
from visualizer.solver.shrinking import shrunk


def reaches_all(nodes, edges):
    reached = {nodes[0]}
    for _ in nodes:
        reached |= {end for edge in edges if reached & set(edge) for end in edge}
    return reached == set(nodes)


def has_no_cycle(edges):
    while edges:
        left = [edge for edge in edges if any(other[1] == edge[0] for other in edges)]
        if left == edges:
            return False
        edges = left
    return True


# Each has its rules, an example, and the same rules in Python.
PROBLEMS = {
    "chains": (
        "1 <= k <= n == a.length == b.length <= 50 | -5 <= a[i] < b[i] <= 10^9 | k is odd",
        "a = [1], b = [2], k = 1",
        lambda a, b, k: (
            k % 2 and 1 <= k <= len(a) and all(-5 <= x < y <= 10**9 for x, y in zip(a, b, strict=True))
        ),
    ),
    "grid": (
        "m == g.length | n == g[i].length | 1 <= m, n <= 30 | 4 <= m * n <= 40 | g in {0, 1}"
        " | count(g, 0) >= 1",
        "g = [[0,1],[1,1]]",
        lambda g: (
            len({*map(len, g)}) == 1
            and 4 <= len(g) * len(g[0]) <= 40
            and {0} <= {x for r in g for x in r} <= {0, 1}
        ),
    ),
    "triangle": (
        "1 <= t.length <= 9 | t[0].length == 1 | t[i].length == t[i - 1].length + 1 | abs(t[i][j]) <= 3",
        "t = [[1]]",
        lambda t: t and all(len(row) == n and max(map(abs, row)) <= 3 for n, row in enumerate(t, 1)),
    ),
    "pattern": (
        "1 <= p.length <= 20 | p in {'a'-'z', '*'} | p[0] != '*' | count(p, '**') == 0",
        'p = "a*"',
        lambda p: p[0].islower() and "**" not in p and p.replace("*", "").isalpha(),
    ),
    "words": (
        "1 <= w.length <= 9 | 1 <= w[i].length <= 4 | w in {'a', 'b', 'c'} | w is distinct",
        'w = ["a"]',
        lambda w: len(set(w)) == len(w) > 0 and all(1 <= len(x) <= 4 and set(x) <= set("abc") for x in w),
    ),
    "sum": (
        "1 <= a.length <= 9 | 1 <= a[i] <= 99 | 1 <= k <= sum(a) <= 30",
        "a = [1], k = 1",
        lambda a, k: 1 <= k <= sum(a) <= 30 and min(a) >= 1,
    ),
    "permutation": (
        "input: N; p[N]; h[N] | 1 <= N <= 99 | p is a permutation of 1 to N | 1 <= h[i] <= 200"
        " | h is increasing",
        "1\n1\n5",
        lambda N, p, h: (
            sorted(p) == [*range(1, N + 1)] and len(h) == N and all(x < y for x, y in pairwise([0, *h, 201]))
        ),
    ),
    "tree": (
        "1 <= n <= 30 | e.length == n - 1 | e[i] == [u[i], v[i]] | 0 <= u[i], v[i] < n | e is a tree",
        "n = 2, e = [[0,1]]",
        lambda n, e: len(e) == n - 1 and reaches_all(range(n), e),
    ),
    "parents": (
        "1 <= n == p.length <= 30 | p[0] == -1 | 0 <= p[i] < n for i >= 1 | p is the parents in a tree",
        "p = [-1,0]",
        lambda p: p[0] == -1 and reaches_all(range(len(p)), [*enumerate(p)][1:]),
    ),
    "acyclic": (
        "input: N M; M lines of x y | 2 <= N <= 20 | 1 <= M <= 30 | 1 <= x[i], y[i] <= N"
        " | (x[i], y[i]) is acyclic",
        "2 1\n1 2",
        lambda N, M, x, y: len(x) == M and max(x + y) <= N and has_no_cycle([*zip(x, y, strict=True)]),
    ),
    "symmetric": (
        "input: N; N lines of a[N] | 1 <= N <= 12 | abs(a[i][j]) <= 9 | a[i][i] == 0 | a[i][j] == a[j][i]",
        "1\n0",
        lambda N, a: all(a[i][j] == a[j][i] and not a[i][i] for i in range(N) for j in range(N)),
    ),
    "walls": (
        "input: H W; H lines of a | a[i].length == W | 2 <= H, W <= 12 | a in {'.', '#'}"
        " | a[1][1], a[H][W] == '.'",
        "2 2\n..\n..",
        lambda H, W, a: [*map(len, a)] == [W] * H and a[0][0] == a[-1][-1] == ".",
    ),
    "chances": (
        "input: N; p[N] | 1 <= N <= 9 | 0 < p[i] < 1 | p[i] has 2 decimals",
        "1\n0.50",
        lambda N, p: len(p) == N and all(0 < x < 1 and x == round(x, 2) for x in p),
    ),
    "binary tree": (
        "root is a binary tree | 1 <= nodes(root) <= 20 | 1 <= root[i] <= 9",
        "root = [1,null,2]",
        lambda root: root[0] and root[-1] and all(root[:n].count(None) * 2 <= n for n in range(len(root))),
    ),
}


def rules_of(name):
    lines, example, _ = PROBLEMS[name]
    return read_rules(lines.split(" | "), [example])


@pytest.mark.parametrize("name", PROBLEMS)
@settings(max_examples=3, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6))
def test_made_and_shrunk_inputs_obey_the_rules(name, seed):
    rules, obeys = rules_of(name), PROBLEMS[name][2]
    assert rules.understood == PROBLEMS[name][0].split(" | ")
    check_agreement(rules)
    made = [one.values for one in made_inputs(rules, Random(seed))]
    assert len({*map(rules.text_of, made)}) >= 20
    for values in made:
        assert obeys(**values)
        assert rules.values_of(rules.text_of(values)) == values

    def fails(values):
        assert obeys(**values)
        return True

    assert size_of(shrunk(made[22], simplifiers(rules), fails)) <= 6


def test_a_seed_gives_the_same_inputs():
    one, same, other = ([*made_inputs(rules_of("words"), Random(seed))] for seed in (1, 1, 2))
    assert one == same != other


def test_inputs_go_from_the_least_to_the_largest():
    rules = read_rules(["1 <= a.length <= 5000", "-7 <= a[i] <= 10^9"], ["a = [1]"])
    made = [*made_inputs(rules, Random(0))]
    assert made[0].values == {"a": [0]}
    assert made[-1] == (LARGEST, {"a": [10**9] * 5000})
    assert {"a": [-7, -7]} in [one.values for one in made]
    assert not exceeds_cap(rules)
    assert exceeds_cap(read_rules(["a.length, a[i].length <= 2000"], ["a = [[1]]"]))


def test_one_large_input_rises_along_every_row_and_column():
    lines = ["1 <= m == g.length <= 70", "1 <= n == g[i].length <= 70", "1 <= g[i][j] <= 1000"]
    made = made_inputs(read_rules(lines, ["g = [[1]]"]), Random(0))
    assert {"g": [[1 + i + j for j in range(60)] for i in range(60)]} in (one.values for one in made)


def test_shrinking_keeps_lists_in_step():
    rules = read_rules(["input: N; N lines of w v", "1 <= N <= 99", "1 <= w[i], v[i] <= 99"], ["1\n1 1"])
    start = {"N": 5, "w": [9, 8, 70, 6, 5], "v": [1, 2, 30, 4, 5]}
    found = shrunk(
        start, simplifiers(rules), lambda x: any(w > v > 9 for w, v in zip(x["w"], x["v"], strict=True))
    )
    assert found == {"N": 1, "w": [11], "v": [10]}


EXAMPLE = 'n = 2, a = [1,2], s = "ab", edges = [[0,1]]'


@pytest.mark.parametrize(
    ("line", "understood"),
    [
        ("1 \\leq |s| \\le 2 \\times 10^{5}", "1 <= s.length <= 2 * 10^5"),
        ("|a_i| ≤ 1,000", "abs(a[i]) <= 1000"),
        ("n <= 104.", "n <= 104"),
        ("The string s has only 'a', 'b' and digits.", "s in {'a', 'b', '0'-'9'}"),
        ("s 仅由 'a' 到 'f' 组成。", "s in {'a'-'f'}"),
        ("s は a と b からなる文字列", "s in {'a', 'b'}"),
        ("a[i] is either 1 or 2", "a[i] in {1, 2}"),
        ("Elements of a are pairwise different.", "a is distinct"),
        ("a 按严格递增顺序排列", "a is increasing"),
        ("a is a permutation of 1, ..., n", "a is a permutation of 1 to n"),
        ("n は偶数", "n is even"),
        ("edges forms an undirected tree", "edges is a tree"),
        ("The graph is connected", "edges connects 0 to n - 1"),
        ("You may assume the result fits in a 64-bit integer", "-2^63 <= answer <= 2^63 - 1"),
        ("The product of every subarray of a fits in a 64-bit integer.", "run_product(a) <= 2^63 - 1"),
        ("a 的任意子数组的乘积都是一个 32 位整数", "run_product(a) <= 2^31 - 1"),
        ("n 的取值范围是 [1, 9]。", "1 <= n <= 9"),
        ("对于给定的 n ,答案不超过 100", "answer <= 100"),
        ("s has only English letters and has no leading zeros", "s in {'a'-'z', 'A'-'Z'} | s[0] != '0'"),
    ],
)
def test_sentences(line, understood):
    assert read_rules([line], [EXAMPLE]).understood == understood.split(" | ")
    assert read_rules(understood.split(" | "), [EXAMPLE]).understood == understood.split(" | ")


@pytest.mark.parametrize(
    "line",
    [
        "s has only lowercase letters and reads the same backwards",
        "s has at least one letter",
        "s does not contain 'a'",
        "s contains 'a'",
        "a is sorted and then rotated",
        "1 <= n <= 9 unless a is empty",
        "1 <= m <= 9",
        "n[i] < 3",
        "s < 3",
        "a[i] != a[j]",
        "n <= 9^9^9",
        "n <= __import__('os').getpid()",
        "answer < n",
    ],
)
def test_a_line_that_is_partly_understood_is_unread(line):
    rules = read_rules([line], [EXAMPLE])
    assert (rules.understood, rules.unread, rules.demands) == ([], [line], [])


@pytest.mark.parametrize("line", ["n == a[i].length == b[i].length", "b[i].length == a[i].length == n"])
def test_a_chain_of_equals_reaches_every_row_of_lists_that_differ_in_length(line):
    rules = read_rules([line], ["n = 1, a = [[1]], b = [[1]]"])
    assert rules.broken_by({"n": 1, "a": [[1]], "b": [[1], [2]]}) is None
    assert rules.broken_by({"n": 1, "a": [[1]], "b": [[1], [2, 3]]}) == line
    assert rules.broken_by({"n": 1, "a": [[1], [2, 3]], "b": [[1]]}) == line


def test_the_one_list_that_the_examples_call_otherwise_takes_their_name():
    lines = ["n == piles.length", "1 <= k <= n <= 9", "0 <= piles[i] <= 5"]
    rules = read_rules(lines, ["heaps = [1,2], k = 1"])
    assert rules.understood == [line.replace("piles", "heaps") for line in lines]
    assert [reading.written for reading in rules.readings] == lines


@pytest.mark.parametrize(
    ("lines", "example"),
    [
        (["piles.length <= 9"], "a = [1], b = [2]"),
        (["piles.length <= 9", "a[i] >= 0"], "a = [1]"),
        (["piles.length <= 9", "stacks.length <= 9"], "a = [1]"),
    ],
)
def test_a_list_that_may_be_another_is_not_renamed(lines, example):
    assert lines[0] in read_rules(lines, [example]).unread


TERMS = st.recursive(
    st.sampled_from(["n", "a[i]", "a.length", "2", "0.5", "sum(a)", "edges[i][1]"]),
    lambda inner: st.one_of(
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*/%^"), inner),
        st.builds("-({})".format, inner),
        st.builds("min({}, {})".format, inner, inner),
    ),
    max_leaves=5,
)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(TERMS, st.sampled_from(["<", "<=", "=", "!=", ">="]), TERMS)
def test_any_comparison_reads_back(left, relation, right):
    rule = parse_rule(left + relation + right)
    assert parse_rule(str(rule)) == rule
    understood = read_rules([left + relation + right], [EXAMPLE]).understood
    assert read_rules(understood, [EXAMPLE]).understood == understood


@pytest.mark.parametrize(
    ("lines", "examples", "words"),
    [
        (["5 <= n", "n <= 3"], ["n = 4"], "“5 <= n” and “n <= 3” contradict"),
        (["5 <= n <= 3"], ["n = 4"], "No input can obey the rule “5 <= n <= 3”"),
        (["a is distinct"], ["a = [1]", "a = [2,2]"], "Example 2 breaks the rule “a is distinct”"),
        (["input: N; a[N]"], ["2\n1"], "Example 1: The input does not fit"),
        (["input: N", "N is odd", "N is even"], [], "No input was found"),
    ],
)
def test_contradictions_are_named(lines, examples, words):
    with pytest.raises(InputError, match=words):
        check_agreement(read_rules(lines, examples))


def test_a_promise_about_the_answer_filters_answers():
    rules = read_rules(["answer < 2^31"], ["3"], ["n"])
    assert rules.names == ["n"]
    assert rules.allows_answer("[1, 2147483647]")
    assert not rules.allows_answer("2147483648")


def test_a_cell_of_a_grid_of_characters_is_one_character():
    rules = read_rules(["grid[i][j] is '0' or '1'"], ['grid = [["0","1"]]'])
    assert rules.broken_by({"grid": [["1", "1"]]}) is None
    assert rules.broken_by({"grid": [["", "1"]]}) and rules.broken_by({"grid": [["01", "1"]]})
    words = read_rules(["0 <= grid[i][j].length <= 2"], ['grid = [["0","1"]]'])
    assert words.broken_by({"grid": [["", "01"]]}) is None
