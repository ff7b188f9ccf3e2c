"""Where a member of a set, or a bit, came from, when its line put in many at once."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from visualizer.tracing.log.events import Log
from visualizer.tracing.log.heap import is_coded, tagged
from visualizer.tracing.schema import CONTAINER, TRUE, FormulaShape, Nature, Site, SiteKind

_SHIFTS = {"<<": 1, ">>": -1}


class Source(NamedTuple):
    """A member of another set, or another bit. With no container, the time is that of an ITEM."""

    time: int
    container: int = 0
    key: int = 0


class _Node(NamedTuple):
    """An operator with its operands, a constant, or a site that logged."""

    sign: str = ""
    operands: tuple[_Node, ...] = ()
    site: int = 0
    number: float | None = None


class Members:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._items: dict[int, dict[int, int]] = {}

    def source(self, write: int) -> Source | None:
        log = self._log
        if log.value_at[write] != TRUE:
            return None
        if log.heap.natures[log.container_at[write]] == Nature.BITS:
            parts = log.at(write).parts
            return self._bit(self._tree(parts[0]), log.key_at[write], write) if parts else None
        return self._carried(write) or self._item(write)

    @cached_property
    def _by_statement(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for number, site in enumerate(self._log.sites):
            found.setdefault(site.statement, []).append(number)
        return found

    def _carried(self, write: int) -> Source | None:
        """From a set that the line names outside any comprehension, as `sums = sums | {...}` does."""
        log, site, key = self._log, self._log.at(write), self._log.key_at[write]
        walked = {part for each in self._alongside(site, SiteKind.SPAN) for part in log.sites[each].parts}
        for number in self._alongside(site, SiteKind.NAME):
            use = log.sites[number]
            if number in walked or use.loops != site.loops:
                continue
            bound = log.bindings(use).last(write)
            if bound >= 0 and log.at(bound).statement == site.statement and site.remakes:
                bound = log.bindings(use).last(bound)
            code = log.value_at[bound] if bound >= 0 else 0
            other = code - CONTAINER if tagged(code, CONTAINER) else 0
            is_another = other != log.container_at[write] and log.heap.natures[other] == Nature.SET
            if is_another and log.contents.cell(other, key, write) == TRUE:
                return Source(log.first_of_run(write) - 2, other, key)
        return None

    def _alongside(self, site: Site, kind: int) -> list[int]:
        return [each for each in self._by_statement[site.statement] if self._log.sites[each].kind == kind]

    def _item(self, write: int) -> Source | None:
        """The first item of this line's comprehensions that had the member's value."""
        log, site = self._log, self._log.at(write)
        first = log.first_of_run(write)
        if first not in self._items:
            began = log.last(site.loops[-1], write) if site.loops else log.frame_at(write)
            times = log.track(self._alongside(site, SiteKind.ITEM)).between(began, write)[::-1]
            self._items = {first: dict(zip(log.value[times].tolist(), times.tolist(), strict=True))}
        time = self._items[first].get(log.key_at[write])
        return None if time is None else Source(time)

    def _tree(self, number: int) -> _Node:
        site = self._log.sites[number]
        if site.kind == SiteKind.FORMULA and site.shape:
            return self._filled(site.shape, iter(site.parts))
        return _Node(site=number)

    def _filled(self, shape: FormulaShape, parts: Iterator[int]) -> _Node:
        if shape is None:
            return self._tree(next(parts))
        if len(shape) == 2:
            return _Node(number=shape[1])
        return _Node("".join(shape[0]).strip(), tuple(self._filled(each, parts) for each in shape[3]))

    def _bit(self, node: _Node, place: int, write: int) -> Source | None:
        """The bit that was set before the line, and that ors and shifts bring to a place."""
        log = self._log
        if node.sign in ("|", "&"):
            return next(filter(None, (self._bit(each, place, write) for each in node.operands)), None)
        if node.sign in _SHIFTS:
            by = self._number(node.operands[1], write)
            return None if by is None else self._bit(node.operands[0], place - _SHIFTS[node.sign] * by, write)
        if not node.site or (time := log.last(node.site, write)) < 0:
            return None
        container = log.container_at[write] if log.sites[node.site].name == log.at(write).name else 0
        if tagged(code := log.value_at[time], CONTAINER):
            container = code - CONTAINER
        is_set = container and log.contents.cell(container, place, time) == TRUE
        return Source(time, container, place) if is_set else None

    def _number(self, node: _Node, write: int) -> int | None:
        if node.site:
            time = self._log.last(node.site, write)
            return None if time < 0 or is_coded(self._log.value_at[time]) else self._log.value_at[time]
        if not node.operands:
            return node.number if isinstance(node.number, int) else None
        numbers = [self._number(each, write) for each in node.operands]
        known = [each for each in numbers if each is not None]
        if len(known) != 2:
            return None
        return {"+": sum(known), "-": known[0] - known[1], "*": math.prod(known)}.get(node.sign)
