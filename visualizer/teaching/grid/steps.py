"""A grid problem's steps in words and formulas."""

from collections.abc import Sequence
from dataclasses import replace
from typing import overload

from visualizer.base.formula import (
    INPUT_GRID,
    Formula,
    FormulaLine,
    Leaf,
    TableCell,
    best_of,
    general_line,
    result_line,
    values_line,
)
from visualizer.base.messages import Message, Words, counted, msg
from visualizer.base.numbers import cell_name, elided, number, rounded, with_minus
from visualizer.solver.grid.problem import Board, Entry, Move
from visualizer.solver.grid.recursion import RecursionTrace, Tally
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.table import GridTable
from visualizer.solver.trace import Cell, Kind, Step
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.catalogue import method_text, table_text
from visualizer.teaching.grid.formulas import CellLeaves
from visualizer.teaching.phrases import DIRECTIONS


def call_text(table: GridTable, cell: Cell) -> str:
    return f"{table_text(table).function}{cell_name(cell)}"


def entry_name(row: object, column: object) -> str:
    """A cell as the code beside the table writes it."""
    return f"dp[{row}][{column}]"


def _formula(table: GridTable, cell: Cell, *lines: FormulaLine) -> Formula:
    return Formula.of(Leaf(name=entry_name(*cell), cell=_table_cell(table, cell)), *lines)


def _stating(table: GridTable, cell: Cell, value: str, *above: FormulaLine) -> Formula:
    return _formula(table, cell, *above, result_line(value, _table_cell(table, cell)))


def _table_cell(table: GridTable, cell: Cell) -> TableCell | None:
    return TableCell(table.method.name, cell) if cell in table.board else None


@overload
def entry_text(table: GridTable, entry: None) -> str: ...
@overload
def entry_text(table: GridTable, entry: Entry) -> Message | str: ...
def entry_text(table: GridTable, entry: Entry | None) -> Message | str:
    """What follows an equals sign in a sentence."""
    if entry is None:
        return "∅"
    text = table_text(table)
    if text.note and text.stated:
        last = text.stated(entry, table.exact, None)[-1]
        return msg("{value}, with {more}", value=elided(entry[0]), more=last.words)
    return elided(entry[0])


def before_the_first_step(solution: Solution, recursive: bool) -> Explanation:
    text = method_text(solution)
    if solution.table is None:
        formula = Formula.of(msg("next cell"), general_line(text.rule))
        return Explanation(msg("Before the first step"), text.meaning, formula)
    if recursive:
        sentence = msg(
            "The memo is empty. The first call asks for the answer, and other cells wait to be called."
        )
    elif solution.table.method.forward:
        sentence = msg(
            "The table is empty. It fills from the start, so each cell finds its neighbours ready."
        )
    else:
        sentence = msg("The table is empty. It fills from the goal, so each cell finds its neighbours ready.")
    name = f"{table_text(solution.table).function}(i, j)" if recursive else entry_name("i", "j")
    formula = Formula.of(Leaf(name=name), general_line(text.rule))
    return Explanation(msg("Before the first step"), sentence, formula)


def explain_cell(table: GridTable, cell: Cell) -> Explanation:
    title = msg("Cell {cell}", cell=cell_name(cell))
    working, text = table.working(cell), table_text(table)
    if working.kind is Kind.WALL:
        return Explanation(
            title,
            msg("This is a wall. No path may stand here, so it holds nothing."),
            _stating(table, cell, text.nothing),
        )
    if working.kind is Kind.NO_PATH:
        sentence = (
            msg("No path from the start reaches this cell, though it is free, so it is marked ∅.")
            if table.method.forward
            else msg("No path leads from this cell to the goal, though it is free, so it is marked ∅.")
        )
        return Explanation(title, sentence, _stating(table, cell, text.nothing, general_line(text.rule)))
    lines, reasons = text.reason(working, CellLeaves(table.method.name, working, cell == table.answer_cell))
    rule = [] if working.kind is Kind.BASE else [general_line(text.rule)]
    return Explanation(title, reasons, _formula(table, cell, *rule, *lines))


def withheld(table: GridTable, cell: Cell) -> Explanation:
    """A cell whose value must not be given away."""
    formula = _stating(table, cell, "?", general_line(table_text(table).rule))
    return Explanation(msg("Cell {cell}", cell=cell_name(cell)), msg("This value is hidden."), formula)


