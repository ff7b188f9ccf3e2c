"""A failed solution's table beside the right one, in the order in which the program wrote it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.base.numbers import cell_name
from visualizer.diagnosis.solution_check.replay import Replay, shown
from visualizer.diagnosis.solution_check.verdicts import Diagnosis
from visualizer.judge.model import Verdict
from visualizer.scene.grid.analysis import input_shades
from visualizer.scene.grid.panels import input_panel
from visualizer.scene.model import Area, Askable, Mark, Panel, Role, Scene, Shade
from visualizer.scene.playing import Playing
from visualizer.solver.trace import Array, Cell
from visualizer.teaching.explanation import Explanation, Headline
from visualizer.teaching.grid.catalogue import table_text
from visualizer.teaching.grid.steps import explain_cell
from visualizer.teaching.phrases import HIDDEN

_GRID, _YOURS, _RIGHT = range(3)


def failure_show(verdict: Verdict, diagnosis: Diagnosis, playing: Playing) -> "FailureShow | None":
    """The show of a failed solution's table, or None where no wrong cell was found."""
    if verdict.failure is None or diagnosis.replay is None or diagnosis.cell is None:
        return None
    meaning = msg("Your program gave {got}.", got=verdict.failure.response.got)
    headline = HIDDEN if playing.hide_answer else Headline(verdict.failure.expected, meaning)
    return FailureShow(diagnosis.replay, diagnosis.cell, headline)


def _meaning(replay: Replay) -> Words:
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


class RightRace:
    """Sugoroku's state table, titled so that nobody takes it for the program's own."""

    def __init__(self, show: Askable) -> None:
        self._show, self.steps, self.fill_steps = show, show.steps, show.fill_steps

    def step_of(self, panel: int, cell: Cell) -> int | None:
        return self._show.step_of(panel, cell)

    def scene(self, step: int) -> Scene:
        return _titled_right(self._show.scene(step))

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        return _titled_right(self._show.asked(step, panel, cell))


def _titled_right(scene: Scene) -> Scene:
    titles = msg("Right table: first to move"), msg("Right table: second to move")
    panels = [replace(one, title=title) for one, title in zip(scene.panels, titles, strict=True)]
    return replace(scene, panels=panels)


class FailureShow:
    def __init__(self, replay: Replay, first_wrong: Cell, headline: Headline) -> None:
        self._replay, self._first_wrong, self._headline = replay, first_wrong, headline
        self._board = board = replay.table.board
        self._grid = input_panel(board, input_shades(board))
        self.steps = self.fill_steps = len(replay.moments)
        self.first_wrong_step = replay.step_of(first_wrong)
        self._begun, self._settled = np.zeros((2, *board.shape), int)  # 0 for a cell that has no step
        for step, moment in reversed(list(enumerate(replay.moments, 1))):
            self._begun[moment.cell] = step
        for cell, step in replay.settled.items():
            self._settled[cell] = step
        self._settled[first_wrong] = self.first_wrong_step
        self._right = self._by_cell(lambda cell: "" if board.is_wall(cell) else replay.expected(cell))
        self._obstacles = np.where(replay.table.has_path(), Shade.PLAIN, Shade.NO_PATH).astype(np.uint8)
        self._obstacles[board.walls_in(board.cells)] = Shade.WALL

    def line_at(self, step: int) -> int | None:
        write = self._replay.write(step) if step else None
        return write.line if write else None

    def step_of(self, panel: int, cell: Cell) -> int | None:
        return int(self._settled[cell]) or None

    def scene(self, step: int) -> Scene:
        if not step:
            sentence = msg("Your table fills in the order in which your program wrote it.")
            return self._scene(0, None, [], Explanation(msg("Before the first step"), sentence))
        cell = self._replay.moments[step - 1].cell
        return self._scene(step, cell, self._replay.reads(step), self._explain_step(step))

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        return self._scene(step, cell, [], self._explain(panel, cell))

    def _scene(self, step: int, cell: Cell | None, reads: list[Cell], explanation: Explanation) -> Scene:
        replay, shape = self._replay, self._board.shape
        held = replay.texts(replay.moments[step - 1].writes if step else [0] * len(replay.moments[0].writes))
        texts = self._by_cell(lambda cell: shown(held[cell]))
        begun, wrong = self._begun <= step, replay.wrong & (self._settled <= step)
        shades = np.where(begun & (self._begun > 0), Shade.PLAIN, Shade.INITIAL).astype(np.uint8)
        shades[texts == ""] = Shade.EMPTY
        shades[wrong] = Shade.LOSS.at(np.array(0.35))
        current = [Mark(cell, Role.CURRENT)] if cell else []
        own = [Mark(cell, Role.WRONG)] if cell and wrong[cell] else current
        yours = Panel(
            msg("Your table"),
            msg("Laid out as the grid, with no padding"),
            shape,
            shades.__getitem__,
            lambda window: texts[window].tolist(),
            marks=[*(Mark(one, Role.READ) for one in reads if one != cell), *own],
            areas=[Area(wrong, Role.WRONG)],
            ask=partial(self._explain, _YOURS),
        )
        right = Panel(
            msg("The right table"),
            _meaning(replay),
            shape,
            (self._obstacles * (begun | (self._obstacles == Shade.WALL))).__getitem__,  # EMPTY is 0.
            lambda window: np.where(begun, self._right, "")[window].tolist(),
            marks=current,
            ask=partial(self._explain, _RIGHT),
        )
        legend = [(Role.CURRENT, msg("this cell")), (Role.READ, msg("reads")), (Role.WRONG, msg("differs"))]
        panels = (replace(self._grid, marks=current), yours, right)
        return Scene(panels, explanation, self._headline, legend, cell, main=_YOURS)

    def _by_cell(self, text: Callable[[Cell], str]) -> Array:
        rows, columns = map(range, self._board.shape)
        return np.array([[text((row, column)) for column in columns] for row in rows], object)

    def _explain(self, panel: int, cell: Cell) -> Explanation:
        if panel == _YOURS and (step := self.step_of(panel, cell)):
            return self._explain_step(step)
        if panel == _YOURS:
            return Explanation(msg("Cell {cell}", cell=cell_name(cell)), msg("Your program never writes it."))
        return explain_cell(self._replay.table, cell)

    def _explain_step(self, step: int) -> Explanation:
        replay = self._replay
        cell, write = replay.moments[step - 1].cell, replay.write(step)
        title: Words = msg("Cell {cell}", cell=cell_name(cell))
        verdict: Words = ""
        if step < self._settled[cell]:
            verdict = msg("It is written again later.")
        elif cell == self._first_wrong and step > self.first_wrong_step:
            verdict = msg("It was wrong before this step.")
        elif replay.wrong[cell]:
            title = replay.fault(cell, step)
            if step == self.first_wrong_step:
                verdict = msg("This is the first wrong cell.")
            elif any(one.on_grid and replay.wrong[one.cell] for one in replay.table.working(cell).neighbours):
                verdict = msg("It reads a cell that differs too, so fix that one first.")
        if write is None:
            return Explanation(title, (verdict, msg("Your program never writes it.")))
        return Explanation(title, (verdict, msg("Line {line} writes it.", line=write.line)), write.working)
