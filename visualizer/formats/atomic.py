"""The one way that the program writes a file."""

import ctypes
import errno
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from visualizer.base.messages import InputError, msg

_DRAFTS = f".{'[0-9a-f]' * 12}.part"
_ABANDONED_AFTER_SECONDS = 3600
_IN_USE, _LOOP = 32, 1921  # Windows' own numbers for errors
_PAUSES = (0.05, 0.1, 0.2, 0.4) if sys.platform == "win32" else ()  # seconds


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, then swap. A failure or a cancellation leaves the old file and nothing else."""
    target = _followed(path)  # Writing through a link should keep the link.
    _remove_abandoned_drafts(target.parent)
    # The slow part goes to a file with no name, which the system removes even if the program is killed.
    with _nameless_file(target.parent) as content:
        yield content
        content.seek(0)
        _swap_in(content, target)


def _nameless_file(folder: Path) -> BinaryIO:
    if sys.platform == "win32":
        # In a folder that is not ours to write in, `tempfile` would try two thousand million names.
        flags = os.O_RDWR | os.O_CREAT | os.O_EXCL | os.O_BINARY | os.O_TEMPORARY
        return os.fdopen(os.open(_draft_in(folder), flags), "w+b")
    return tempfile.TemporaryFile(dir=folder)


def _draft_in(folder: Path) -> Path:
    return folder / f".{os.urandom(6).hex()}.part"


def _followed(path: Path) -> Path:
    try:
        path.stat()
    except OSError as error:  # Any other fault shows when the file is written.
        if error.errno == errno.ELOOP or getattr(error, "winerror", None) == _LOOP:
            raise InputError(
                msg(
                    "The links that lead to “{name}” go round in a loop. Choose another name.", name=path.name
                )
            ) from error
    return Path(os.path.realpath(path))


def _swap_in(content: BinaryIO, target: Path) -> None:
    draft = _draft_in(target.parent)
    try:
        with draft.open("xb") as file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(file.fileno())
        _replace_patiently(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _replace_patiently(draft: Path, target: Path) -> None:
    """Windows replaces no open file. A virus scanner soon lets go, but Excel or a PDF reader does not."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return _replace(draft, target)
        time.sleep(pause)
    try:
        return _replace(draft, target)
    except PermissionError as error:
        if sys.platform == "win32" and target.is_file() and os.access(target, os.W_OK):
            reason = ctypes.FormatError(_IN_USE).rstrip(".。")  # Python says only "Permission denied".
            raise PermissionError(errno.EACCES, reason, str(target)) from error
        raise


def _replace(draft: Path, target: Path) -> None:
    if target.exists():
        # A swap needs only the folder's permission, so ask for the file's as well.
        target.open("ab").close()
        shutil.copymode(target, draft)
    draft.replace(target)


def _remove_abandoned_drafts(folder: Path) -> None:
    """A kill during the swap leaves one. A recent draft may be another window's."""
    for draft in folder.glob(_DRAFTS):
        with suppress(OSError):
            if time.time() - draft.lstat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()
