"""The binary trees of a run. A node goes by its path from the argument, such as root.left.right."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from visualizer.solver.trace import Array

_LONGEST_PATH = 100  # steps. Past it, the paths of a chain would take the square of its length to print.
_SIDES = {-1: ".left", 1: ".right"}


class BinaryNodes:
    """Nodes are numbered by their codes' order. One that two others point to hangs from only one."""

    def __init__(self, facts: Sequence[int]) -> None:
        rows = np.array(facts, np.int64).reshape(-1, 4)
        self.codes, self.values, *below = rows[np.argsort(rows[:, 0])].T
        self.parents, self.sides = np.full(len(rows), -1), np.zeros(len(rows), np.int64)
        self.children = [self.numbers(codes) for codes in below]  # left and right, or -1
        for side, children in zip(_SIDES, self.children, strict=True):
            self.parents[children[children >= 0]] = np.flatnonzero(children >= 0)
            self.sides[children[children >= 0]] = side
        self.root_names: Mapping[int, str] = {}  # of the trees that are some function's input
        self._paths: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self.codes)

    def numbers(self, codes: Array) -> Array:
        """-1 for a code that is no node's."""
        if not len(self.codes):
            return np.full(len(codes), -1)
        places = np.minimum(np.searchsorted(self.codes, codes), len(self.codes) - 1)
        return np.where(self.codes[places] == codes, places, -1)

    def number(self, code: int) -> int:
        return self._numbers.get(code, -1)

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {code: number for number, code in enumerate(self.codes.tolist())}

    def under(self, root: int) -> list[int]:
        """In preorder, left before right."""
        found, waiting = [], [root]
        while waiting:
            found.append(node := waiting.pop())
            below = dict.fromkeys(int(children[node]) for children in reversed(self.children))
            waiting += [child for child in below if child >= 0 and self.parents[child] == node]
        return found

    def path(self, node: int) -> str | None:
        """None outside the trees that have names."""
        if node not in self._places:
            return None
        root, depth, order = self._places[node]
        if depth > _LONGEST_PATH:
            return f"{self.root_names[root]}.…#{order}"
        if node not in self._paths:
            above = self.path(int(self.parents[node])) if depth else None
            self._paths[node] = above + _SIDES[int(self.sides[node])] if above else self.root_names[root]
        return self._paths[node]

    @cached_property
    def _places(self) -> dict[int, tuple[int, int, int]]:
        """Each node's root, its depth, and its place in preorder."""
        places: dict[int, tuple[int, int, int]] = {}
        for root in self.root_names:
            for order, node in enumerate(self.under(root)):
                places[node] = root, places[int(self.parents[node])][1] + 1 if order else 0, order
        return places
