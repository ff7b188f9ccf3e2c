"""Reads the subjects whose input is a text of its own, such as a program, and offers them to other tabs."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from visualizer.base.messages import InputError
from visualizer.formats.file_subject import SourceFormat
from visualizer.formats.reading import Ambiguous, Choice, Reading, ReadRequest
from visualizer.formats.subjects import subject_of
from visualizer.solver.catalogue import GRID_PROBLEMS, WITH_A_TAB


def sources() -> Iterator[SourceFormat]:
    return (source for problem in WITH_A_TAB.values() if (source := subject_of(problem).source))


def source_with_suffix(suffix: str, request: ReadRequest) -> SourceFormat | None:
    """The format that files with this suffix have, of those that the request allows."""
    allowed = sources() if request.may_switch else [subject_of(request.problem).source]
    return next((source for source in allowed if source and suffix.lower() in source.suffixes), None)


def for_tables(request: ReadRequest) -> ReadRequest:
    """The request for reading tables. A problem that has none leaves them to the first that has."""
    has_none = request.may_switch and subject_of(request.problem).source
    return replace(request, problem=GRID_PROBLEMS[0]) if has_none else request


def read_source_or_tables(
    text: str, request: ReadRequest, read_tables: Callable[[ReadRequest], Reading]
) -> Reading:
    expected = subject_of(request.problem).source
    if expected and (not request.may_switch or expected.recognises(text)):
        return Reading(expected.read(text, ""))
    found = next((one for one in sources() if one.recognises(text)), None) if request.may_switch else None
    if found is None:
        return read_tables(for_tables(request))
    offer = Choice(found.offer, lambda: Reading(found.read(text, "")))
    try:
        return replace(read_tables(for_tables(request)), instead=offer).noting(found.held_a_grid)
    except Ambiguous as doubt:
        raise Ambiguous(doubt.message, (offer, *doubt.choices)) from None
    except InputError as error:
        raise Ambiguous(found.held_no_grid(error.message), [offer]) from None
