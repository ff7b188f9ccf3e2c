"""A recursion that goes down a tree is drawn on that tree."""

import json

import pytest

from tests.languages.test_running import needs_cpp, needs_java
from tests.tracing import tree_programs as programs
from tests.tracing.tree_programs import EDGES, ROOT
from visualizer.base.messages import say
from visualizer.languages.running import record
from visualizer.scene.playing import INPUT_TREE, TREE, Playing
from visualizer.scene.program.node_lines import worked_lines
from visualizer.scene.program.views import viewed_show, views_of
from visualizer.scene.recursion import TREE_PLACE
from visualizer.scene.tree.view import Node
from visualizer.solver.program.program import Program

PATHS = ["root", "root.left", "root.left.left", "root.left.right", "root.right", "root.right.right"]


def show_of(source, given=ROOT, **playing):
    return viewed_show(record(Program(source, given)), Playing("trace", **playing), source=source)


def written(show, step=None):
    tree = show.scene(show.steps if step is None else step).tree
    wrap = tree.layout.facts.wraps[-1]
    return [" ".join(line.lead + line.result for line in tree.lines(node, wrap)) for node in range(tree.made)]


def test_each_node_has_its_path_its_value_and_its_arithmetic():
    show = show_of(programs.BEST)
    tree = show.scene(0).tree
    assert [tree.name(node) for node in range(6)] == [
        f"{a} ({b})" for a, b in zip(PATHS, "415372", strict=True)
    ]
    assert tree.layout.calls.parents.tolist() == [-1, 0, 1, 1, 0, 4]
    assert tree.layout.columns[5] > tree.layout.columns[4]
    assert written(show, 0) == [""] * 6 and written(show, 1)[0] == "?"
    assert written(show)[0] == "4 + max(6, 9) = 13 best = max(9, 4 + 6 + 9) = 19"
    assert "down(root.left) = 1 + max(5, 3) = 6" in say(
        show.asked(show.steps, TREE_PLACE, (0, 1)).explanation.sentence
    )


@pytest.mark.parametrize("name", ["PAIRS", "OWN_MEMO", "FLAG", "BEST", "DEPTHS"])
def test_all_arithmetic_is_true_and_no_step_shows_a_serial_number(name):
    show = show_of(getattr(programs, name))
    assert not show.recording.warnings and not show.recording.notes
    for step in range(show.steps + 1):
        scene = show.scene(step)
        assert "TreeNode" not in say(scene.explanation.sentence) + say(scene.explanation.title)
    work = scene.tree.work
    entries = [entry for node in range(6) for entry in work.entries(node, work.calls.end) if entry.working]
    assert len(entries) >= 6
    for entry in entries:
        assert eval(entry.working) == eval(entry.result)


@pytest.mark.parametrize(
    ("name", "same"),
    [
        pytest.param("CPP_PAIRS", "PAIRS", marks=needs_cpp),
        pytest.param("JAVA_PAIRS", "PAIRS", marks=needs_java),
        pytest.param("JAVA_NEIGHBOURS", "NEIGHBOURS", marks=needs_java),
    ],
)
def test_the_languages_write_the_same_on_their_nodes(name, same):
    given = EDGES if same == "NEIGHBOURS" else ROOT
    assert written(show_of(getattr(programs, name), given)) == written(
        show_of(getattr(programs, same), given)
    )


def test_a_tuple_of_temporaries_has_a_sum_for_each_item():
    source = programs.PAIRS.replace("return node.val + b + d,", "take = node.val + b + d; return take,")
    assert "14 max(1, 8) + max(7, 2) = 15" in written(show_of(source))[0]
    source = source.replace(
        "return take, max(a, b) + max(c, d)", "skip = max(a, b) + max(c, d); return take, skip"
    )
    assert written(show_of(source))[0] == "4 + 8 + 2 = 14 max(1, 8) + max(7, 2) = 15"


@pytest.mark.parametrize(
    ("working", "result", "lines"),
    [
        ("max(15, 4 + 8 + 2)", "15", ["max(15,", "4 + 8 + 2) = 15"]),
        ("(1 + 2) * (3 + 4)", "21", ["(1 + 2)", "* (3 + 4) = 21"]),
        ("[1 + 2, 0]", "[3, 0]", ["1 + 2 = 3", "0"]),
        ("('a, b' + 'c', 1)", "('a, bc', 1)", ["'a, b' + 'c'", "= 'a, bc'", "1"]),
        (" + ".join("1" * 30), "30", ["… = 30"]),
    ],
)
def test_long_arithmetic_is_broken_where_it_reads_best(working, result, lines):
    assert [line.lead + line.result for line in worked_lines("", working, result, 16)] == lines


