"""Lists of edges, and binary trees in LeetCode's order: trying them, making them and cutting them down."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from random import Random
from typing import Any, TypeAlias

from visualizer.judge.rules.notation import ACYCLIC, CONNECTS, ROOTED, SIMPLE

Edge: TypeAlias = tuple[int, int]


def suits(wording: str, edges: Sequence[Edge], details: Sequence[int]) -> bool:
    if wording == SIMPLE:
        return len({frozenset(edge) for edge in edges if edge[0] != edge[1]}) == len(edges)
    if wording == ACYCLIC:
        return _is_acyclic(edges)
    nodes = {node for edge in edges for node in edge}
    if wording == CONNECTS:
        first, last = details
        if first >= last:
            return nodes <= {first}
        has_all = len(nodes) == last - first + 1 and (min(nodes), max(nodes)) == (first, last)
        return has_all and _joins(edges) == len(nodes) - 1
    if wording == ROOTED and edges and {child for _, child in edges} != nodes - {details[0]}:
        return False
    return not edges or _joins(edges) == len(edges) == len(nodes) - 1


def _joins(edges: Sequence[Edge]) -> int:
    """Counts the edges that join what was apart."""
    leader: dict[int, int] = {}

    def find(node: int) -> int:
        while (above := leader.get(node, node)) != node:
            leader[node] = node = leader.get(above, above)
        return node

    for one, other in edges:
        if (first := find(one)) != (second := find(other)):
            leader[second] = first
    return len(leader)


def _is_acyclic(edges: Sequence[Edge]) -> bool:
    sorter = TopologicalSorter[int]()
    for one, other in edges:
        sorter.add(other, one)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


def made_edges(
    chance: Random, nodes: range, count: int, wordings: Collection[str], root: int | None, ascending: bool
) -> list[Edge] | None:
    """Returns edges with no loop and no repeat, or None if there cannot be so many."""
    size, spans = len(nodes), bool(set(wordings) - {ACYCLIC, SIMPLE})
    if count > size * (size - 1) // 2 or (spans and count < size - 1):
        return None
    # How far back a node finds its parent: a path, a deep tree, any tree, or (0) a star.
    reach = chance.choice([1, 2, size, size, size, 0])
    pairs = {
        (chance.randrange(max(0, n - reach), n) if reach else 0, n): None for n in range(1, size * spans)
    }
    while len(pairs) < count:
        one, other = sorted(chance.sample(range(size), 2))
        pairs[one, other] = None
    labels = [*nodes]
    if not ascending:
        chance.shuffle(labels)
    if root in labels:
        labels.remove(root)
        labels.insert(0, root)
    is_directed = ascending or ACYCLIC in wordings or ROOTED in wordings
    edges = [(labels[one], labels[other]) for one, other in pairs]
    chance.shuffle(edges)
    return [edge if is_directed or chance.random() < 0.5 else (edge[1], edge[0]) for edge in edges]


def as_binary_tree(chance: Random, values: Sequence[Any]) -> list[Any]:
    """Returns the values level by level, with None for each missing child."""
    gaps = chance.choice([0, 0.3, 0.5, 0.9])
    listed: list[Any] = []
    places = 1
    for value in values:
        while places > 1 and chance.random() < gaps:
            listed.append(None)
            places -= 1
        listed.append(value)
        places += 1
    return listed


def is_binary_tree(listed: Sequence[Any]) -> bool:
    places = 1
    for value in listed:
        if not places:
            return False
        places += -1 if value is None else 1
    return True


def smaller_binary_trees(listed: Sequence[Any]) -> Iterator[list[Any]]:
    """Yields the tree with one node's subtree cut off, or with a child in that node's place."""
    nodes = [position for position, value in enumerate(listed) if value is not None]
    children = {node: (2 * rank + 1, 2 * rank + 2) for rank, node in enumerate(nodes)}
    for node in nodes:
        for heir in (-1, *(child for child in children[node] if child in children)):
            smaller, waiting = [], deque([0])
            while waiting:
                position = waiting.popleft()
                position = heir if position == node else position
                smaller.append(listed[position] if position in children else None)
                waiting += children.get(position, ())
            while smaller and smaller[-1] is None:
                smaller.pop()
            yield smaller
