"""One player alone on the track: where they stand after each roll, and when they finish."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from visualizer.base.progress import Progress
from visualizer.solver.sugoroku.game import PRIME
from visualizer.solver.trace import Array

# Chances are carried scaled up, since floats near underflow are slow and imprecise.
SCALE = 2.0**200
_NEGLIGIBLE = SCALE * 1e-300 * 1e-30
_ROLLS_BETWEEN_TRIMS = 8


class Spread(NamedTuple):
    """Chances, times SCALE, after some number of rolls."""

    moved: int  # how many squares from the start `standing` begins
    standing: Array  # of being on each square short of the goal
    arrived: float  # of having reached the goal with the last roll


def spreads(distance: int, faces: int, rolls: int, progress: Progress) -> Iterator[Spread]:
    """The spread after 0, 1, ... `rolls` rolls. It ends early once no chance is left on the track."""
    die = np.full(faces, 1 / faces)
    moved, standing = 0, np.array([SCALE])
    yield Spread(moved, standing, 0.0)
    for roll in range(1, rolls + 1):
        landed = np.convolve(standing, die)
        moved += 1
        standing, beyond = landed[: distance - moved], landed[distance - moved :]
        if roll % _ROLLS_BETWEEN_TRIMS == 0:
            progress(roll / rolls)
            kept = np.flatnonzero(standing > _NEGLIGIBLE)
            low, high = (int(kept[0]), int(kept[-1]) + 1) if kept.size else (0, 0)
            moved, standing = moved + low, standing[low:high]
        yield Spread(moved, standing, beyond.sum() if beyond.size else 0.0)
        if not standing.size:
            return


class Finish(NamedTuple):
    """Chances by the number of rolls, from 0."""

    exactly: Array  # of reaching the goal with that roll
    later: Array  # of still being short of it


def finish(distance: int, faces: int, rolls: int, progress: Progress) -> Finish:
    arrivals = np.zeros(rolls + 2)
    for roll, spread in enumerate(spreads(distance, faces, rolls, progress)):
        arrivals[roll] = spread.arrived
    arrivals[-1] = spread.standing.sum()
    # Summed from the far end: one minus a sum would lose a tiny chance.
    from_here_on = np.cumsum(arrivals[::-1])[::-1]
    return Finish(arrivals[:-1] / SCALE, from_here_on[1:] / SCALE)


def unfinished_ways(distance: int, faces: int, rolls: int, progress: Progress) -> list[int]:
    """How many sequences of 0, 1, ... `rolls` rolls fall short of the goal."""
    ways = np.zeros(distance, object)  # by the squares moved beyond one a roll
    ways[0] = 1
    totals = []
    for roll in range(rolls + 1):
        progress(roll / rolls)
        running = np.cumsum(ways)
        totals.append(running[-1] if running.size else 0)
        ways = np.concatenate([running[:faces], running[faces:] - running[:-faces]])[:-1]
    return totals


def unfinished_residues(distance: int, faces: int, rolls: int, progress: Progress) -> list[int]:
    """`unfinished_ways` modulo the prime, by inclusion and exclusion.

    Over the k dice that would show more than they have faces, t rolls have the sum of
    (-1)^k C(t, k) C(m, t) ways, with m = distance - 1 - k faces. A term is m! / (k! (t-k)! (m-t)!).
    """
    if faces == 1:  # the most terms, for the plainest answer
        return [int(roll < distance) for roll in range(rolls + 1)]
    factorial, inverse = _factorials(distance)
    ways = np.zeros(rolls + 1, np.int64)
    terms = min((distance - 1) // (faces + 1), rolls) + 1
    for k in range(terms):
        progress(k / terms)
        m = distance - 1 - k * faces
        last = min(m, rolls)
        weight = (-1) ** k * factorial[m] * int(inverse[k]) % PRIME
        below = _reduced(inverse[: last - k + 1] * inverse[m - last : m - k + 1][::-1])
        ways[k : last + 1] += _reduced(below * weight)
    return [int(count) for count in ways % PRIME]


def _reduced(values: Array) -> Array:
    # NumPy divides by a constant several times faster than it takes a remainder.
    remainders: Array = values - values // PRIME * PRIME
    return remainders


def _factorials(count: int) -> tuple[list[int], Array]:
    """The factorials of 0 to count - 1 modulo the prime, and their inverses."""
    factorial = [1]
    for factor in range(1, count):
        factorial.append(factorial[-1] * factor % PRIME)
    inverse = [pow(factorial[-1], -1, PRIME)]
    for factor in range(count - 1, 0, -1):
        inverse.append(inverse[-1] * factor % PRIME)
    return factorial, np.array(inverse[::-1], np.int64)
