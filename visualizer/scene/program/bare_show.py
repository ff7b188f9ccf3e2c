"""What every run of a program shows, even one with no table: its answer, or its error."""

from collections.abc import Sequence
from dataclasses import replace

from visualizer.base.messages import Words, msg
from visualizer.scene.model import Scene
from visualizer.scene.playing import Playing
from visualizer.scene.program.placeholder import cellless
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.phrases import HIDDEN, lines
from visualizer.teaching.program import words
from visualizer.teaching.program.source import SourceLines
from visualizer.teaching.program.steps import explain_failure
from visualizer.tracing.model import Recording, Table


class ProgramShow:
    """A failed run has one step more than its work: the error."""

    table: Table | None = None
    layers = 1

    def __init__(self, recording: Recording, playing: Playing, source: str) -> None:
        self.recording, self._source = recording, SourceLines(source)
        self._headline = HIDDEN if playing.hide_answer else words.headline(recording)
        self._work = self._traceback_steps = 0

    @property
    def steps(self) -> int:
        return self.fill_steps + self._traceback_steps

    @property
    def fill_steps(self) -> int:
        return self._work + (self.recording.error is not None)

    def scene(self, step: int) -> Scene:
        error, calls = self.recording.error, self.recording.calls
        explanation = (
            explain_failure(error, self._source) if error and step else words.without_a_table(self.recording)
        )
        return Scene(
            (cellless(words.NO_TABLE, msg("There are no cells to show.")),),
            self._with_notices(explanation),
            self._headline,
            summary="" if calls is None else words.call_tally(len(calls.opened), int(calls.hits.sum())),
        )

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        return self.scene(step)

    def step_of(self, panel: int, cell: Cell) -> int | None:
        history = self.history(panel, cell)
        return history[-1][0] if history else None

    def history(self, panel: int, cell: Cell) -> Sequence[tuple[int, Words]]:
        """Each write to a cell. Of several slices, the cell is in the one that was last asked about."""
        return ()

    def line_at(self, step: int) -> int | None:
        return self.recording.error.line if self.recording.error and step > self._work else None

    def step_of_write(self, number: int) -> int:
        return min(number, self._work)

    def _with_notices(self, explanation: Explanation) -> Explanation:
        return replace(explanation, sentence=lines(explanation.sentence, *words.notices(self.recording)))
