import io
import json
from collections import deque
from math import prod
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.teaching.program.classics import BRUTE, GREEDY, stretches
from tests.thumbnails import outline, path_of
from visualizer.base.messages import LANGUAGES
from visualizer.formats.classics import classic_named, classics, classics_with_method
from visualizer.judge.rules import check_agreement, made_inputs, read_rules
from visualizer.languages.running import record
from visualizer.teaching.program.gallery import entries_in, entry_like, gallery, search, usual_entry

LEETCODE = """10 70 72 91 97 115 120 139 152 188 198 213 221 233 279 300 309 312 322 329 337 377 416 494 516
518 647 746 1143"""


def each(wanted=lambda entry: True):
    return pytest.mark.parametrize("entry", list(filter(wanted, gallery())), ids=lambda entry: entry.name)


def is_right_python(entry):
    return not entry.bug and not entry.program.is_compiled


class TreeNode:
    def __init__(self, val):
        self.val, self.left, self.right = val, None, None


def tree_of(levels):
    root, *rest = (None if val is None else TreeNode(val) for val in levels)
    places = deque([(root, "left"), (root, "right")])
    for node in rest:
        setattr(*places.popleft(), node)
        places += [(node, "left"), (node, "right")] if node else []
    return root


def answer(entry, text):
    """By a plain run in this process."""
    printed, method = [], entry.classic.method
    names = {"TreeNode": TreeNode, "input": io.StringIO(text).readline, "print": printed.append}
    exec(entry.program.source, names)
    if not method:
        return as_judged(*printed)
    arguments = eval(f"dict({text})", {"null": None})
    if "root" in arguments:
        arguments["root"] = tree_of(arguments["root"])
    function = getattr(names["Solution"](), method) if "Solution" in names else names[method]
    return as_judged(function(**arguments))


def rules_of(name, *more):
    classic = classics()[name]
    rules = read_rules(classic.rules, [example.input for example in classic.examples])
    return read_rules([*classic.rules, *more], [classic.reference.input]) if more else rules


def as_judged(value):
    return json.dumps(value) if isinstance(value, bool) else str(value)


def agree(entry, given, right):
    tolerance = entry.classic.tolerance
    return abs(float(given) - float(right)) <= tolerance if tolerance else given == as_judged(right)


@each(is_right_python)
def test_it_passes_the_examples(entry):
    assert entry.classic.examples
    for text, right in entry.classic.examples:
        assert agree(entry, answer(entry, text), right)


@each(lambda entry: not entry.program.is_compiled)
def test_the_recorder_follows_it_and_its_thumbnail_is_fresh(entry):
    recording = record(entry.program)
    assert (list(recording.warnings), recording.error, recording.complete) == ([], None, True)
    assert recording.answer == answer(entry, entry.program.input)
    if entry.kind == "recursion":
        assert len(set(recording.calls.first)) < len(recording.calls.first) and not recording.calls.hits.any()
    elif entry.kind == "memo":
        assert recording.main == recording.calls.function and recording.calls.hits.any()
    else:
        assert recording.main == "dp" and not recording.notes
    if entry is usual_entry(entry.folder):
        assert json.loads(path_of(entry.folder).read_bytes()) == outline(entry, recording), (
            "Run python -m tests.thumbnails"
        )


@pytest.mark.parametrize("name", BRUTE)
def test_every_rule_is_read_and_allows_the_inputs_that_are_shown(name):
    rules = rules_of(name)
    assert not rules.unread
    check_agreement(rules)
    for entry in entries_in(name):
        for text in (entry.program.input, *([entry.greedy.input] if entry.greedy else [])):
            assert rules.broken_by(rules.values_of(text)) is None


@each(is_right_python)
@settings(max_examples=1)
@given(seed=st.integers())
def test_it_agrees_with_brute_force(entry, seed):
    smaller, brute = BRUTE[entry.folder]
    rules = rules_of(entry.folder, *smaller)
    inputs = {rules.text_of(made.values): made.values for made in made_inputs(rules, Random(seed), 3)}
    right = {text: brute(**values) for text, values in inputs.items()}
    assert not rules.unread and len(inputs) >= 10 and len(set(right.values())) > 1
    assert [text for text in inputs if not agree(entry, answer(entry, text), right[text])] == []


@given(st.lists(st.sampled_from([-10, -9, 0, 1, 9, 10]), min_size=9, max_size=14))
def test_no_product_of_a_legal_input_overflows(nums):
    fits = all(abs(prod(run)) < 2**31 for run in stretches(nums))
    assert (rules_of("largest-product").broken_by({"nums": nums}) is None) == fits


@each(lambda entry: entry.greedy)
def test_greedy_fails_as_stated(entry):
    _, text, gives, best = entry.greedy
    values = rules_of(entry.folder).values_of(text)
    assert str(GREEDY[entry.folder](*values.values())) == gives != best
    assert str(BRUTE[entry.folder][1](**values)) == best
    assert answer(entry, text) == best.lower()


@each(lambda entry: entry.bug)
def test_a_bug_shows_on_its_input(entry):
    text = entry.program.input
    right = BRUTE[entry.folder][1](**rules_of(entry.folder).values_of(text))
    assert str(right) == entry.bug.right != answer(entry, text)


@each()
def test_it_has_every_language_and_is_known_after_an_edit(entry):
    texts = (
        entry.title,
        entry.problem,
        entry.cell,
        entry.greedy and entry.greedy.idea,
        entry.bug and entry.bug.hint,
    )
    assert all(text.keys() == LANGUAGES.keys() for text in texts if text)
    assert entry_like(entry.program.source) is entry_like(entry.program.source + "# mine\n") is entry


def test_another_program_of_the_same_name_is_no_entry():
    assert entry_like("class Solution:\n    def climbStairs(self, n):\n        return 1\n") is None


def test_the_syllabus_is_there_once():
    judges = [classic.judge for classic in classics().values()]
    wanted = [*(f"LeetCode {n}" for n in LEETCODE.split()), *(f"EDPC {task}" for task in "ABCDEIKLNOPS")]
    assert [judges.count(judge) for judge in wanted] == [1] * 41


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("edit-distance", ["edit-distance", "72", "lc 72", "LeetCode #72", "0072.", "力扣 72"]),
        ("knapsack", ["EDPC D", "dp_d", "AtCoder EDPC-D", "Educational DP Contest D"]),
        ("sugoroku", ["abc298_e", "AtCoder ABC 298 E"]),
        (None, ["", "7", "720", "d", "dp", "../gallery"]),
    ],
)
def test_a_problem_is_found_by_its_number(name, spellings):
    assert {classic_named(spelling) for spelling in spellings} == {classics().get(name)}


def test_a_method_may_be_several_problems():
    assert {one.name for one in classics_with_method("rob")} == {"house-robber", "ring-robber", "tree-robber"}
    assert classics_with_method("") == []


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("", "stairs/table"),
        ("10", "pattern-matching/table"),
        ("knapsack", "knapsack/table"),
        ("knapsack bug", "knapsack/bug"),
        ("triangle", "triangle/table"),
        ("coinChange memo", "fewest-coins/memo"),
        ("戳气球", "balloons/table"),
        ("trees", "tree-robber/memo"),
    ],
)
def test_a_search_puts_the_likeliest_first(query, first):
    assert search(query, "en")[0].name == first
