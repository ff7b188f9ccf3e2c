"""What a subject declares about its files: how it is read, saved, copied and solved for a result."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from visualizer.base.messages import Message, msg
from visualizer.base.progress import Progress
from visualizer.formats.parsing.table import TextTable
from visualizer.formats.reading import Reading
from visualizer.solver.subject import Case
from visualizer.solver.trace import Array


@dataclass(frozen=True)
class Query:
    """What to solve, and how. `query_for` makes one."""

    case: Case
    method: str
    order: str | None = None
    path: int | None = None
    modulus: int | None = None
    compared: str | None = None
    note: Message | None = None  # what whoever asked should be told


def does_not_apply(flag: str, case: Case) -> Message:
    return msg("{flag} does not apply to {problem}.", flag=flag, problem=case.problem.name)


@dataclass(frozen=True)
class Pieces:
    """A long JSON list, given as consecutive runs of its items, so that it is never whole in memory."""

    runs: Iterator[object]
    expected: int


def in_pieces(array: Array, at_a_time: int = 1) -> Pieces:
    starts = range(0, len(array), at_a_time)
    return Pieces((array[start : start + at_a_time].tolist() for start in starts), len(starts))


@dataclass(frozen=True)
class SourceFormat:
    """How a subject is read whose input is a text of its own, and no table."""

    suffixes: Collection[str]
    recognises: Callable[[str], bool]
    read: Callable[[str, str], Case]  # from the text, and its file's suffix or ""
    reread: Callable[[Any, Any], Case]  # the work, with what its file holds taken from a new reading
    fields: Callable[[Any], dict[str, object]]  # its keys in a document
    from_fields: Callable[[dict[str, Any]], Case]
    offer: Message  # to open it in its own tab
    held_a_grid: Message
    held_no_grid: Callable[[Message], Message]  # from the reason


@dataclass(frozen=True)
class FileSubject:
    """`Any` is the subject's own kind of case or problem."""

    read_table: Callable[[TextTable, Any, Progress], Reading]
    json_rows: Callable[[Any, Progress], Iterator[str]]  # each item of `plain`, as JSON without spaces
    judge_input: Callable[[Any], str]
    checked: Callable[[Query], Query]  # with its defaults filled in. It refuses what does not apply.
    answer: Callable[[Query], str]
    result: Callable[[Query, bool, Progress], dict[str, object]]  # the keys, with or without the table
    orders: Collection[str] = ()  # those that a document may name
    shown: Collection[str] = ()  # the keys that its documents may have for what is on show
    views: Collection[str] = ()  # those that a document may name
    numbers: int | None = None  # how many an input has, if it is no grid
    has_walls: Callable[[Any], bool] = lambda problem: False  # If so, its cells may be drawn.
    version: int = 1  # of its documents: the earliest that can hold it, so that old releases open the rest
    version_for: Callable[[Any], int] = lambda case: 1  # a later one, for a case that needs it
    source: SourceFormat | None = None
