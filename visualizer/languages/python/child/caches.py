"""Lets a cached recursion go as deep as any other."""

import functools
import importlib.util
import sys


def deepen_caches() -> None:
    """Python 3.12 and 3.13 stop a recursion through C code at a few thousand calls, and `cache` is in C.

    The library has the same cache written in Python, which it uses when the one in C cannot be imported.
    """
    if not (3, 12) <= sys.version_info[:2] <= (3, 13):
        return
    spec = importlib.util.find_spec("functools")
    assert spec and spec.loader
    in_python, in_c = importlib.util.module_from_spec(spec), sys.modules["_functools"]
    sys.modules["_functools"] = None  # type: ignore[assignment]
    try:
        spec.loader.exec_module(in_python)
    finally:
        sys.modules["_functools"] = in_c
    vars(functools)["_lru_cache_wrapper"] = in_python._lru_cache_wrapper
