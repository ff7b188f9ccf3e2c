"""What a command shows on a terminal: its streams, notes, progress and exit status."""

import codecs
import errno
import io
import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from visualizer.base.messages import Words, say
from visualizer.base.progress import Progress

PROGRAM = "dp-visualizer"
BAD_INPUT, FAILURE, INTERRUPTED = 2, 1, 130
_ESCAPED = "dp-visualizer-escaped"
_BAR = "{desc} {percentage:3.0f}% {bar} {elapsed}"


def tell(words: Words, language: str = "en") -> None:
    print(f"{PROGRAM}: {say(words, language)}", file=sys.stderr)


def prepare_streams() -> None:
    """Makes them take any text, also on Windows, where a redirected one has a legacy code page."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # under pythonw.exe
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8", errors=_ESCAPED))  # noqa: SIM115
    codecs.register_error(_ESCAPED, _escaped)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors=_ESCAPED)


def _escaped(error: UnicodeError) -> tuple[str, int]:
    """As JSON does it, since an answer may be JSON."""
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


def is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument, but names no file as it does for a bad path."""
    return isinstance(error, BrokenPipeError) or (
        sys.platform == "win32"
        and isinstance(error, OSError)
        and (error.errno, error.filename) == (errno.EINVAL, None)
        and not sys.stdout.isatty()
    )


def abandon_output() -> None:
    """Python would complain again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Being told to end is treated like Ctrl+C, so that the work cleans up after itself."""
    from tqdm import tqdm  # Late: most commands show no progress.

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
