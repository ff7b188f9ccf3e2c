"""The result object, which `solve --json` prints and an exported .json holds."""

import json
from collections.abc import Iterator
from typing import Any

from visualizer.base.progress import Progress, unwatched
from visualizer.formats.file_subject import Pieces, Query
from visualizer.formats.subjects import subject_of
from visualizer.solver.subject import Case, method_of


def query_for(case: Case, method: str | None = None, **wishes: Any) -> Query:
    """A query with its defaults filled in. Raises InputError for a wish that does not apply."""
    return subject_of(case.problem).checked(Query(case, method_of(case.problem, method), **wishes))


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
