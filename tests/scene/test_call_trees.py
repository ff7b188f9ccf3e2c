"""Recursions on their call trees, with the memo and without."""

import pytest

from visualizer.base.messages import say
from visualizer.base.progress import unwatched
from visualizer.languages.running import record
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.show import GridShow
from visualizer.scene.grid.tree_show import GridTreeShow, grid_recursion
from visualizer.scene.model import Role
from visualizer.scene.playing import BOTH, TREE, Playing
from visualizer.scene.program.views import is_switchable, viewed_show
from visualizer.scene.recursion import TREE_PLACE
from visualizer.solver.calls import MOST_CALLS
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.grid.problem import Board
from visualizer.solver.program.program import Program

FIB = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"
COINS = """\
def fewest(left):
    if left <= 0:
        return 99 if left else 0
    return 1 + min(fewest(left - coin) for coin in (1, 3, 4))
"""
CUBE = """\
def go(a, b, c):
    return 1 if 0 in (a, b, c) else go(a - 1, b, c) + go(a, b - 1, c) + go(a, b, c - 1)
"""


def show_of(source, given, **playing):
    return viewed_show(record(Program(source, given)), Playing("trace", **playing), source=source)


def grid_show(memo=True, hide=False):
    board = Board.of(PROBLEMS["min-path-sum"], [[1, 3, 1], [1, 5, 1], [4, 2, 1]])
    own = GridShow(analysis := Analysis.complete(board, None, "recursive"), hide_answer=hide)
    return GridTreeShow(own, own, grid_recursion(analysis, hide).tree(memo, unwatched), BOTH)


def nodes(tree):
    calls = range(len(tree.parents))
    return [(tree.label(call), tree.result(call), tree.parents[call], tree.closed[call]) for call in calls]


def current(scene):
    return [mark.cell for mark in scene.panels[-1].marks if mark.role is Role.CURRENT]


@pytest.mark.parametrize(("source", "given"), [(FIB, "10"), (COINS, "9"), (CUBE, "2\n3\n2")])
def test_memo_off_is_the_program_run_without_its_cache(source, given):
    derived, real = show_of("@cache\n" + source, given, memo=False), show_of(source, given)
    assert nodes(derived.tree) == nodes(real.tree)
    assert derived.tree.unmemoised == len(real.recording.calls.parents)
    assert derived.tree.counts(derived.steps) == real.tree.counts(real.steps)
    for step in range(1, real.steps + 1):
        assert derived.scene(step).explanation.formula.texts() == real.scene(step).explanation.formula.texts()


def test_the_tree_keeps_the_tables_steps_and_gives_both_counts():
    table, both = (show_of("@cache\n" + FIB, "10", view=view) for view in (None, BOTH))
    assert table.scene(0).tree is None and both.steps == table.steps
    for step in range(table.steps + 1):
        assert both.scene(step).explanation == table.scene(step).explanation
    assert say(both.scene(both.steps).tree.caption) == (
        "Calls made: 19. Distinct: 11. Memo hits: 8. In all: 19 with the memo, 177 without."
    )


def test_a_blow_up_stops_at_the_limit_and_says_so():
    show = show_of("@cache\n" + FIB, "50", memo=False)
    assert len(show.tree.parents) == MOST_CALLS
    caption = say(show.scene(show.steps).tree.caption)
    assert "40,730,022,147 without" in caption and "limit of 100,000 calls" in caption


def test_a_node_and_its_cell_select_each_other_in_any_slice():
    show = show_of("@cache\n" + CUBE, "2\n3\n2", view=BOTH)
    for call in range(len(show.tree.parents)):
        scene = show.asked(show.steps, TREE_PLACE, (0, call))
        assert current(scene) == [show.calls.place(call)[1:]]
        assert scene.explanation.formula.texts()[0] == show.tree.label(call)
    flat = show_of("@cache\n" + FIB, "6", view=BOTH)
    assert flat.tree.label(flat.asked(flat.steps, 0, (0, 3)).tree.selected) == "fib(3)"


@pytest.mark.parametrize(("head", "memo"), [("", True), ("@cache\n", True), ("@cache\n", False)])
def test_hide_answer_hides_it_in_the_tree(head, memo):
    show = show_of(head + FIB, "10", view=TREE, memo=memo, hide_answer=True)
    assert (show.tree.result(0), show.tree.result(1)) == ("?", "34")
    for scene in (show.scene(show.steps), show.asked(show.steps, TREE_PLACE, (0, 0))):
        assert "55" not in say(
            (scene.explanation.sentence, *scene.explanation.formula.texts(), scene.headline.figure)
        )


def test_a_failed_recursion_ends_on_its_error_and_has_no_switch():
    source = "def down(n):\n    return 1 // n + down(n - 1)\n"
    for head in ("", "@cache\n"):
        show = show_of(head + source, "3", view=TREE, memo=False)
        scenes = [show.scene(step) for step in range(show.steps + 1)]
        assert "ZeroDivisionError" in say(scenes[-1].explanation.sentence)
        assert scenes[-1].tree.time == 4 and not is_switchable(show.recording, show.table)


def test_a_grids_tree_with_no_memo_is_the_plain_recursion():
    on, off = grid_show(), grid_show(memo=False)
    table = on.own.analysis.table

    def called(row, column):
        yield f"({row}, {column})".replace("-", "−")
        if (row, column) != table.base and (row, column) in table.board:
            for down, right in table.offsets:
                yield from called(row + down, column + right)

    real = list(called(*table.answer_cell))
    assert [label[label.index("(") :] for label, *_ in nodes(off.tree)] == real
    assert off.tree.counts(off.steps) == (len(real), len(set(real)), 0)
    tally = on.own.analysis.trace.tally(on.steps)
    assert on.steps == on.own.steps and on.tree.unmemoised == tally.without_memo == len(real)
    assert on.tree.counts(on.steps) == (tally.calls, len(set(real)), tally.memo_hits)
    assert (on.tree.result(0), grid_show(hide=True).tree.result(0)) == ("7", "?")


@pytest.mark.parametrize("memo", [True, False])
def test_on_a_grid_a_node_and_its_cell_select_each_other(memo):
    show = grid_show(memo)
    for step in range(show.fill_steps + 1):
        assert show.scene(step).tree.time == step
    for call in range(len(show.tree.parents)):
        for cell in current(show.asked(show.steps, TREE_PLACE, (0, call))):
            assert show.asked(show.steps, 0, cell).tree.selected == show.tree.first[call]
    selected = show.asked(show.steps, 0, (1, 1)).tree.selected
    assert show.tree.label(selected).endswith("(1, 1)")
    assert current(show.asked(show.steps, TREE_PLACE, (0, selected))) == [(1, 1)]
