"""A recursion's calls as arrays, and the calls that it would make with no memo.

Given the same arguments, a pure function makes the same calls. So with no memo each hit becomes a copy of
the subtree that did the work, and nothing need be run again.
"""

from array import array
from dataclasses import dataclass

import numpy as np

from visualizer.base.progress import Progress, unwatched
from visualizer.solver.trace import Array

MOST_CALLS = 100_000  # that are played with no memo
COUNTLESS_DIGITS = 1000
COUNTLESS: int = 10**COUNTLESS_DIGITS  # Counting stops here, or the counts alone could fill the memory.
_CALLS_PER_REPORT = 8192


@dataclass(frozen=True, eq=False)
class CallArrays:
    """In the order in which the calls began. Time counts beginnings and returns, from 1."""

    parents: Array  # -1 for an outermost call
    opened: Array
    closed: Array  # past the end, for one that never returns
    first: Array  # the earliest call with the same arguments
    hits: Array


def count_without_memo(calls: CallArrays, progress: Progress = unwatched) -> int:
    """At most COUNTLESS."""
    parents, workers = calls.parents.tolist(), _workers(calls).tolist()
    sizes = [1] * len(parents) + [0]  # The last is the parent of the outermost calls.
    for done, call in enumerate(np.argsort(calls.closed, kind="stable").tolist()):
        if done % _CALLS_PER_REPORT == 0:
            progress(done / len(parents))
        sizes[parents[call]] = min(sizes[parents[call]] + sizes[workers[call]], COUNTLESS)
    return sizes[-1]


def without_memo(
    calls: CallArrays, limit: int = MOST_CALLS, progress: Progress = unwatched
) -> tuple[CallArrays, Array]:
    """The first `limit` calls, and for each the one of `calls` that it copies."""
    workers = _workers(calls)
    children = np.argsort(calls.parents, kind="stable")
    bounds = np.searchsorted(calls.parents[children], np.arange(-1, len(workers) + 1)).tolist()
    # As lists, the memory of so many small objects would stay with the process.
    origins, parents, opened, closed = array("i"), array("i"), array("q"), array("q")
    stack, time = [(-1, iter(children[: bounds[1]]))], 0
    while stack:
        parent, waiting = stack[-1]
        origin, time = next(waiting, None), time + 1
        if origin is None:
            stack.pop()
            if parent >= 0:
                closed[parent] = time
            continue
        if len(origins) == limit:
            for call, _ in stack[1:]:
                closed[call] = time
            break
        if len(origins) % _CALLS_PER_REPORT == 0:
            progress(len(origins) / limit)
        worker = workers[origin]
        stack.append((len(origins), iter(children[bounds[worker + 1] : bounds[worker + 2]])))
        origins.append(origin)
        parents.append(parent)
        opened.append(time)
        closed.append(0)
    copied = np.array(origins)
    first, hits = earliest_equal(calls.first[copied]).astype(np.int32), np.zeros(len(origins), bool)
    return CallArrays(np.array(parents), np.array(opened), np.array(closed), first, hits), copied


def earliest_equal(keys: Array) -> Array:
    """For each key, the place where it first occurs."""
    _, earliest, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return np.asarray(earliest[kinds])


def _workers(calls: CallArrays) -> Array:
    """Each call itself or, for a hit, the latest that computed its value: a cache can be cleared."""
    order = np.lexsort((calls.closed, calls.first))
    latest = order[np.maximum.accumulate(np.where(calls.hits[order], 0, np.arange(len(order))))]
    workers = np.empty_like(order)
    workers[order] = np.where(calls.first[latest] == calls.first[order], latest, order)
    return workers