def test_an_empty_child_is_never_worked_out_again_but_a_node_can_be():
    for source, repeats in ((programs.PAIRS, False), (programs.FLAG, True)):
        show = show_of(source, view=TREE)
        tree, empty = show.scene(show.steps).tree, show.calls.visits.is_empty
        again = [call for call in range(tree.made) if tree.kind(call) is Node.REPEAT]
        assert empty.any() and bool(again) == repeats and not empty[again].any()


def test_a_tree_of_edges_is_drawn_by_its_vertices():
    show = show_of(programs.NEIGHBOURS, EDGES)
    tree = show.scene(show.steps).tree
    assert {tree.name(node): tree.result(node) for node in range(6)} == dict(
        zip("012345", "632111", strict=True)
    )


@pytest.mark.parametrize(("last", "is_tree"), [("[2,4]", True), ("[2,3]", False)])
def test_a_cache_does_not_make_a_tree_of_a_graph(last, is_tree):
    source = """\
def longest(n, edges):
    after = defaultdict(list)
    for a, b in edges:
        after[a].append(b)
    @cache
    def go(v):
        return 1 + max((go(u) for u in after[v]), default=0)
    return go(0)
"""
    recording = record(Program(source, f"n = 5, edges = [[0,1],[0,2],[1,3],{last}]"))
    assert (INPUT_TREE in views_of(recording, None)) == is_tree


def test_a_recursion_on_positions_goes_down_no_tree():
    source = (
        "def f(a):\n    def go(i):\n        return sum(go(j) for j in range(i)) + a[i]\n    return go(3)\n"
    )
    assert INPUT_TREE not in views_of(record(Program(source, "a = [1,2,3,4]")), None)


def test_a_long_chain_is_drawn_whole():
    chain = [1, *[None, 1] * 299]
    show = show_of(programs.BEST, f"root = {json.dumps(chain)}")
    tree = show.scene(show.steps).tree
    assert tree.layout.height == 300 and tree.result(0) == "300" and tree.name(299) == "root.…#299 (1)"


def test_hide_answer_keeps_the_answer_off_the_nodes():
    assert "19" not in str(written(show_of(programs.BEST, hide_answer=True)))


LISTS = """\
def rob(root):
    def dfs(node):
        if not node:
            return [0, 0]
        left, right = dfs(node.left), dfs(node.right)
        return [node.val + left[1] + right[1], max(left) + max(right[0], right[1])]
    return max(dfs(root))
"""
FILLED = LISTS.replace(
    "return [node.val + left[1] + right[1], max(left) + max(right[0], right[1])]",
    "both = [0, 0]; both[0] = node.val + left[1] + right[1]; both[1] = max(left) + max(right); return both",
)


def green(show):
    tree = show.scene(show.steps).tree
    wrap = tree.layout.facts.wraps[0]
    return [[line.result for line in tree.lines(node, wrap) if line.chosen] for node in range(tree.made)]


@pytest.mark.parametrize(
    "source",
    [
        programs.PAIRS,
        LISTS,
        FILLED,
        pytest.param(programs.CPP_PAIRS, marks=needs_cpp),
        pytest.param(programs.JAVA_PAIRS, marks=needs_java),
    ],
    ids=["tuples", "lists", "filled", "cpp", "java"],
)
def test_only_the_item_that_the_answer_uses_is_found(source):
    """The best is 5 + 3 + 7: the root and its left child are skipped, and so is the 2 under the 7."""
    visits = show_of(source).calls.visits
    used = {
        visits.nodes[call]: items for call, items in visits.items_used.items() if not visits.is_empty[call]
    }
    assert [used[node] for node in range(6)] == [{1}, {1}, {0}, {0}, {0}, {1}]


def test_the_used_items_are_green_and_every_branch_is_listed():
    show = show_of(programs.PAIRS)
    assert green(show) == [["15"], ["8"], ["5"], ["3"], ["7"], ["0"]]
    assert all(f"dfs({path})" in say(show.scene(show.steps).path) for path in PATHS)
