"""What compilers have made, kept in the user's cache folder. Two processes may use it at once.

An entry is a folder that is named by a hash of all that went into it. It is made under another name and
then renamed, so it is either whole or absent, and it never changes.
"""

import hashlib
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from uuid import uuid4

from platformdirs import user_cache_path

from visualizer.base.resources import resource

VARIABLE = "DP_VISUALIZER_CACHE"
MOST_BYTES = 10**9  # A precompiled header is about a tenth of it.
_IN_USE = 300  # seconds for which an entry is spared, as a compiler may be reading it
_ENTRY = re.compile(r"\w+-[0-9a-f]{32}|draft-\w+")


def cached(kind: str, key: Sequence[object], make: Callable[[Path], object]) -> Path:
    """Returns the entry. If there is none, `make` fills an empty folder. If that raises, nothing is kept."""
    root = _root()
    entry = root / f"{kind}-{hashlib.sha256(repr(list(key)).encode()).hexdigest()[:32]}"
    with suppress(FileNotFoundError):
        os.utime(entry)
        return entry
    draft = Path(mkdtemp(prefix="draft-", dir=root))
    try:
        make(draft)
        with suppress(OSError):  # Another process was first.
            draft.rename(entry)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    _trim(root)
    return entry


def sources() -> Path:
    """Returns an entry with the harnesses and the recorders, whose name changes when any of them does."""

    def copy(folder: Path) -> None:
        for name, data in files.items():
            write_dated(folder / name, data)

    files = _shipped()
    return cached("sources", [*files.items()], copy)


def write_dated(path: Path, data: bytes) -> None:
    """Writes a file with a fixed date, since Clang refuses a precompiled header whose sources seem new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    os.utime(path, (10**9, 10**9))


@cache
def _shipped() -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in (resource("judge"), resource("recorder"))
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }


def _root() -> Path:
    """What is in it gets run, so it must be the user's alone. If it cannot be, a temporary one serves."""
    with suppress(OSError):
        folder = os.environ.get(VARIABLE) or user_cache_path("dp-visualizer", appauthor=False)
        root = Path(folder).absolute() / "builds"
        root.mkdir(0o700, parents=True, exist_ok=True)
        status = root.stat()
        is_private = sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)
        if is_private and os.access(root, os.W_OK):
            return root
    return Path(_temporary().name)


@cache
def _temporary() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="dp-visualizer-", ignore_cleanup_errors=True)


def _trim(root: Path) -> None:
    """Removes the entries that were used longest ago, until the rest are within the cap."""
    entries = []
    for entry in root.iterdir():
        with suppress(OSError):  # Another process has removed it.
            if _ENTRY.fullmatch(entry.name):
                size = sum(path.stat().st_size for path in entry.rglob("*"))
                entries.append((entry.stat().st_mtime, size, entry))
    total = sum(size for _, size, _ in entries)
    for used, size, entry in sorted(entries):
        if total > MOST_BYTES and used < time.time() - _IN_USE:
            with suppress(OSError):
                shutil.rmtree(entry.rename(root / f"draft-{uuid4().hex}"))
            total -= size
