"""Keeps slow extras out of the way of the charts while a number is being dragged."""

import time

from visualizer.base.progress import Progress

_NAPS, _NAP_SECONDS = 20, 0.004


def debounce(progress: Progress) -> None:
    """For a worker. If another edit comes meanwhile, the work is cancelled before it has cost anything."""
    for _ in range(_NAPS):
        time.sleep(_NAP_SECONDS)
        progress(0)
