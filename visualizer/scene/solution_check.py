"""A failed solution's table beside the right one, in the order in which the program wrote it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.diagnosis.solution_check.replay import Replay
from visualizer.diagnosis.solution_check.verdicts import Diagnosis
from visualizer.judge.model import Verdict
from visualizer.languages.harness import short_answer
from visualizer.scene.backdrops import backdrop_of
from visualizer.scene.model import Area, Mark, Role, Scene, Shade
from visualizer.scene.playing import Playing
from visualizer.scene.program.cells import CellHistory
from visualizer.solver.trace import Array, Cell
from visualizer.teaching.explanation import Explanation, Headline
from visualizer.teaching.phrases import HIDDEN, lines
from visualizer.teaching.program.refusals import why_not
from visualizer.teaching.program.source import SourceLines
from visualizer.tracing.model import Place, Write


def failure_show(
    verdict: Verdict, diagnosis: Diagnosis, playing: Playing, source: str = ""
) -> "FailureShow | None":
    """The show of a failed solution's table, or None where no wrong cell was found."""
    if verdict.failure is None or diagnosis.replay is None or diagnosis.replay.first_wrong is None:
        return None
    meaning = msg("Your program gave {got}.", got=short_answer(verdict.failure.response.got or ""))
    headline = HIDDEN if playing.hide_answer else Headline(short_answer(verdict.failure.expected), meaning)
    return FailureShow(diagnosis.replay, diagnosis.replay.first_wrong, headline, source)


