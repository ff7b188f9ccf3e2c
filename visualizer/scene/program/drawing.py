"""What a step draws over the panels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from visualizer.base.messages import Words
from visualizer.scene.model import Arrow, Link, Mark, Panel, Role, Token, Trail
from visualizer.scene.program.board import TableBoard
from visualizer.solver.trace import Array, Cell, Slot
from visualizer.tracing.model import Place, Write

MOST_MARKED = 300
_WEIGHTS = {Role.CHOSEN: 0.8, Role.READ: 0.25, Role.PATH: 0.6}


@dataclass(eq=False)
class DrawnSlice:
    """A slice of a table at some moment, and what is being drawn on it."""

    board: TableBoard
    writes: int
    layer: int = 0
    caption: Words | None = None
    marks: list[Mark] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    tags: list[tuple[Cell, Words]] = field(default_factory=list)

    def panel(self) -> Panel:
        panel = self.board.panel(self.writes, self.layer)
        return replace(
            panel,
            caption=self.board.caption_of(self.layer, self.caption or ""),
            marks=[*panel.marks, *self.marks],
            arrows=self.arrows,
            trails=self.trails,
            tokens=self.tokens,
            tags=[*panel.tags, *self.tags],
        )


class Drawing:
    """Takes places in the program's tables, and draws whichever of them the panes show."""

    def __init__(self, panes: Sequence[DrawnSlice]) -> None:
        self.panes = panes
        self.links: list[Link] = []

    def find(self, table: str, place: Place) -> Slot | None:
        for index in reversed(range(len(self.panes))):
            pane = self.panes[index]
            if pane.board.table.name == table and pane.board.layout.layer_of(place) == pane.layer:
                return (index, *pane.board.layout.cell_of(place))
        return None

    def mark(self, table: str, places: Iterable[Place], role: Role, toward: Slot | None = None) -> None:
        """With an arrow from each, if there is a cell to point it `toward`."""
        ring = Role.READ if role is Role.CHOSEN else role
        for slot in filter(None, (self.find(table, place) for place in places)):
            if slot != toward:
                self.panes[slot[0]].marks.append(Mark(slot[1:], ring))
                self._join(slot, toward, role)

    def point(self, table: str, tail: Place, head: Place, role: Role) -> None:
        if slot := self.find(table, tail):
            self._join(slot, self.find(table, head), role)

    def _join(self, tail: Slot, head: Slot | None, role: Role) -> None:
        if head and head[0] == tail[0]:
            self.panes[tail[0]].arrows.append(Arrow(tail[1:], head[1:], role, _WEIGHTS[role]))
        elif head:
            self.links.append(Link(tail, head, role, _WEIGHTS[role]))

    def focus(self, table: str, place: Place | None) -> Cell | None:
        """Where a cell is in the last pane, or in another slice of the same table, if it is there."""
        slot = None if place is None else self.find(table, place)
        return slot[1:] if slot and self.panes[slot[0]].board is self.panes[-1].board else None

    def write(self, table: str, write: Write) -> None:
        head, chosen = self.find(table, write.place), write.chosen[-MOST_MARKED:]
        self.mark(table, write.tests[-MOST_MARKED:], Role.TESTED)
        self.mark(table, (one for one in write.reads[-MOST_MARKED:] if one not in chosen), Role.READ, head)
        self.mark(table, chosen, Role.CHOSEN, head)
        for other in write.foreign[-MOST_MARKED:]:
            self.mark(other.table, [other.place], Role.READ, head)
        for wrap in write.wrapped[:MOST_MARKED]:
            self.mark(wrap.table, [wrap.place], Role.WRAPPED)
        self.mark(table, [write.place], Role.CURRENT)

    def walk(self, table: str, places: Iterable[Place] | Array, role: Role) -> None:
        """A trail for each stretch that stays in one pane. The places are inside the table."""
        rows = places if isinstance(places, np.ndarray) else np.array(list(places))
        if not len(rows):
            return
        panes, cells = np.full(len(rows), -1), np.zeros((len(rows), 2), np.int64)
        for index, pane in enumerate(self.panes):
            if pane.board.table.name == table:
                here = pane.board.layout.layers_of(rows) == pane.layer
                panes[here], cells[here] = index, pane.board.layout.cells_of(rows[here])
        bounds = np.flatnonzero(np.diff(panes, prepend=-2, append=-2))
        shown = panes[bounds[:-1]] >= 0
        for start, stop in zip(bounds[:-1][shown].tolist(), bounds[1:][shown].tolist(), strict=True):
            self.panes[panes[start]].trails.append(Trail(cells[start:stop], role))
            if start and panes[start - 1] >= 0:
                tail, head = (
                    (panes.item(at), cells.item(at, 0), cells.item(at, 1)) for at in (start - 1, start)
                )
                self.links.append(Link(tail, head, role, 0.6))