def explain_call(trace: RecursionTrace, table: GridTable, step_number: int) -> Explanation:
    """`table` is the trace's own, or the same with exact counts. The formula is named for the call."""
    told, cell = _explain_call(trace, table, step_number), trace.step(step_number).focus[1:]
    target = Leaf(name=call_text(table, cell), cell=_table_cell(table, cell))
    return replace(told, formula=Formula.of(target, *told.formula.lines[1:]))


def _explain_call(trace: RecursionTrace, table: GridTable, step_number: int) -> Explanation:
    step = trace.step(step_number)
    cell = step.focus[1:]
    name = call_text(table, cell)
    if step.kind is Kind.CALL:
        return Explanation(
            msg("Call {name}", name=name), _why_called(trace, step_number), _stating(table, cell, "?")
        )
    title = msg("Return from {name}", name=name)
    if step.kind is Kind.OFF_GRID:
        sentence = msg("This call is off the grid, so it returns at once with a value that never counts.")
        return Explanation(title, sentence, _stating(table, cell, returned_text(table, cell)))
    if step.kind is Kind.MEMO_HIT:
        sentence = msg("A memo hit: this cell was computed before, so the call returns at once.")
        return Explanation(title, sentence, _formula(table, cell, *_stated(table, cell)))
    explanation = explain_cell(table, cell)
    return Explanation(title, explanation.sentence, explanation.formula)


def returned_text(table: GridTable, cell: Cell) -> str:
    """What a call returns, in brief. Its cell may be off the grid."""
    text = table_text(table)
    if cell not in table.board:
        return text.nothing if text.stated else with_minus(text.body.outside.replace("inf", "∞"))
    if (entry := table.entry(cell)) is None:
        return text.nothing
    return f"{elided(entry[0])} {text.note(entry[1])}" if text.note else elided(entry[0])


def _stated(table: GridTable, cell: Cell) -> Sequence[FormulaLine]:
    text, entry, place = table_text(table), table.entry(cell), _table_cell(table, cell)
    if entry is None:
        return [result_line(text.nothing, place)]
    return text.stated(entry, table.exact, place) if text.stated else [result_line(number(entry[0]), place)]


def _why_called(trace: RecursionTrace, step_number: int) -> Words:
    if step_number == 1:
        return msg("The first call asks for the cell that holds the answer.")
    row, column = trace.caller(step_number)
    return msg(
        "{caller} needs this neighbour, and waits for it.", caller=call_text(trace.table, (row, column))
    )


def tally_words(tally: Tally) -> Words:
    return (
        msg(
            "Calls so far: {calls:,}. Of those, computing a cell: {computed:,}; memo hits: {hits:,}; "
            "off the grid: {off:,}; the base case: {base:,}.",
            calls=tally.calls,
            computed=tally.computed,
            hits=tally.memo_hits,
            off=tally.off_grid,
            base=tally.base_cases,
        ),
        msg("Calls that met a wall: {walls:,}.", walls=tally.walls) if tally.walls else "",
        counted(
            "With no memo, the same work takes {calls} call.",
            "With no memo, the same work takes {calls} calls.",
            tally.without_memo,
            calls=rounded(tally.without_memo),
        ),
    )


def explain_move(board: Board, step: Step) -> Explanation:
    here, there = step.focus[1:], step.chosen[0][1:]
    way = DIRECTIONS[Move.between(here, there)]
    values = [number(int(board.cells[slot[1:]])) for slot in step.reads]
    if len(values) == 1:
        sentence = msg("The only way on is {way}.", way=way)
    elif values[0] == values[1]:
        sentence = msg("The neighbours tie, so it goes {way}, and never asks what lies beyond.", way=way)
    else:
        sentence = msg("It goes {way}, to the larger neighbour, and never asks what lies beyond.", way=way)
    options = [
        Leaf(value, cell=TableCell(INPUT_GRID, slot[1:]))
        for value, slot in zip(values, step.reads, strict=True)
    ]
    largest = number(int(board.cells[there]))
    formula = Formula.of(
        msg("next cell"),
        values_line(best_of("max", options, [value == largest for value in values])),
        result_line(largest, TableCell(INPUT_GRID, there)),
    )
    return Explanation(msg("Cell {cell}", cell=cell_name(here)), sentence, formula)
