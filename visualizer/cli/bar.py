"""Progress on a terminal."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from visualizer.base.progress import Progress

_BAR = "{desc} {percentage:3.0f}% {bar} {elapsed}"


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Being told to end is treated like Ctrl+C, so that the work cleans up after itself."""
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tqdm(
            desc=label, total=1, bar_format=_BAR, disable=None, leave=False, delay=0.5, miniters=0
        ) as bar:

            def advance(fraction: float) -> None:
                bar.update(fraction - bar.n)

            yield advance
    finally:
        signal.signal(signal.SIGTERM, usual)
