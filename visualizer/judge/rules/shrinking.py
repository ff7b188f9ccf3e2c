"""Simpler inputs that still obey the rules."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from itertools import islice
from math import isqrt
from typing import Any

from visualizer.judge.rules.building import Builder, Plan, Slot, Stuck
from visualizer.judge.rules.demands import Arrangement
from visualizer.judge.rules.evaluation import Path, Values, at, atoms
from visualizer.judge.rules.graphs import smaller_binary_trees
from visualizer.judge.rules.model import Rules, size_of
from visualizer.judge.rules.notation import GRAPHS
from visualizer.judge.rules.terms import places_in
from visualizer.solver.shrinking import Simplifier

_EFFORT, _FEWEST_STEPS = 300_000, 6  # values that a stage looks at, and the steps that it may always try
_Axis = tuple[str, int]  # a name and a depth; -1 for a number that is the axis's length


def simplifiers(rules: Rules) -> list[Simplifier[Values]]:
    plan = Plan(rules)
    return [partial(_legal_steps, plan, steps) for steps in (_shorter, _fewer_nodes, _lower_all, _lower_each)]


def _legal_steps(
    plan: Plan, steps: Callable[[Plan, Values], Iterator[Values]], values: Values
) -> Iterator[Values]:
    rules, weight = plan.rules, _weight(values)
    for step in islice(steps(plan, values), max(_FEWEST_STEPS, _EFFORT // (weight[0] + 100))):
        if rules.broken_by(step) is not None:
            try:
                step = _Refitter(plan, step).build()
            except Stuck:
                continue
            if rules.broken_by(step) is not None:
                continue
        if _weight(step) < weight:
            yield step


def _weight(values: Values) -> tuple[int, int, Any]:
    """Every step lowers this, so that shrinking ends."""
    found = [atom for value in values.values() for atom in atoms(value)]
    numbers = (2 * abs(one) + (one < 0) for one in found if isinstance(one, int | float))
    letters = (ord(one) for one in found if isinstance(one, str))
    lengths = sum(len(value) for value in values.values() if isinstance(value, list))
    return size_of(values), lengths, sum(numbers) + sum(letters)


class _Refitter(Builder):
    """Keeps each value, or takes the nearest that the others now allow."""

    def __init__(self, plan: Plan, wished: Values) -> None:
        super().__init__(plan)
        self._wished = plan.rules.as_rules_see(wished)

    def choose(self, path: Path, slot: Slot) -> Any:
        try:
            wish = at(self._wished, path)
        except LookupError:
            wish = [] if slot.spot.is_length else 0
        if slot.options is not None:
            return wish if wish in slot.options else slot.options[0]
        return min(max(len(wish) if slot.spot.is_length else round(wish * slot.scale), slot.least), slot.most)


def _linked_axes(plan: Plan) -> list[list[_Axis]]:
    """Groups the axes whose lengths go together, as `w`, `v` and `N` do."""
    shapes = plan.scope.shapes
    groups = [[(name, depth)] for name in plan.lists for depth in range(shapes[name].axes)]
    groups += [[(name, -1)] for name in plan.sizes]
    for one in plan.comparisons:
        places = places_in(one.left, one.right)
        axes = {(place.name, len(place.indices) if place.is_length else -1) for place in places}
        if one.relation == "==" and len(places) == 2:
            linked = [group for group in groups if axes.intersection(group)]
            groups = [group for group in groups if group not in linked] + [[a for g in linked for a in g]]
    return sorted((group for group in groups if any(depth >= 0 for _, depth in group)), key=min)


def _without(value: Any, depth: int, start: int, count: int) -> Any:
    if depth:
        return [_without(part, depth - 1, start, count) for part in value]
    start = max(0, min(start, len(value) - count))
    return value[:start] + value[start + count :]


def _cut(values: Values, group: list[_Axis], start: int, count: int) -> Values:
    values = dict(values)
    for name, depth in group:
        if name in values:
            values[name] = values[name] - count if depth < 0 else _without(values[name], depth, start, count)
    return values


def _parts(value: Any, depth: int, path: Path) -> Iterator[tuple[Path, Any]]:
    if not depth:
        yield path, value
    else:
        for position, part in enumerate(value):
            yield from _parts(part, depth - 1, (*path, position))


def _blocks(length: int) -> Iterator[tuple[int, int]]:
    """Yields starts and counts: halves, and so on down to single members."""
    count = (length + 1) // 2
    while count:
        yield from ((start, min(count, length - start)) for start in reversed(range(0, length, count)))
        count //= 2


def _with(value: Any, path: Path, new: Any) -> Any:
    if not path:
        return new
    step, inner = path[0], _with(value[path[0]], path[1:], new)
    if isinstance(value, dict):
        return value | {step: inner}
    return value[:step] + (inner if isinstance(value, str) else [inner]) + value[step + 1 :]


def _shorter(plan: Plan, values: Values) -> Iterator[Values]:
    cuts = []
    groups = [group for group in _linked_axes(plan) if plan.rules.trees.isdisjoint(name for name, _ in group)]
    for order, group in enumerate(groups):
        lengths = [
            len(part) for name, depth in group if depth >= 0 for _, part in _parts(values[name], depth, ())
        ]
        blocks = islice(_blocks(max(lengths, default=0)), _EFFORT // 100)
        cuts += [(rank, order, block) for rank, block in enumerate(blocks)]
    for _, order, block in sorted(cuts):  # the boldest cuts of every axis first
        yield _cut(values, groups[order], *block)
    for name, depth in (group[0] for group in groups if len(group) == 1 and group[0][1] > 0):
        for path, part in _parts(values[name], depth, (name,)):
            yield from (_with(values, path, _without(part, 0, *block)) for block in _blocks(len(part)))


def _fewer_nodes(plan: Plan, values: Values) -> Iterator[Values]:
    for name in sorted(plan.rules.trees):
        yield from (values | {name: tree} for tree in smaller_binary_trees(values[name]))
    for graph in plan.rules.input_demands:
        if isinstance(graph, Arrangement) and graph.wording in GRAPHS:
            edges = next(graph.sequences(values))
            for start, count in _blocks(len(edges)):
                yield _contracted(plan, values, edges, range(start, start + count))


def _contracted(plan: Plan, values: Values, edges: list[list[Path]], gone: range) -> Values:
    """Merges the ends of some edges, and numbers the remaining nodes without gaps."""
    ends = [[at(values, path) for path in edge] for edge in edges]
    leader: dict[int, int] = {}

    def find(node: int) -> int:
        while node in leader:
            leader[node], node = leader.get(leader[node], leader[node]), leader[node]
        return node

    for position in gone:
        low, high = sorted(map(find, ends[position]))
        if low != high:
            leader[high] = low
    merged = sorted(leader)
    smaller = deepcopy(values)
    for edge, nodes in zip(edges, ends, strict=True):
        for path, node in zip(edge, map(find, nodes), strict=True):
            at(smaller, path[:-1])[path[-1]] = node - bisect_left(merged, node)
    groups = _linked_axes(plan)
    group = next(group for group in groups if (edges[0][0][0], 0) in group)
    smaller = _cut(smaller, group, gone.start, len(gone))
    for name in plan.sizes + plan.early:  # The count of nodes, where it is not tied to that of edges.
        if name in ("n", "N") and name in smaller and (name, -1) not in group:
            smaller[name] -= len(merged)
    return smaller


def _lower(value: Any) -> list[Any]:
    """Returns simpler values, the simplest first."""
    if isinstance(value, bool):
        return [False] * value
    if isinstance(value, float):
        return [one for one in (0.0, 0.1, 0.5, float(int(value)), round(value, 1)) if abs(one) < abs(value)]
    if not isinstance(value, int) or not value:
        return []
    size, sign = abs(value), 1 if value > 0 else -1
    steps = (size >> shift for shift in (1, 2, 3, 4, 6, 8))
    sizes = [0, 1, 2, isqrt(size), *(size - step for step in steps), size - 2, size - 1]
    return [*dict.fromkeys(sign * one for one in sizes if 0 <= one < size), *[size] * (value < 0)]


def _mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, list):
        return [_mapped(part, change) for part in value]
    if isinstance(value, str):
        return "".join(map(change, value))
    return change(value) if type(value) is int else value


def _lower_all(plan: Plan, values: Values) -> Iterator[Values]:
    """Changes many values at once, which keeps their ties and their order."""
    for name in plan.early + plan.late + plan.sizes:
        if name in values:
            yield from (values | {name: lower} for lower in _lower(values[name]))
    shapes = plan.scope.shapes
    numeric = [name for name in values if shapes[name].leaf is int and name not in plan.sizes]
    for names in [numeric, *([name] for name in numeric if shapes[name].depth and len(numeric) > 1)]:
        seen = sorted({abs(one) for name in names for one in atoms(values[name]) if one})
        ranks = {sign * one: sign * rank for rank, one in enumerate(seen, 1) for sign in (1, -1)} | {0: 0}
        for change in ranks.get, _halved, lambda one: one - (one > 0) + (one < 0):
            yield values | {name: _mapped(values[name], change) for name in names}
        for old in reversed(seen if len(seen) < 8 else []):
            for new in _lower(old):
                yield values | {name: _mapped(values[name], partial(_swapped, old, new)) for name in names}
    texts = [name for name in values if shapes[name].leaf is str]
    for old in sorted({one for name in texts for one in atoms(values[name])}, reverse=True):
        for new in _earlier(old):
            yield values | {name: _mapped(values[name], partial(_swapped, old, new)) for name in texts}


def _halved(number: int) -> int:
    return (number + (number > 0)) // 2


def _swapped(old: Any, new: Any, value: Any) -> Any:
    return new if value == old else value


def _earlier(character: str) -> list[str]:
    first = next((run for run in ("abc", "ABC", "012") if run[0] <= character <= chr(ord(run[0]) + 25)), "")
    return [one for one in first if one < character and one.isalpha() == character.isalpha()]


def _lower_each(plan: Plan, values: Values) -> Iterator[Values]:
    for name in plan.lists:
        for path, value in _parts(values[name], plan.scope.shapes[name].axes, (name,)):
            for lower in _earlier(value) if isinstance(value, str) else _lower(value):
                yield _with(values, path, lower)
