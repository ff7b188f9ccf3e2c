from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.render.trees import calls_of, chain, fib
from visualizer.base.messages import say
from visualizer.scene.tree.layout import TreeLayout
from visualizer.scene.tree.view import CallTree, Node


@st.composite
def layouts(draw):
    parents = [draw(st.integers(0, node)) for node in range(draw(st.integers(0, 40)))]
    calls = calls_of(0, lambda key: [child for child, parent in enumerate(parents, 1) if parent == key])
    return TreeLayout.of(calls).folded(draw(st.frozensets(st.integers(0, len(parents)), max_size=3)))


def above(layout, call):
    while (call := int(layout.calls.parents[call])) >= 0:
        yield call


@settings(derandomize=True, deadline=None)
@given(layouts(), st.integers(-2, 12), st.integers(0, 6))
def test_any_folded_tree_is_tidy_and_its_searches_agree_with_a_scan(layout, left, span):
    everyone, columns, parents = range(layout.facts.count), layout.columns, layout.calls.parents
    shown = [call for call in everyone if not layout.folds.intersection(above(layout, call))]
    assert shown == [call for call in everyone if layout.stand_ins[call] == call]
    assert (columns.min(), columns.max()) == (0, layout.width - 1)
    for depth in range(layout.height):
        level = [call for call in shown if len(list(above(layout, call))) == depth]
        assert level and all(columns[b] - columns[a] >= 1 for a, b in pairwise(level))
        assert [layout.beside(call, 1) for call in level] == [*level[1:], level[-1]]
    reached = set()
    for call in shown:
        if children := [child for child in shown if parents[child] == call]:
            assert columns[call] == pytest.approx((columns[children[0]] + columns[children[-1]]) / 2)
        branch = [call, *above(layout, call)][::-1]
        assert layout.ancestors(call, np.arange(len(branch))).tolist() == branch
        if columns[branch[-2:]].max() >= left and columns[branch[-2:]].min() <= left + span:
            reached.add(call)
    assert set(layout.reaching(range(layout.height), left, left + span).tolist()) == reached


def test_a_chain_of_fifty_thousand_is_one_column():
    layout = chain(50_000)
    assert (layout.width, layout.height) == (1, 50_000)


def test_a_value_appears_only_when_its_call_returns():
    layout = fib(4)
    assert [CallTree(layout, time).current for time in range(11)] == [None, 0, 1, 2, 2, 3, 3, 1, 4, 4, 0]
    assert [CallTree(layout, time).equation(1) for time in (6, 7)] == ["fib(3)", "fib(3) = 2"]
    assert [CallTree(layout, 9).kind(call) for call in (0, 2, 4)] == [Node.OPEN, Node.RETURNED, Node.REPEAT]


@pytest.mark.parametrize(
    ("memo", "words"),
    [
        (False, "Calls made: 15. Distinct: 6. Memo hits: 0. Calls of fib(3): 3."),
        (True, "Calls made: 9. Distinct: 6. Memo hits: 3. Calls of fib(3): 2."),
    ],
)
def test_the_caption_counts_the_calls_and_the_repeats_of_the_selected_one(memo, words):
    layout = fib(6, memo=memo)
    assert say(CallTree(layout, layout.facts.last_time, 3).words) == words
