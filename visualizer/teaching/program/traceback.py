"""A program's winning choices in words, one cell at a time."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from visualizer.base.clipping import clipped
from visualizer.base.formula import NO_FORMULA, TableCell
from visualizer.base.messages import Words, counted, msg
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.phrases import lines
from visualizer.teaching.program.source import SourceLines
from visualizer.teaching.program.steps import MOST_NAMED, call_name, formula, full_name, holding, why_it_stops
from visualizer.teaching.program.working import tied_with, winning_calls
from visualizer.tracing.model import Place, Table, Write


class BaseCase(NamedTuple):
    """A call that returned without storing its value."""

    name: str
    value: str
    place: Place | None  # the cell that its arguments would index


def base_case_of(table: Table, place: Place) -> BaseCase | None:
    """The one such call that a cell's value was built on, if it was built on no cell."""
    calls, history = table.calls, table.history(place)
    if calls is None or not history or not len(calls.closed) or (write := table.write(history[-1])).chosen:
        return None
    if len(winners := winning_calls(table, write)) != 1:
        return None
    time = bisect_left(range(int(calls.closed.max()) + 1), history[-1], key=calls.writes_by)
    for call in np.flatnonzero(np.isin(calls.parents, np.flatnonzero(calls.closed == time))).tolist():
        result = int(calls.results[call])
        if call_name(calls, call) == winners[0] and result >= 0 and calls.place(call) is None:
            return BaseCase(winners[0], clipped(table.values.text(result), 40), calls.stands_at(call))
    return None


def explain_choice(
    table: Table,
    place: Place,
    sources: Sequence[Place],
    write: Write | None,
    source_lines: SourceLines,
    passed: int | None,
) -> Explanation:
    """Why the traceback goes from a cell to its `sources`, having `passed` some cells without a step.

    `write` is the one that chose them, if the cell still holds its value. `passed` is None at the answer.
    """
    opening: Words = ""
    if passed is None:
        opening = msg("The table is full. To find the path, start at the answer.")
    elif passed:
        opening = counted(
            "We follow the choices through {count:,} more cell.",
            "We follow the choices through {count:,} more cells.",
            passed,
        )
    title = msg("Traceback at {cell}", cell=full_name(table, place))
    reason = _reason(table, place, sources, write)
    if write is None:
        return Explanation(title, (opening, reason))
    working = formula(table, write)
    quoted = source_lines.quoted(write.line) if write.line else ""
    return Explanation(title, lines((opening, reason), quoted), working)


def _listed(table: Table, places: Sequence[Place]) -> Words:
    named = [*(full_name(table, place) for place in places[:MOST_NAMED]), *["…"] * (len(places) > MOST_NAMED)]
    if len(named) == 1:
        return named[0]
    first = reduce(lambda one, other: msg("{one}, {other}", one=one, other=other), named[:-1])
    return msg("{one} and {other}", one=first, other=named[-1])


def _reason(table: Table, place: Place, sources: Sequence[Place], write: Write | None) -> Words:
    if not sources and (base := base_case_of(table, place)):
        return msg("Where did this value come from?"), msg(
            "From {call}, which returned {value} without storing it, so the traceback ends here.",
            call=base.name,
            value=base.value,
        )
    if not sources:
        return why_it_stops(table, place) or msg("It builds on no other cell, so the traceback ends here.")
    cells, question = _listed(table, sources), msg("Where did this value come from?")
    if len(sources) > 1:
        return question, msg("From {cells} together, so it splits, and we follow each part.", cells=cells)
    if write is None and table.unrolled and place[1:] == sources[0][1:]:
        return msg("Nothing better came along, so this is still the value of {cell}.", cell=cells)
    if write is None:
        return msg("When the answer used this cell, its value came from {cell}.", cell=cells)
    beaten = [one for one in write.reads if one not in write.chosen and one != place]
    tied = tied_with(TableCell(table.name, sources[0]), write.working)
    if equal := [one for one in beaten if TableCell(table.name, one) in tied]:
        told = msg(
            "From {cell}. It ties with {others}, which would do as well.",
            cell=cells,
            others=_listed(table, equal),
        )
        return question, told
    if write.contested and beaten:
        return question, msg(
            "From {cell}, which was chosen over {others}.", cell=cells, others=_listed(table, beaten)
        )
    return question, msg("From {cell}, so we go there next.", cell=cells)


def conclusion(table: Table, answer: Place, value: str | None) -> Explanation:
    """`value` is what the answer's cell ends with, if it is still there."""
    told = msg(
        "The answer comes from {cell}. The lit cells are the choices that led to it.",
        cell=full_name(table, answer),
    )
    return Explanation(
        msg("The finished table"), told, NO_FORMULA if value is None else holding(table, answer, value)
    )


def explain_walk(start: Words, end: Words, grid: str, leaves_the_answer: bool) -> Explanation:
    if leaves_the_answer:
        told = msg(
            "The same choices are a path across {grid}. Follow it from the answer at {first} to {last}. "
            "Each value is for the rest of the way.",
            grid=grid,
            first=start,
            last=end,
        )
    else:
        told = msg(
            "The same choices are a path across {grid}. Follow it from {first} to {last}, "
            "and watch the value turn into the answer.",
            grid=grid,
            first=start,
            last=end,
        )
    return Explanation(msg("The walk"), told)
