"""Keeps the process from holding memory that it no longer uses."""

import ctypes
import gc
import sys

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """With glibc's heap for each thread, one worker cannot reuse the tables that another has freed."""
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    """By itself, glibc returns only the end of its heap, so one small block can pin all that is below it."""
    gc.collect()
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)
