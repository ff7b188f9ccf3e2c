"""What `trace` and `check` share: reading a user's program, and speaking of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from visualizer.base.messages import InputError, Words, msg
from visualizer.formats.parsing.text import place_of_line
from visualizer.formats.program.source import source_text
from visualizer.languages.source import SeveralEntries


def read_bytes(path: Path, most: int) -> bytes:
    """One byte more than `most` shows that there is too much."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise InputError(msg("Cannot read “{path}”: {reason}", path=path, reason=error.strerror)) from None


def decoded(data: bytes) -> str:
    return source_text(data) if data else ""


@contextmanager
def asking_for_the_function() -> Iterator[None]:
    try:
        yield
    except SeveralEntries as several:
        raise InputError(msg("{question} Name one with --function.", question=several.message)) from None


def placed(words: Words, line: int | None) -> Words:
    return words if line is None else msg("{place}: {cause}", place=place_of_line(line), cause=words)
