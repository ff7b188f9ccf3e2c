"""The scene of a practice. It shows only what the learner has worked out."""

from dataclasses import replace
from functools import partial

from visualizer.base.messages import msg
from visualizer.base.numbers import cell_name
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.panels import input_panel, step_arrows, table_panel
from visualizer.scene.model import Arrow, Mark, Role, Scene, Trail
from visualizer.scene.practice import flattened, legend_of
from visualizer.solver.grid.recursion import RecursionTrace
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.catalogue import text_of
from visualizer.teaching.grid.exercise import GridExercise
from visualizer.teaching.grid.steps import explain_cell
from visualizer.teaching.phrases import HIDDEN
from visualizer.teaching.practice.exercise import Question
from visualizer.teaching.practice.session import Practice


def practice_scene(analysis: Analysis, practice: Practice[Cell], hide_answer: bool = True) -> Scene:
    exercise = practice.exercise
    assert isinstance(exercise, GridExercise)
    current: list[Mark] = []
    trails: list[Trail] = []
    marks, arrows = [], []
    if practice.question not in (None, Question.NEXT):
        current = [Mark(practice.cell, Role.CURRENT)]
        marks = [Mark(cell, Role.READ) for cell in practice.found]
        arrows = [Arrow(cell, practice.cell, Role.READ, 0.15) for cell in practice.found]
    elif practice.last:
        arrows = [
            arrow
            for arrow in step_arrows(exercise.table.working(practice.last).as_step())
            if arrow.role is Role.CHOSEN
        ]
    if practice.reply.refused:
        marks.append(Mark(practice.reply.refused, Role.WRONG))
    if practice.question is Question.NEXT and practice.hinted and isinstance(exercise.trace, RecursionTrace):
        trails = [Trail(exercise.trace.stack((practice.step or 0) + 1)[:-1], Role.OPEN_CALL)]
    ask = partial(_ask, practice, exercise)
    grid = input_panel(analysis.board, analysis.input_shades.__getitem__)
    table = table_panel(analysis, exercise.filled.__getitem__, analysis.table_shades)
    table = flattened(table)
    roles = {*(mark.role for mark in (*current, *marks)), *(arrow.role for arrow in arrows)}
    roles |= {trail.role for trail in trails}
    done = not practice.left and practice.question is None
    return Scene(
        (
            replace(grid, caption=msg("The grid is locked while you practise."), marks=current, ask=ask),
            replace(table, marks=[*marks, *current], arrows=arrows, trails=trails, ask=ask),
        ),
        Explanation(""),
        HIDDEN
        if hide_answer and not done
        else text_of(analysis.board.problem).headline(analysis.solution, analysis.counts),
        legend_of(roles),
        focus=practice.cell,
    )


def _ask(practice: Practice[Cell], exercise: GridExercise, cell: Cell) -> Explanation:
    in_question = cell == practice.cell and practice.question is not None
    if exercise.table.board.is_wall(cell) or (exercise.filled[cell] and not in_question):
        return explain_cell(exercise.table, cell)
    return Explanation(msg("Cell {cell}", cell=cell_name(cell)), msg("This one is yours to work out."))
