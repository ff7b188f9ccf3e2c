"""Speeds up the imports at start-up."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def fast_imports() -> Iterator[None]:
    # Starting threads that nothing here uses would double the time of NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # What loading creates lives to the end, so the collector need never look at it.
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