class FailureShow:
    """Both tables are laid out alike, and a right value appears when the program first writes its cell."""

    def __init__(self, replay: Replay, first_wrong: Place, headline: Headline, source: str) -> None:
        self._source = SourceLines(source)
        self._replay, self._first_wrong, self._headline = replay, first_wrong, headline
        self._backdrop = backdrop = backdrop_of(replay)
        self._cells, self._yours = backdrop.cells, len(backdrop.inputs)
        self._places = {cell: place for place, cell in self._cells.items()}
        self.steps = self.fill_steps = len(replay.moments)
        self.first_wrong_step = replay.step_of(first_wrong)
        begun = {moment.cell: step for step, moment in reversed(list(enumerate(replay.moments, 1)))}
        self._begun = self._laid_out(begun, 0)  # 0 for a cell that has no step
        self._settled = self._laid_out({**replay.settled, first_wrong: self.first_wrong_step}, 0)
        self._wrong = self._laid_out({place: replay.wrong[place] for place in self._cells}, False)
        self._right = self._laid_out({place: replay.expected(place) for place in self._cells}, "")
        self._right[backdrop.shades == Shade.WALL] = ""
        self._absent = self._laid_out(dict.fromkeys(self._cells, False), True)

    def line_at(self, step: int) -> int | None:
        write = self._replay.write(step) if step else None
        return write.line if write else None

    def step_of(self, panel: int, cell: Cell) -> int | None:
        return int(self._settled[cell]) or None

    def scene(self, step: int) -> Scene:
        if not step:
            sentence = msg("Your table fills in the order in which your program wrote it.")
            return self._scene(0, None, [], Explanation(msg("Before the first step"), sentence))
        cell = self._cells[self._replay.moments[step - 1].cell]
        return self._scene(step, cell, self._reads(step), self._explain_step(step))

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        about, place = self._explain(panel, cell), self._places.get(cell)
        if panel != self._yours or place is None or not self._is_written(cell):
            return self._scene(step, cell, [], about)
        about = replace(about, sentence=lines(about.sentence, self._why_not(place)))
        return self._scene(step, cell, self._reads(int(self._settled[cell])), about)

    def history(self, panel: int, cell: Cell) -> Sequence[tuple[int, Words]]:
        """Each of the program's writes to a cell."""
        replay, place = self._replay, self._places.get(cell)
        if panel != self._yours or place is None:
            return ()

        def about(step: int) -> tuple[int, Write, str]:
            write = replay.write(step)
            assert write
            return step, write, replay.held(step)[place]

        return CellHistory(replay.steps_writing(place), about)

    def _reads(self, step: int) -> list[Cell]:
        """With those that the words name, though an earlier write to the cell may have read them."""
        named = self._replay.hint(self._first_wrong).reads if step == self.first_wrong_step else ()
        places = dict.fromkeys((*self._replay.reads(step), *named))
        return [self._cells[place] for place in places if place in self._cells]

    def _is_written(self, cell: Cell) -> bool:
        step = int(self._settled[cell])
        return step > 0 and self._replay.write(step) is not None

    def _why_not(self, place: Place) -> Words:
        own = self._replay.own_cell(place)
        return why_not(*own, len(own[0]), self._source) if own else ""

    def _scene(self, step: int, cell: Cell | None, reads: list[Cell], explanation: Explanation) -> Scene:
        backdrop, texts = self._backdrop, self._laid_out(self._replay.held(step), "")
        is_written = (self._begun <= step) & (self._begun > 0)
        wrong = self._wrong & (self._settled <= step)
        shades = np.where(is_written, Shade.PLAIN, Shade.INITIAL).astype(np.uint8)
        shades[texts == ""] = Shade.EMPTY
        shades[wrong] = Shade.LOSS.at(np.array(0.35))
        shades[self._absent] = Shade.ABSENT
        current = [Mark(cell, Role.CURRENT)] if cell else []
        own = [Mark(cell, Role.WRONG)] if cell and wrong[cell] else current
        yours = replace(
            backdrop.yours,
            shades=shades.__getitem__,
            texts=lambda window: texts[window].tolist(),
            marks=[*(Mark(one, Role.READ) for one in reads if one != cell), *own],
            areas=[Area(wrong, Role.WRONG)],
            ask=partial(self._explain, self._yours),
        )
        is_due = is_written | ((self._begun == 0) & ((texts != "") | (step == self.steps)))
        is_fixed = np.isin(backdrop.shades, (Shade.WALL, Shade.ABSENT))
        right = replace(
            backdrop.right,
            shades=(backdrop.shades * (is_due | is_fixed)).__getitem__,  # EMPTY is 0.
            texts=lambda window: np.where(is_due, self._right, "")[window].tolist(),
            marks=current,
            ask=partial(self._explain, self._yours + 1),
        )
        legend = [(Role.CURRENT, msg("this cell")), (Role.READ, msg("reads")), (Role.WRONG, msg("differs"))]
        panels = (*(replace(one, marks=current) for one in backdrop.inputs), yours, right)
        return Scene(panels, explanation, self._headline, legend, cell, main=self._yours)

    def _laid_out(self, by_place: Mapping[Place, object], blank: object) -> Array:
        found = np.full(self._backdrop.shades.shape, blank, object if isinstance(blank, str) else None)
        for place, value in by_place.items():
            found[self._cells[place]] = value
        return found

    def _explain(self, panel: int, cell: Cell) -> Explanation:
        if (place := self._places.get(cell)) is None:
            return Explanation(msg("No such cell"))
        if panel != self._yours:
            return self._backdrop.explain(place)
        if step := self.step_of(panel, cell):
            return self._explain_step(step)
        title = msg("Cell {cell}", cell=self._replay.name(place))
        return Explanation(title, lines(msg("Your program never writes it."), self._why_not(place)))

    def _explain_step(self, step: int) -> Explanation:
        replay = self._replay
        place, write = replay.moments[step - 1].cell, replay.write(step)
        title: Words = msg("Cell {cell}", cell=replay.name(place))
        verdict: Words = ""
        hint: Words = ""
        if step < self._settled[self._cells[place]]:
            verdict = msg("It is written again later.")
        elif place == self._first_wrong and step > self.first_wrong_step:
            verdict = msg("It was wrong before this step.")
        elif replay.wrong[place]:
            title = replay.fault(place, step)
            if step == self.first_wrong_step:
                verdict, hint = msg("This is the first wrong cell."), replay.hint(place).words
            elif any(replay.wrong[one] for one in replay.sources(place)):
                verdict = msg("It reads a cell that differs too, so fix that one first.")
        if write is None:
            told = verdict, msg("Your program never writes it."), hint
            return Explanation(title, lines(told, self._why_not(place)))
        return Explanation(
            title, (verdict, msg("Line {line} writes it.", line=write.line), hint), write.working
        )
