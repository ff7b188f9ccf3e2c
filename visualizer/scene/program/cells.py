"""Answers "why is this number here?" for any cell of a run, at any step."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any

from visualizer.base.clipping import clipped
from visualizer.base.messages import Words, counted, msg
from visualizer.scene.program.board import TableBoard
from visualizer.scene.program.drawing import DrawnSlice
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.phrases import lines
from visualizer.teaching.program.refusals import not_improved
from visualizer.teaching.program.source import SourceLines
from visualizer.teaching.program.steps import (
    formula,
    full_name,
    holding,
    names,
    reasons,
    variables,
    withheld,
)
from visualizer.tracing.model import ABSENT, Place, Table, Write

_MOST_LOOKED_BACK = 1000  # writes to one cell, so that a click is answered at once


def setting_write(board: TableBoard, place: Place, writes: int) -> tuple[int, int] | None:
    """The write that gave a cell its value, and how many have left it unchanged since."""
    history = board.table.history(place)
    last = first = bisect_right(history, writes) - 1
    if last < 0:
        return None
    value = board.held(int(history[last]), place)[0]
    while first > max(0, last - _MOST_LOOKED_BACK) and board.held(int(history[first - 1]), place)[0] == value:
        first -= 1
    return int(history[first]), last - first


def readers_of(table: Table, place: Place) -> list[Place]:
    return [reader for reader in table.readers(place) if reader != place]


def about_cell(pane: DrawnSlice, place: Place | None, source: SourceLines) -> Explanation:
    board, table = pane.board, pane.board.table
    value = ABSENT if place is None else board.held(pane.writes, place)[0]
    if place is None or value == ABSENT:
        return Explanation(msg("No such cell"), msg("{name} has no cell here.", name=table.name))
    title = msg("Cell {cell}", cell=full_name(table, place))
    if place == board.secret:
        return withheld(table, place, title)
    history, readers = table.history(place), readers_of(table, place)
    to_come = len(history) - bisect_right(history, pane.writes)
    later = counted("{count:,} write to it is to come.", "{count:,} writes to it are to come.", to_come)
    more = (
        later if to_come else "",
        msg("It is read by {cells}.", cells=names(table, readers)) if len(readers) else "",
        msg("The rest of the run may add to that.") if table.is_early and (to_come or len(readers)) else "",
    )
    if found := setting_write(board, place, pane.writes):
        number, idle = found
        left = not_improved(idle, board.write(int(history[-1 - to_come]))) if idle else ""
        write = board.write(number)
        when = msg("Written when {variables}.", variables=variables(write)) if write.variables else ""
        sentence = lines(
            (reasons(table, write), when, more),
            source.quoted(write.line) if write.line else "",
            left,
        )
        return Explanation(title, sentence, formula(table, write))
    if value < 0:
        may_come = to_come or table.is_early
        return Explanation(
            title, (msg("It has no value yet.") if may_come else msg("It is never given a value."), more)
        )
    origin = (
        msg("This pass has not written it, so it keeps the value that it came with.")
        if table.unrolled
        else msg("It still has the value that it was made with.")
    )
    return Explanation(title, (origin, more), holding(table, place, table.values.text(value)))


class CellHistory(Sequence[tuple[int, Words]]):
    """Each write to a cell: its step, and a line about it that is made when it is asked for."""

    def __init__(self, numbers: Sequence[int], about: Callable[[int], tuple[int, Write, str]]) -> None:
        """`about` gives the step, the write and the value for one of the numbers."""
        self._numbers, self._about = numbers, about

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[one] for one in range(len(self))[index]]
        step, write, text = self._about(int(self._numbers[index]))
        value = msg("removed") if write.removed else clipped(text, 40)
        if not write.line:
            return step, msg("At the end of the run: {value}", value=value)
        line = msg("Step {step:,}, line {line}: {value}", step=step, line=write.line, value=value)
        return step, (line, f"({variables(write)})") if write.variables else line


def history_of(board: TableBoard, place: Place, step_of_write: Callable[[int], int]) -> CellHistory:
    table = board.table

    def about(number: int) -> tuple[int, Write, str]:
        write = table.write(number)
        return step_of_write(number), write, "?" if place == board.secret else table.values.text(write.value)

    return CellHistory(table.history(place), about)
