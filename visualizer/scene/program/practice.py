"""The scene of a practice on a program's table. It shows only the writes that the learner has got past."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from visualizer.base.messages import msg
from visualizer.scene.model import Role, Scene
from visualizer.scene.practice import flattened, legend_of
from visualizer.scene.program.board import TableBoard
from visualizer.scene.program.drawing import MOST_MARKED, Drawing, DrawnSlice
from visualizer.scene.program.stage import TableStage
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.phrases import HIDDEN
from visualizer.teaching.practice.exercise import Question
from visualizer.teaching.practice.session import Practice
from visualizer.teaching.program.exercise import ProgramExercise
from visualizer.teaching.program.steps import full_name, holding
from visualizer.teaching.program.words import headline
from visualizer.tracing.model import Place, Recording, Table


class PracticeScenes:
    """Slow to make, and instant to draw."""

    def __init__(self, recording: Recording, table: Table) -> None:
        self._recording, self._board = recording, TableBoard(table)
        self._stage = TableStage(recording, self._board, None)
        self._panes: Sequence[DrawnSlice] = ()

    def place_at(self, panel: int, cell: Cell) -> Place | None:
        """In the latest scene. None for a cell of another table."""
        if panel >= len(self._panes) or self._panes[panel].board is not self._board:
            return None
        return self._board.layout.place_of(self._panes[panel].layer, cell)

    def panel_of(self, place: Place) -> int | None:
        """In the latest scene."""
        slot = Drawing(self._panes).find(self._board.table.name, place)
        return slot[0] if slot else None

    def cell_of(self, place: Place) -> Cell:
        return self._board.layout.cell_of(place)

    def scene(self, practice: Practice[Place], hide_answer: bool = True) -> Scene:
        exercise, name = practice.exercise, self._board.table.name
        assert isinstance(exercise, ProgramExercise)
        drawing = self._drawing(practice, exercise)
        self._panes = drawing.panes
        if practice.question not in (None, Question.NEXT):
            head = drawing.find(name, practice.cell)
            drawing.mark(name, practice.found[-MOST_MARKED:], Role.READ, head)
            for other in exercise.write.foreign[-MOST_MARKED:] if practice.question is Question.VALUE else ():
                drawing.mark(other.table, [other.place], Role.READ, head)
            drawing.mark(name, [practice.cell], Role.CURRENT)
        if practice.reply.refused:
            drawing.mark(name, [practice.reply.refused], Role.WRONG)
        done = not practice.left and practice.question is None
        return Scene(
            [replace(flattened(pane.panel()), ask=partial(_ask, pane)) for pane in drawing.panes],
            Explanation(""),
            HIDDEN if hide_answer and not done else headline(self._recording, self._board.table),
            [*legend_of({mark.role for pane in drawing.panes for mark in pane.marks}), *self._stage.lasting],
            focus=drawing.focus(name, practice.cell),
            links=drawing.links,
            main=len(drawing.panes) - 1,
        )

    def _drawing(self, practice: Practice[Place], exercise: ProgramExercise) -> Drawing:
        """Whichever slice the answer lies in, it is there to be clicked."""
        board, made = self._board, exercise.made
        wanted: Sequence[Place] = ()
        if practice.question is Question.READS:
            wanted = [read for read in exercise.reads() if read not in practice.found]
        elif practice.question is Question.CHOICE:
            wanted = exercise.winners()
        # Another table is shown as this write finds it. At the last write, the stage would show its end.
        moment = exercise.number if exercise.number < len(board.table) else made
        drawing = self._stage.drawing(moment, practice.cell, exercise.reads())
        if wanted and not any(drawing.find(board.table.name, place) for place in wanted):
            layer = board.layout.layer_of(wanted[0]) or 0
            drawing = Drawing(
                [DrawnSlice(board, made, layer, msg("The slice that is read.")), drawing.panes[-1]]
            )
        for pane in drawing.panes:
            if pane.board is board:
                pane.writes = made
        return drawing


def _ask(pane: DrawnSlice, cell: Cell) -> Explanation:
    """Only what the cell holds now: its later writes and its readers are questions to come."""
    table, place = pane.board.table, pane.board.layout.place_of(pane.layer, cell)
    if place is None:
        return Explanation(msg("No such cell"))
    title, (value, _) = msg("Cell {cell}", cell=full_name(table, place)), pane.board.held(pane.writes, place)
    if value < 0:
        return Explanation(title, msg("It has no value yet."))
    return Explanation(title, "", holding(table, place, table.values.text(value)))
