"""Speeds up the imports at start-up."""

import builtins
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def fast_imports() -> Iterator[None]:
    # Starting threads that nothing here uses would double the time of NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _unhook_imports()
    # What loading creates lives to the end, so the collector need never look at it.
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def load_qt() -> None:
    """Call it before importing what uses Qt."""
    import PySide6  # noqa: F401

    _unhook_imports()


def _unhook_imports() -> None:
    """PySide reads the source of every module imported after it, for `__feature__`, which none here uses."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
