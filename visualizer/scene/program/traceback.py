"""The steps after a program's fill: its winning choices a cell at a time, and then all of them."""

from collections.abc import Sequence

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.scene.model import LegendEntries, Role, Token
from visualizer.scene.program.cells import setting_write
from visualizer.scene.program.drawing import MOST_MARKED, Drawing
from visualizer.scene.program.frames import Frame
from visualizer.scene.program.stage import TableStage
from visualizer.scene.traceback import MOST_TRACED, gliding_seconds, stops_along
from visualizer.solver.trace import Array
from visualizer.teaching.program.source import SourceLines
from visualizer.teaching.program.steps import full_name, winning_choices
from visualizer.teaching.program.traceback import base_case_of, conclusion, explain_choice, explain_walk
from visualizer.teaching.program.words import short_number
from visualizer.tracing.model import Place, Write
from visualizer.tracing.tables.scales import Lazy

_WINNERS = (Role.PATH, msg("winning choices"))


class Traceback:
    """Of a table that has `branches`. Its steps count from 1, and the last is the finished picture."""

    def __init__(self, stage: TableStage, source: SourceLines, last: Frame) -> None:
        """`last` is the fill's last step."""
        self._stage, self._source, self._table = stage, source, stage.board.table
        self._branches = self._table.branches
        self._turns = _turns(self._branches)
        self._stops = stops_along(max(int(turns[-1]) for turns in self._turns) + 1, MOST_TRACED)
        # The route goes on to a base case that the memo never stores, such as a grid's goal.
        self._route = chain = self._branches[0]
        self._base = None
        base = base_case_of(self._table, tuple(chain[-1].tolist())) if stage.input_name else None
        if base and base.place and not (chain == base.place).all(1).any():
            self._route, self._base = np.vstack([chain, base.place]), base
        walks = len(self._branches) == 1 and len(stage.on_the_input(self._route)) > 1
        # A grid is crossed from its top left. An answer at that end was worked out against the way of travel.
        self._leaves_the_answer = walks and self._route[0].tolist() < self._route[-1].tolist()
        self.steps = len(self._stops) + walks + 1
        self.finished = self._finished(last)

    def at(self, step: int) -> Frame:
        if step == self.steps:
            return self.finished
        return self._finding(step - 1) if step <= len(self._stops) else self._walking()

    def place_at(self, step: int) -> Place | None:
        return self._choice(step - 1)[0] if step <= len(self._stops) else None

    def line_at(self, step: int) -> int | None:
        write = self._write(*self._choice(step - 1)) if step <= len(self._stops) else None
        return (write.line or None) if write else None

    def _choice(self, index: int) -> tuple[Place, list[Place]]:
        """The cell of a step, and those that it built on."""
        found = []
        for branch, turns in zip(self._branches, self._turns, strict=True):
            at = int(turns.searchsorted(self._stops[index]))
            if at < len(turns) and turns[at] == self._stops[index]:
                found.append([tuple(place) for place in branch[at : at + 2].tolist()])
        place = found[0][0]
        sources = [move[1] for move in found if move[0] == place and len(move) > 1]
        if not sources and (write := self._write(place, [])):  # It may join a branch that went on from here.
            sources = [one for one in write.chosen if one != place and self._has_move(place, one)]
        return place, list(dict.fromkeys(sources))

    def _has_move(self, place: Place, source: Place) -> bool:
        return any(
            ((branch[:-1] == place).all(1) & (branch[1:] == source).all(1)).any() for branch in self._branches
        )

    def _write(self, place: Place, sources: Sequence[Place]) -> Write | None:
        """The one that gave a cell its value, unless it has been overwritten since it chose `sources`."""
        if (found := setting_write(self._stage.board, place, len(self._table))) is None:
            return None
        write = self._table.write(found[0])
        return write if {*sources} <= {*write.chosen} else None

    def _finding(self, index: int) -> Frame:
        table, stop = self._table, self._stops[index]
        place, sources = self._choice(index)
        write = self._write(place, sources)
        drawing = self._stage.drawing(len(table), place, sources)
        for branch, turns in zip(self._branches, self._turns, strict=True):
            if turns[0] < stop or branch is self._branches[0]:
                self._draw(drawing, branch[: turns.searchsorted(stop) + 1])
        read = write.reads[-MOST_MARKED:] if write and sources else ()
        drawing.mark(table.name, (one for one in dict.fromkeys((*read, *sources)) if one != place), Role.READ)
        for source in sources:
            self._point(drawing, table.name, source, place)
        drawing.mark(table.name, [place], Role.CURRENT)
        if grid := self._stage.input_name:
            here = [tuple(one) for one in self._stage.on_the_input(np.array([place])).tolist()]
            drawing.mark(grid, here, Role.CURRENT)
            for source in sources if here else ():
                for there in self._stage.on_the_input(np.array([source])).tolist():
                    self._point(drawing, grid, tuple(there), here[0])
        passed = stop - self._stops[index - 1] - 1 if index else None
        return Frame(
            drawing,
            explain_choice(table, place, sources, write, self._source, passed),
            [(Role.CURRENT, msg("this step")), (Role.READ, msg("reads")), _WINNERS, *self._stage.lasting],
            drawing.focus(table.name, place),
        )

    def _name(self, place: Place) -> Words:
        return self._base.name if self._base and place == self._base.place else full_name(self._table, place)

    def _travelled(self, branch: Array) -> Array:
        return branch if self._leaves_the_answer else branch[::-1]

    def _point(self, drawing: Drawing, name: str, source: Place, place: Place) -> None:
        tail, head = (place, source) if self._leaves_the_answer else (source, place)
        drawing.point(name, tail, head, Role.PATH)

    def _draw(self, drawing: Drawing, branch: Array) -> None:
        drawing.walk(self._table.name, self._travelled(branch), Role.PATH)
        if grid := self._stage.input_name:
            route = self._route if np.array_equal(branch, self._branches[0]) else branch
            drawing.walk(grid, self._stage.on_the_input(self._travelled(route)), Role.PATH)

    def _walking(self) -> Frame:
        stage, table = self._stage, self._table
        cells = stage.on_the_input(self._travelled(self._route))
        places = cells - stage.input_offset

        def label(at: int) -> str:
            row, column = places[at].tolist()
            if self._base and (row, column) == self._base.place:
                return short_number(self._base.value)
            return stage.board.panel(len(table), 0).texts((slice(row, row + 1), slice(column, column + 1)))[
                0
            ][0]

        first, last = (tuple(places[at].tolist()) for at in (0, -1))
        drawing = stage.drawing(len(table), last)
        self._draw(drawing, self._branches[0])
        drawing.panes[0].tokens.append(Token(cells, label))
        drawing.panes[-1].tokens.append(Token(places))
        explanation = explain_walk(
            self._name(first), self._name(last), stage.input_name, self._leaves_the_answer
        )
        legend, seconds = [_WINNERS, *stage.lasting], gliding_seconds(len(cells))
        return Frame(drawing, explanation, legend, drawing.focus(table.name, last), seconds=seconds)

    def _finished(self, last: Frame) -> Frame:
        """The full table, with the winning choices lit."""
        stage, table, chain = self._stage, self._table, self._branches[0][::-1]
        end: Place = tuple(chain[-1].tolist())
        layers = stage.board.layout.layers_of(chain)
        elsewhere = chain[layers != layers[-1]][-1:]  # The slice that it comes from goes beside its end's.
        drawing = stage.drawing(len(table), end, [tuple(place) for place in elsewhere.tolist()])
        for branch in self._branches:
            self._draw(drawing, branch)
        drawing.mark(table.name, [end], Role.CURRENT)
        legend: LegendEntries = [(Role.CURRENT, msg("the answer's cell")), _WINNERS, *stage.lasting]
        held = stage.board.held(len(table), end)[0]
        explanation = conclusion(table, end, table.values.text(held) if held >= 0 else None)
        chains = [_places(self._travelled(one)) for one in (self._route, *self._branches[1:])]
        path = winning_choices(table, chains, tuple(chain[0].tolist()), self._name)
        # The last write's loop variables say nothing of the answer's cell.
        summary = "" if table.calls is None else last.summary
        return last._replace(
            drawing=drawing, explanation=explanation, legend=legend, focus=None, summary=summary, path=path
        )


def _places(route: Array) -> Sequence[Place]:
    return Lazy(len(route), lambda at: tuple(route[at].tolist()))


def _turns(branches: Sequence[Array]) -> list[Array]:
    """When the traceback comes to each cell of each branch, from 0, with no gaps.

    Cells go by their distance from the answer. A few get a turn each; of many, those equally far share one.
    """
    if len(branches) == 1:
        return [np.arange(len(branches[0]))]
    depth_of: dict[Place, int] = {}
    keys = []
    for branch in branches:
        places = [tuple(place) for place in branch.tolist()]
        keys.append(list(enumerate(places, depth_of.get(places[0], 0))))
        for depth, place in keys[-1]:
            depth_of.setdefault(place, depth)
    order = sorted({key for branch_keys in keys for key in branch_keys})
    if len(order) > MOST_TRACED:
        return [np.array([depth for depth, _ in branch_keys]) for branch_keys in keys]
    return [np.array([order.index(key) for key in branch_keys]) for branch_keys in keys]
