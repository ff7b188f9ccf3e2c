"""Places a forest's nodes: each parent midway over its children, and subtrees as close as they fit."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

from visualizer.base.progress import Progress

_REPORT_EVERY = 2048


@dataclass(slots=True)
class _Side:
    """The outermost place at each level of a subtree, deepest first, before `shift` is added."""

    places: list[float]
    shift: float = 0.0

    def over(self, other: "_Side") -> "_Side":
        """This side, and below it the other's, if that goes deeper. It costs the lesser height."""
        if len(self.places) >= len(other.places):
            return self
        other.places[-len(self.places) :] = [place + self.shift - other.shift for place in self.places]
        return other


def tidy_places(parents: Sequence[int], progress: Progress, sides: Sequence[int] = ()) -> Sequence[float]:
    """In linear time and without recursion. Nodes come in preorder, and neighbours end up 1 or more apart.

    An only child goes half a place to its side, if it has one: -1 or 1.
    """
    count = len(parents)
    places = array("d", [0]) * count  # at first, from the parent's last child
    middles = array("d", [0]) * (count + 1)  # of each node's children; the last is of the roots
    below: dict[int, tuple[_Side, _Side]] = {}  # the left and right of the children placed so far
    for node in reversed(range(count)):
        if node % _REPORT_EVERY == 0:
            progress(1 - node / count)
        left, right = below.pop(node) if node in below else (_Side([]), _Side([]))
        for side in (left, right):
            side.shift -= middles[node]
            side.places.append(-side.shift)
        parent = parents[node]
        if parent in below:
            later_left, later_right = below[parent]
            levels = zip(reversed(right.places), reversed(later_left.places), strict=False)
            place = min(theirs - ours for ours, theirs in levels) + later_left.shift - right.shift - 1
            left.shift += place
            right.shift += place
            left, right = left.over(later_left), later_right.over(right)
            places[node], middles[parent] = place, place / 2
        elif sides:
            middles[parent] = -sides[node] / 2
        below[parent] = left, right
    for node, parent in enumerate(parents):
        places[node] += (places[parent] if parent >= 0 else 0) - middles[parent]
    return places
