"""The scenes of a user's program filling a table, ending on its chain of choices or on its error."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.scene.model import Panel, Role, Scene
from visualizer.scene.playing import Playing
from visualizer.scene.program.bare_show import ProgramShow
from visualizer.scene.program.board import TableBoard
from visualizer.scene.program.cells import about_cell, history_of, readers_of, setting_write
from visualizer.scene.program.drawing import MOST_MARKED, Drawing, DrawnSlice
from visualizer.scene.program.frames import Frame, Frames
from visualizer.scene.program.rerun import CHANGED, Changes
from visualizer.scene.program.stage import TableStage
from visualizer.scene.program.timeline import CallTimeline
from visualizer.scene.program.traceback import Traceback
from visualizer.scene.traceback import traceback_counter
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.phrases import lines
from visualizer.teaching.program.refusals import why_not
from visualizer.teaching.program.words import headline
from visualizer.tracing.model import ABSENT, Place, Recording, Table


class TableShow(ProgramShow):
    table: Table

    def __init__(
        self,
        recording: Recording,
        playing: Playing,
        source: str,
        table: Table,
        progress: Progress,
        last_run: Recording | None = None,
    ) -> None:
        super().__init__(recording, playing, source)
        self.table, self.board = table, TableBoard(table, table.answer_place if playing.hide_answer else None)
        self._hides = playing.hide_answer
        self._stage = TableStage(recording, self.board, playing.layer)
        self._changes = None if playing.hide_answer else Changes.since(last_run, recording, table)
        progress(0.7)
        self._frames = frames = Frames(self._stage, self._source, recording, playing.hide_answer)
        self._work, self.layers = (
            frames.timeline.steps,
            1 if self._stage.is_pair else self.board.layout.layers,
        )
        if not playing.hide_answer:
            self._headline = headline(recording, table)
        self._last = frames.failed(recording.error) if recording.error else frames.last()
        self._traceback = None
        if not recording.error and not playing.hide_answer and table.branches:
            self._traceback = Traceback(self._stage, self._source, self._last)
            self._traceback_steps, self._last = self._traceback.steps, self._traceback.finished
        self._last_asked = self._last.drawing.panes

    def scene(self, step: int) -> Scene:
        frame = self._frame(step)
        if step in (0, self.steps):
            frame = frame._replace(explanation=self._with_notices(frame.explanation))
        scene, later = self._scene(frame), step - self.fill_steps
        return replace(scene, counter=traceback_counter(later, self._traceback_steps)) if later > 0 else scene

    def traced_at(self, step: int) -> Place | None:
        """The cell that the traceback has come to."""
        later = step - self.fill_steps
        return self._traceback.place_at(later) if self._traceback and later > 0 else None

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        return self._asked(self._frame(step).drawing.panes, panel, cell)

    def asked_place(self, step: int, place: Place) -> Scene:
        """As `asked`, turning to the cell's slice if need be."""
        layout, panes = self.board.layout, self._stage.drawing(self.writes_at(step), place).panes
        layer = layout.layer_of(place) or 0
        if self._stage.is_pair:
            return self._asked(panes, layer, layout.cell_of(place))
        panes = [*panes[:-1], DrawnSlice(self.board, panes[-1].writes, layer)]
        return self._asked(panes, len(panes) - 1, layout.cell_of(place))

    def place_asked(self, panel: int, cell: Cell) -> Place | None:
        """Where in this table a cell of the scene that was last asked about is."""
        pane = self._last_asked[min(panel, self._stage.main)]
        return self.board.layout.place_of(pane.layer, cell) if pane.board is self.board else None

    @property
    def last_call_step(self) -> int:
        timeline = self._frames.timeline
        return timeline.end if isinstance(timeline, CallTimeline) else 0

    def _asked(self, panes: Sequence[DrawnSlice], panel: int, cell: Cell) -> Scene:
        self._last_asked = panes
        pane, write = panes[min(panel, len(panes) - 1)], None
        table, place = pane.board.table, pane.board.layout.place_of(pane.layer, cell)
        drawing = Drawing([DrawnSlice(one.board, one.writes, one.layer, one.caption) for one in panes])
        if place is not None:
            drawing.mark(table.name, readers_of(table, place)[:MOST_MARKED], Role.READER)
            if (found := setting_write(pane.board, place, pane.writes)) is None:
                drawing.mark(table.name, [place], Role.CURRENT)
            else:
                drawing.write(table.name, write := pane.board.write(found[0]))
        others = [entry for entry in self._stage.legend(write) if entry[0] is not Role.CURRENT]
        legend = [(Role.CURRENT, msg("this cell")), *others, (Role.READER, msg("read by"))]
        about = self._ask(pane, cell)
        # The numbers in a test might give the answer away.
        if place is not None and not self._hides and pane.board.held(pane.writes, place)[0] != ABSENT:
            told = why_not(table, place, pane.writes, self._source)
            about = replace(about, sentence=lines(about.sentence, told))
        return self._scene(Frame(drawing, about, legend))

    def history(self, panel: int, cell: Cell) -> Sequence[tuple[int, Words]]:
        pane = self._last_asked[min(panel, self._stage.main)]
        place = pane.board.layout.place_of(pane.layer, cell)
        return (
            () if place is None else history_of(pane.board, place, partial(self._step_by, pane.board.table))
        )

    def line_at(self, step: int) -> int | None:
        if self._traceback and self._work < step:
            return self._traceback.line_at(step - self._work) if step < self.steps else None
        return super().line_at(step) if step > self._work else self._frames.line_at(step)

    def step_of_write(self, number: int) -> int:
        return self._frames.timeline.step_of_write(number)

    def writes_at(self, step: int) -> int:
        return self._frames.timeline.at(min(step, self._work)).writes

    def time_at(self, step: int) -> int:
        return self._frames.timeline.time_at(min(step, self._work))

    def whole(self, step: int) -> Iterator[Panel]:
        """For text: every slice, with no row wrapped."""
        board, writes = TableBoard(self.table, self.board.secret, as_text=True), self.writes_at(step)
        frame = self._frame(step)
        yield from (pane.panel() for pane in frame.drawing.panes if pane.board is not self.board)
        lit = np.zeros((0, len(self.table.shape)), np.int64)
        if frame.path:
            lit = np.unique(np.concatenate(self.table.branches), axis=0)
        layers = board.layout.layers_of(lit)
        for layer in range(board.layout.layers):
            drawing = Drawing([DrawnSlice(board, writes, layer)])
            if frame.path:
                drawing.mark(self.table.name, map(tuple, lit[layers == layer].tolist()), Role.PATH)
            elif traced := self.traced_at(step):
                drawing.mark(self.table.name, [traced], Role.CURRENT)
            elif 0 < step < min(self.steps, self._work + 1) and (
                number := self._frames.timeline.at(step).write
            ):
                drawing.mark(self.table.name, [self.table.write(number).place], Role.CURRENT)
            yield drawing.panes[0].panel()

    def _frame(self, step: int) -> Frame:
        if self._traceback and step > self._work:
            return self._traceback.at(step - self._work)
        return self._last if step == self.steps else self._frames.at(step)

    def _step_by(self, table: Table, number: int) -> int:
        """The first step by which a write to any table on show has been made."""
        if table is not self.table:
            number = bisect_left(range(len(self.table)), number, key=partial(table.writes_when, self.table))
        return self.step_of_write(number) if number else 0

    def _scene(self, frame: Frame) -> Scene:
        return Scene(
            [*map(self._panel, frame.drawing.panes)],
            frame.explanation,
            self._headline,
            [*frame.legend, CHANGED] if self._changes else frame.legend,
            focus=frame.focus,
            kind=frame.kind,
            summary=frame.summary,
            path=frame.path,
            links=frame.drawing.links,
            main=self._stage.main,
            seconds=frame.seconds,
        )

    def _panel(self, pane: DrawnSlice) -> Panel:
        panel = replace(pane.panel(), ask=partial(self._ask, pane), outside=self._stage.outside(pane.board))
        if self._changes and pane.board is self.board:
            return replace(panel, areas=[self._changes.area(self.board.layout, pane.layer, pane.writes)])
        return panel

    def _ask(self, pane: DrawnSlice, cell: Cell) -> Explanation:
        place = pane.board.layout.place_of(pane.layer, cell)
        about = about_cell(pane, place, self._source)
        if self._changes and pane.board is self.board and (before := self._changes.about(place)):
            return replace(about, sentence=(before, about.sentence))
        return about
