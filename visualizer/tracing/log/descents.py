"""Finds the recursions that go down a tree.

One goes down a binary tree if a parameter is always a node or nothing, and all its nodes are of one tree.

One goes down an adjacency list if it calls itself in a loop, reads a list that it indexes with a parameter
and never writes, as in `for u in near[v]: dfs(u, v)`, and no value of that parameter has two callers. Only
the vertices that it reaches are known. A memo or a `seen` can make it follow a spanning tree of a graph, so
each vertex's list must also be as long as its children, with or without its parent. Of a large graph only
some lists are counted, so a few extra edges may be missed.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import Log, nesting
from visualizer.tracing.log.heap import Heap, is_coded, tagged
from visualizer.tracing.schema import CONTAINER, NONE, STRING, Site, SiteKind

_MOST_NAMED = 8  # trees
_MOST_COUNTED = 500  # lists of neighbours


@dataclass(frozen=True, eq=False)
class Descent:
    """The nodes are in preorder. Parameters are known by their places."""

    parameter: int  # that holds the node
    codes: Array
    values: Array  # codes. A vertex's is its own.
    parents: Array
    sides: Array  # -1 for a left child and 1 for a right; 0 for a root, and in an adjacency list
    telling: list[int]  # the parameters that tell its calls apart: the node, and any that differs at one node
    further: list[int]  # the parameters that are neither the node, nor its parent, nor only passed along
    is_table: bool  # It returns values and keeps them nowhere, so its returns are the cells.

    def numbers(self, codes: Array) -> Array:
        """-1 for an empty child."""
        order = np.argsort(self.codes)
        places = order[np.minimum(np.searchsorted(self.codes[order], codes), len(order) - 1)]
        return np.where(self.codes[places] == codes, places, -1)


def find_descents(log: Log) -> dict[int, Descent]:
    """By function. It also tells the log of those whose returns are a table, and of the lists they return."""
    if len(log.heap.nodes):
        _name_trees(log)
    found = {function: one for function in sorted(log.recursive) if (one := _descent_of(log, function))}
    for function, descent in found.items():
        if descent.is_table and not log.sites[function].cached:
            log.tabled[log.sites[function].name] = function
            log.key_parameters[function] = descent.telling
        if function in log.tabled.values():
            returned = log.value[log.returns_of(function)]
            lists, counts = np.unique(returned[tagged(returned, CONTAINER)] - CONTAINER, return_counts=True)
            log.is_result[lists[counts == 1]] = log.is_value[lists[counts == 1]] = True
    return found


def _name_trees(log: Log) -> None:
    """A tree that a recursion or the entry is given takes the name of the first variable to hold it."""
    nodes, names = log.heap.nodes, dict[int, str]()
    times = log.times(*log.of_kind(SiteKind.BIND))
    held = nodes.numbers(log.value[times])
    is_root = (held >= 0) & (nodes.parents[held] < 0)
    times, held = times[is_root], held[is_root]
    takers = {
        *log.recursive,
        *(at for at, site in enumerate(log.sites) if site.name == log.facts.get("entry")),
    }
    is_parameter = np.array([bool(site.owner) for site in log.sites])[log.site[times]]
    given = np.array([site.owner in takers and bool(site.owner) for site in log.sites])[log.site[times]]
    for root in list(dict.fromkeys(held[given].tolist()))[:_MOST_NAMED]:
        first = int(times[given & (held == root)][0])
        outer = times[(held == root) & ~is_parameter & (times < first)]
        name = log.at(int(outer[-1]) if len(outer) else first).name
        names[root] = name if name not in names.values() else f"{name}#{len(names) + 1}"
    nodes.root_names = names


def _descent_of(log: Log, function: int) -> Descent | None:
    binds = log.sites[function].binds
    own = [site for site in log.sites if site.function == function]
    listed = [_neighbour_reads(log, function, own, place) for place in range(len(binds))]
    if not any(listed) and not log.heap.nodes.root_names:
        return None
    began, ended = log.spans_of(function)
    whole = began + len(binds) < len(log)
    given = log.value[began[whole, None] + np.arange(1, len(binds) + 1)].T
    callers = nesting(began[whole], ended[whole])
    for place, codes in enumerate(given):
        tree = _adjacent(codes, callers) if listed[place] else None
        if tree and not any(_has_every_edge(log, read, place, tree[0], tree[2]) for read in listed[place]):
            continue
        if tree := tree or _binary(log.heap, codes):
            there = codes != NONE
            further = [
                other
                for other, column in enumerate(given)
                if other != place
                and (column != column[0]).any()
                and not (column == codes[callers])[callers >= 0].all()
                and not any(
                    site.parts and site.variable == log.sites[binds[other]].variable for site in _binds(own)
                )
            ]
            count = len(np.unique(codes[there]))
            differing = (
                at for at in further if np.unique(given[[place, at]][:, there], axis=1).shape[1] > count
            )
            return Descent(place, *tree, sorted([place, *differing]), further, _is_table(log, function))
    return None


def _binds(sites: list[Site]) -> list[Site]:
    return [site for site in sites if site.kind == SiteKind.BIND]


def _binary(heap: Heap, codes: Array) -> tuple[Array, Array, Array, Array] | None:
    nodes = heap.nodes
    used = nodes.numbers(codes[codes != NONE])
    for root in nodes.root_names if len(used) else ():
        if np.isin(used, under := np.array(nodes.under(root))).all():
            places = np.full(len(nodes) + 1, -1)
            places[under] = np.arange(len(under))
            return nodes.codes[under], nodes.values[under], places[nodes.parents[under]], nodes.sides[under]
    return None


def _neighbour_reads(log: Log, function: int, own: list[Site], place: int) -> list[int]:
    """The sites that may read the neighbours of the vertex that a parameter holds."""
    sites, callee = log.sites, log.sites[function]

    def is_neighbour(call: Site) -> bool:
        """A counter, or arithmetic on one, is a position and no vertex."""
        if len(call.parts) <= place or not (parts := sites[call.parts[place]].parts):
            return False
        given = sites[parts[0]]
        binders = [sites[each] for each in log.binders.get(given.variable, ())]
        counted = (
            given.kind == SiteKind.NAME
            and not given.parts
            and not any(
                one.source or one.drawn_from or (one.parts and sites[one.parts[0]].kind != SiteKind.FORMULA)
                for one in binders
            )
        )
        return bool(call.loops) and given.kind != SiteKind.FORMULA and not counted

    calls = [site for site in own if site.kind == SiteKind.CALL and site.name == callee.name]
    if not calls or not all(map(is_neighbour, calls)):
        return []
    written = {site.variable for site in own if site.kind == SiteKind.WRITE}
    return [
        number
        for number in log.of_kind(SiteKind.READ, SiteKind.ROW)
        if (site := sites[number]) in own
        and site.variable not in written
        and [index.text for index in site.indices] == [sites[callee.binds[place]].name]
        and tagged(log.value[log.times(number)[0]], CONTAINER)
    ]


def _has_every_edge(log: Log, read: int, place: int, vertices: Array, parents: Array) -> bool:
    times = log.times(read)
    times = times[tagged(log.value[times], CONTAINER)]
    times = times[:: len(times) // _MOST_COUNTED + 1]
    order = np.argsort(vertices)
    nodes = order[np.searchsorted(vertices[order], log.value[log.frames_at(times) + 1 + place])]
    lengths = [len(list(log.contents.items(log.value_at[time] - CONTAINER, time))) for time in times.tolist()]
    spare = lengths - np.bincount(parents[parents >= 0], minlength=len(parents))[nodes]
    return bool((spare == 0).all() or (spare == (parents[nodes] >= 0)).all())


def _adjacent(codes: Array, callers: Array) -> tuple[Array, Array, Array, Array] | None:
    if (is_coded(codes) & ~tagged(codes, STRING)).any():
        return None
    vertices, firsts, which = np.unique(codes, return_index=True, return_inverse=True)
    above = np.where(callers >= 0, which[callers], -1)
    parents = above[firsts]
    if ((above != parents[which]) & (callers >= 0)).any():
        return None
    children: list[list[int]] = [[] for _ in range(len(vertices) + 1)]
    for vertex in np.argsort(-firsts).tolist():
        children[parents[vertex]].append(vertex)
    order, waiting = [], children[-1]
    while waiting:
        order.append(waiting.pop())
        waiting += children[order[-1]]
    places = np.append(np.argsort(order), [-1])
    return vertices[order], vertices[order], places[parents[order]], np.zeros(len(order), np.int64)


def _is_table(log: Log, function: int) -> bool:
    keeps = any(
        site.function == function and any(index.constant is None for index in site.indices)
        for site in map(log.sites.__getitem__, log.of_kind(SiteKind.WRITE))
    )
    return not keeps and bool((log.value[log.returns_of(function)] != NONE).any())
