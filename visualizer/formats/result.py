"""The result object, which `solve --json` prints and an exported .json holds."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from visualizer.base.messages import Message, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.formats.subjects import subject_of
from visualizer.solver.catalogue import method_of
from visualizer.solver.subject import Case
from visualizer.solver.trace import Array


@dataclass(frozen=True)
class Query:
    """What to solve, and how. Use `of`, which fills in defaults and refuses what does not apply."""

    case: Case
    method: str
    order: str | None = None
    path: int | None = None
    modulus: int | None = None
    compared: str | None = None
    note: Message | None = None  # what whoever asked should be told

    @classmethod
    def of(cls, case: Case, method: str | None = None, **wishes: Any) -> "Query":
        return subject_of(case.problem).checked(cls(case, method_of(case.problem, method), **wishes))


def does_not_apply(flag: str, case: Case) -> Message:
    return msg("{flag} does not apply to {problem}.", flag=flag, problem=case.problem.name)


@dataclass(frozen=True)
class Pieces:
    """A long JSON list, given as consecutive runs of its items, so that it is never whole in memory."""

    runs: Iterator[object]
    expected: int


def result_json(query: Query, with_table: bool, progress: Progress = unwatched) -> Iterator[str]:
    """The object as text, in pieces. Any refusal comes before the first piece."""
    fields: dict[str, object] = {"problem": query.case.problem.name, "method": query.method}
    fields |= subject_of(query.case.problem).result(query, with_table, progress)
    for index, (key, value) in enumerate(fields.items()):
        yield f'{", " if index else "{"}"{key}": '
        yield from _text_of(value, progress)
    yield "}\n"


def _text_of(value: object, progress: Progress) -> Iterator[str]:
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield ", " if index else "["
            yield from _text_of(item, progress)
        yield "]"
    elif isinstance(value, Pieces):
        yield "["
        for index, run in enumerate(value.runs):
            progress(index / value.expected)
            yield (", " if index else "") + json.dumps(run)[1:-1]
        yield "]"
    else:
        yield json.dumps(value)


def in_pieces(array: Array, at_a_time: int = 1) -> Pieces:
    starts = range(0, len(array), at_a_time)
    return Pieces((array[start : start + at_a_time].tolist() for start in starts), len(starts))
