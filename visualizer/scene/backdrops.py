"""What stays the same while a failed program's table plays beside the right one: layout, titles and input."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial, singledispatch
from typing import NamedTuple

import numpy as np

from visualizer.base.formula import Formula, TableCell
from visualizer.base.messages import Words, msg
from visualizer.diagnosis.solution_check.grid_replay import GridReplay
from visualizer.diagnosis.solution_check.paired_replay import PairedReplay
from visualizer.diagnosis.solution_check.replay import Replay
from visualizer.scene.grid.analysis import input_shades
from visualizer.scene.grid.panels import input_panel
from visualizer.scene.model import Axis, Panel, Shade
from visualizer.scene.program.layout import SliceLayout, layout_of
from visualizer.solver.trace import Array, Cell
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.catalogue import table_text
from visualizer.teaching.grid.steps import explain_cell
from visualizer.teaching.program.steps import full_name
from visualizer.teaching.program.words import key_text, table_caption
from visualizer.tracing.model import Place, Table

_YOURS, _RIGHT = msg("Your table"), msg("The right table")


class Backdrop(NamedTuple):
    inputs: Sequence[Panel]
    yours: Panel  # blank
    right: Panel
    cells: Mapping[Place, Cell]  # where each is drawn
    shades: Array  # of the right table, once it is full
    explain: Callable[[Place], Explanation]  # a cell of the right table


@singledispatch
def backdrop_of(replay: Replay) -> Backdrop:
    raise TypeError(replay)


@backdrop_of.register
def _of_a_grid(replay: GridReplay) -> Backdrop:
    table, board = replay.table, replay.table.board
    shades = np.where(table.has_path(), Shade.PLAIN, Shade.NO_PATH).astype(np.uint8)
    shades[board.walls_in(board.cells)] = Shade.WALL
    return Backdrop(
        [input_panel(board, input_shades(board))],
        Panel.blank(_YOURS, msg("Laid out as the grid, with no padding"), board.shape),
        Panel.blank(_RIGHT, _meaning(replay), board.shape),
        {(row, column): (row, column) for row, column in np.ndindex(board.shape)},
        shades,
        lambda place: explain_cell(table, (place[0], place[1])),
    )


def _meaning(replay: GridReplay) -> Words:
    """What a cell means in the right table, which is written as the program writes its own."""
    convention, method = replay.check.convention, replay.table.method
    if convention.meaning.note or method.recurrence.shown < 2:
        return convention.meaning.note or table_text(replay.table).meaning
    way = msg("from the start to here") if method.forward else msg("from here to the goal")
    if len(convention.fields) == 2:
        if convention.fields[0] == method.recurrence.count_field:
            return msg("Count, score: the best paths {way}", way=way)
        return msg("Score, count: the best paths {way}", way=way)
    if convention.fields[0] == method.recurrence.count_field:
        return msg("The number of best paths {way}", way=way)
    return msg("The best score {way}", way=way)


@backdrop_of.register
def _of_two_programs(replay: PairedReplay) -> Backdrop:
    table = replay.table
    blank, cells = _flattened(table)
    shades = np.full(blank.shape, Shade.ABSENT, np.uint8)
    for place, cell in cells.items():
        shades[cell] = Shade.PLAIN if replay.expected(place) else Shade.ABSENT

    def locate(cell: TableCell) -> Cell | None:
        return cells.get(cell.place) if cell.table == table.name else None

    name = replay.paired.right.table.name
    caption = msg("The reference's {name}, laid out as yours", name=name)
    if replay.is_mirrored:
        caption = msg("The reference's {name} on the input back to front, laid out as yours", name=name)
    yours = replace(
        blank, title=msg("Your table, {name}", name=table.name), caption=table_caption(table), locate=locate
    )
    right = replace(blank, title=_RIGHT, caption=caption)
    return Backdrop([], yours, right, cells, shades, partial(_by_the_reference, replay))


def _flattened(table: Table) -> tuple[Panel, dict[Place, Cell]]:
    """Slices go one below another, so that the whole of a small table is in sight."""
    layout = layout_of(table) if len(table.shape) < 3 else SliceLayout(table)
    places = list(np.ndindex(table.shape))
    if len(table.shape) < 3:
        blank = replace(Panel.blank("", "", layout.shape), rows=layout.rows, columns=layout.columns)
        return blank, {place: layout.cell_of(place) for place in places}
    (height, width), leading = layout.shape, layout.dimensions[:-1]

    def label(row: int) -> str:
        indices = (*layout.leading(row // height), row % height)
        return ", ".join(map(key_text, leading, indices))

    rows = Axis(", ".join(one.name or "·" for one in leading), key=label)
    blank = Panel.blank("", "", (math.prod(table.shape) // width, width))
    cells = {}
    for place in places:
        row, column = layout.cell_of(place)
        cells[place] = (layout.layer_of(place) or 0) * height + row, column
    return replace(blank, rows=rows, columns=layout.columns), cells


def _by_the_reference(replay: PairedReplay, place: Place) -> Explanation:
    right, theirs = replay.paired.right, replay.paired.counterpart(place)
    title = msg("Cell {cell}", cell=replay.name(place))
    if theirs is None or not right.is_meant(theirs):
        return Explanation(title, msg("The reference does not work this cell out, so it is not compared."))
    named = msg("In the reference it is {cell}.", cell=full_name(right.table, theirs))
    number = right.last_write.get(theirs)
    working = right.table.write(number).working if number else None
    return Explanation(
        title, named, working or Formula.stating(right.table.cell_name(theirs), replay.expected(place))
    )
