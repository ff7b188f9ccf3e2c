"""Chooses the few colours of a GIF's frame."""

from collections.abc import Iterable

import numpy as np

from visualizer.solver.trace import Array

_MOST_COLOURS = 255  # Index 0 lets the last frame show through.
_CLOSE_ENOUGH, _UNSEEN = 20, 3  # of 255, in each channel
_FLAT_RUN = (-6, 6, -3, 3, -1, 1)  # A colour is flat if it repeats this far along a row or a column.
_SHIFTS = np.array([[16], [8], [0]])


class Quantizer:
    """A heat map's shades are exact, since they are data. So are the colours of flat areas and straight
    lines, so that what is rubbed out leaves no ghost.

    If `thrifty`, the soft edges of text share a few colours, which makes an animation much smaller.
    """

    def __init__(self, shades: Iterable[int], *, thrifty: bool) -> None:
        self._shades = np.array(sorted(shades), np.uint32)
        self._tolerances = [_CLOSE_ENOUGH] if thrifty else [_CLOSE_ENOUGH, _UNSEEN]

    def indexed(self, pixels: Array, places: Array) -> tuple[Array, Array]:
        """A palette, and the place in it of each pixel at `places`."""
        values = pixels.take(places)
        colours, counts = np.unique(values, return_counts=True)
        which = colours.searchsorted(values)  # `return_inverse` would take a far slower sort.
        exact = self._shades.take(self._shades.searchsorted(colours), mode="clip") == colours
        others = (~exact[which]).nonzero()[0]
        exact[which[others[_flat(pixels, places[others])]]] = True
        order = np.lexsort((-counts, ~exact))
        channels = (colours[order] >> _SHIFTS & 0xFF).astype(np.int16)
        palette = list(range(min(max(1, int(exact.sum())), _MOST_COLOURS)))
        distances = [_distances(channels[:, palette], channels)]
        errors = distances[0].min(axis=0)
        # Then, again and again, the commonest colour that has nothing close enough.
        for tolerance in self._tolerances:
            while len(palette) < _MOST_COLOURS and (colour := (errors > tolerance).tobytes().find(1)) >= 0:
                palette.append(colour)
                distances.append(_distances(channels[:, colour, None], channels))
                np.minimum(errors, distances[-1][0], out=errors)
        nearest = np.empty(len(colours), np.uint8)
        nearest[order] = np.concatenate(distances).argmin(axis=0)
        return channels.T[palette].astype(np.uint8), nearest[which]


def _distances(these: Array, those: Array) -> Array:
    distances: Array = np.maximum.reduce(np.abs(these[:, :, None] - those[:, None]))
    return distances


def _flat(pixels: Array, places: Array) -> Array:
    flat, values = np.zeros(len(places), bool), pixels.take(places)
    for stride in (1, pixels.shape[1]):
        alike = np.arange(len(places))
        for reach in _FLAT_RUN:
            alike = alike[values[alike] == pixels.take(places[alike] + stride * reach, mode="clip")]
        flat[alike] = True
    return flat
