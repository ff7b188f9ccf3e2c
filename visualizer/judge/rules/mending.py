"""Meets the demands that are about many values at once, after each was drawn by itself."""

from collections import defaultdict
from collections.abc import Callable
from random import Random
from typing import Any

from visualizer.judge.rules import notation as kinds
from visualizer.judge.rules.building import Builder, Stuck
from visualizer.judge.rules.demands import Arrangement, Comparison
from visualizer.judge.rules.evaluation import RELATIONS, Path, at, bindings, driver_of, evaluator, locator
from visualizer.judge.rules.graphs import made_edges
from visualizer.judge.rules.terms import EACH, Constant, Operation, Place, Term

_REDRAWS = 40
_MOST_NODES = 1_000_000


class Mender:
    def __init__(self, builder: Builder, chance: Random, loosen: Callable[[], None]) -> None:
        """`loosen` makes the builder draw from more values."""
        self._builder, self._chance, self._loosen = builder, chance, loosen
        self._values, self._base = builder.values, builder.base

    def mend(self) -> None:
        plan = self._builder.plan
        arrangements = [one for one in plan.rules.input_demands if isinstance(one, Arrangement)]
        graphs: dict[Any, list[Arrangement]] = defaultdict(list)
        for one in arrangements:
            if one.wording in kinds.GRAPHS:
                graphs[tuple((place.name, place.indices[1:]) for place in one.runs[0])].append(one)
        for demands in graphs.values():
            self._graph(demands)
        for comparison in plan.comparisons:
            self._total(comparison)
        for one in sorted(arrangements, key=lambda one: one.wording != kinds.DISTINCT):
            order = kinds.ORDERS.get(one.wording.removeprefix("is "), "")
            for members in one.sequences(self._values) if one.wording not in kinds.GRAPHS else ():
                if one.wording == kinds.PARENTS:
                    self._parents(members)
                elif order not in ("<=", ">="):
                    self._distinct(members)
                if order:
                    self._assign(members, sorted(map(self._member, members), reverse=order[0] == ">"))

    def _member(self, paths: list[Path]) -> list[Any]:
        return [at(self._values, path) for path in paths]

    def _assign(self, members: list[list[Path]], values: list[Any]) -> None:
        for paths, parts in zip(members, values, strict=True):
            for path, part in zip(paths, parts, strict=True):
                self._builder.put(path, part)

    def _graph(self, demands: list[Arrangement]) -> None:
        members = next(demands[0].sequences(self._values))
        if not members:
            return
        details = {one.wording: one.numbers(self._values) for one in demands}
        self._assign(members[:1], [(None, None)])
        start, end = (self._builder.slot(path) for path in members[0])
        first, last = details.get(kinds.CONNECTS, (min(start.least, end.least), min(start.most, end.most)))
        if kinds.TREE in details or kinds.ROOTED in details:
            last = first + len(members)
        ascending = any(
            limit.relation[0] == "<"
            and (limit.place.name, limit.place.indices[1:]) == _column(members[0][0], self._base)
            for limit in self._builder.plan.bounds.limits
            if isinstance(limit.other, Place) and limit.other.indices
        )
        root = details[kinds.ROOTED][0] if kinds.ROOTED in details else None
        nodes = range(first, min(last, first + _MOST_NODES) + 1)
        if (edges := made_edges(self._chance, nodes, len(members), details, root, ascending)) is None:
            raise Stuck
        self._assign(members, edges)

    def _parents(self, members: list[list[Path]]) -> None:
        if len(members) > 1:
            nodes = range(self._base, self._base + len(members))
            edges = made_edges(
                self._chance, nodes, len(nodes) - 1, [kinds.ROOTED], nodes[0], self._chance.random() < 0.5
            )
            for parent, child in edges or ():
                self._builder.put(members[child - self._base][0], parent)

    def _distinct(self, members: list[list[Path]]) -> None:
        if len(members) > 1 and len(members[0]) == 1 and type(self._member(members[0])[0]) is int:
            slot = self._builder.slot(members[0][0])
            if slot.options is None and not slot.tests:
                self._distinct_numbers(members, slot.least, slot.most)
                return
        seen = set()
        for paths in members:
            for attempt in range(_REDRAWS):
                if (key := repr(self._member(paths))) not in seen:
                    break
                if attempt % 2:
                    self._loosen()
                for path in paths:
                    self._builder.put(path, None)
                for path in paths:
                    self._builder.redraw(path)
            else:
                raise Stuck
            seen.add(key)

    def _distinct_numbers(self, members: list[list[Path]], least: int, most: int) -> None:
        """Each repeat moves to a free value near the others."""
        numbers = [at(self._values, path) for (path,) in members]
        taken, count = set(numbers), len(numbers)
        if len(taken) == count:
            return
        start = max(least, min(min(numbers), most - count - count // 2))
        free = [one for one in range(start, min(most, start + count + count // 2) + 1) if one not in taken]
        if len(free) < count - len(taken):
            raise Stuck
        numbers = [*dict.fromkeys(numbers), *self._chance.sample(free, count - len(taken))]
        self._chance.shuffle(numbers)
        self._assign(members, [[number] for number in numbers])

    def _total(self, comparison: Comparison) -> None:
        """Brings a sum or a count to its bound."""
        for side, other in (comparison.left, comparison.right), (comparison.right, comparison.left):
            if not isinstance(side, Operation) or side.sign not in ("sum", "count"):
                continue
            for bound in bindings(driver_of(comparison.left, comparison.right), self._values, self._base):
                if comparison.holds_at(bound) or not (paths := self._gathered(side.operands[0], bound)):
                    continue
                total, limit = (evaluator(term, self._base)(bound) for term in (side, other))
                change = int(limit - total)
                if not RELATIONS[comparison.relation](0, 0):
                    change += 1 if (comparison.relation == ">") == (side is comparison.left) else -1
                if side.sign == "sum":
                    self._add(paths, change)
                else:
                    self._recount(paths, evaluator(side.operands[1], self._base)(bound), change)

    def _gathered(self, whole: Term, bound: dict[str, Any]) -> list[Path]:
        match whole:
            case Operation(sign, (Place(is_length=False) as place,)) if sign == EACH:
                return [*map(locator(place, self._base), bindings(place, bound, self._base))]
            case Place():
                return [*self._builder.paths_in(locator(whole, self._base)(bound))]
        return []

    def _add(self, paths: list[Path], change: int) -> None:
        self._chance.shuffle(paths)
        for is_sharing in True, False:
            for done, path in enumerate(paths):
                slot, value = self._builder.slot(path), at(self._values, path)
                share = change // (len(paths) - done) if is_sharing else change
                if slot.scale == 1:
                    moved = min(max(value + share, slot.least), slot.most)
                    self._builder.put(path, moved)
                    change -= moved - value
                if not change:
                    return

    def _recount(self, paths: list[Path], wanted: Any, change: int) -> None:
        if (
            isinstance(wanted, str) and len(wanted) > 1
        ):  # a run of characters, which is broken wherever it ends
            recent = ""
            for path in paths:
                if (recent + at(self._values, path)).endswith(wanted):
                    self._replace(path, wanted[-1])
                recent = (recent + at(self._values, path))[-len(wanted) :]
            return
        others = [path for path in paths if (at(self._values, path) == wanted) == (change < 0)]
        for path in self._chance.sample(others, min(len(others), abs(change))):
            if change > 0:
                self._builder.put(path, wanted)
            else:
                self._replace(path, wanted)

    def _replace(self, path: Path, unwanted: Any) -> None:
        slot = self._builder.slot(path)
        options = slot.options or range(slot.least, min(slot.most, slot.least + 3) + 1)
        if others := [one for one in options if one != unwanted]:
            self._builder.put(path, self._chance.choice(others[:3]))


def _column(path: Path, base: int) -> tuple[str, tuple[Term, ...]]:
    return path[0], tuple(Constant(position + base) for position in path[2:])
