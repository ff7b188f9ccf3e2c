"""The ways to the step that matters: a change, a line, a warning or a cell."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from visualizer.base.clipping import clipped
from visualizer.base.messages import InputError, Words, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.scene.landmarks import Landmark, Landmarks
from visualizer.scene.program.bare_show import ProgramShow
from visualizer.scene.program.cells import setting_write
from visualizer.scene.program.table_show import TableShow
from visualizer.scene.program.tree_show import ProgramTreeShow
from visualizer.teaching.program.words import warning
from visualizer.tracing.model import ABSENT, Dimension, Finding, Place

_BEFORE_THE_RUN = -1


class Arrival(NamedTuple):
    step: int | None  # None if there is nowhere to go
    remark: Words = ""


class _Steps(Sequence[int]):
    """The steps of some writes, and then some more. Each is found only when it is asked for."""

    def __init__(self, writes: Sequence[int], step_of: Callable[[int], int], more: range = range(0)) -> None:
        self._writes, self._step_of, self._more = writes, step_of, more

    def __len__(self) -> int:
        return len(self._writes) + len(self._more)

    def __getitem__(self, index: int | slice) -> Any:
        at, count = range(len(self))[index], len(self._writes)
        if isinstance(at, range):
            return [self[one] for one in at]
        return self._step_of(int(self._writes[at])) if at < count else self._more[at - count]


def step_of_call(show: ProgramShow, call: int | None) -> int | None:
    """Where a call of the main recursion returns. None if the steps are not those calls."""
    calls = show.recording.calls
    if isinstance(show, ProgramTreeShow):
        played = show.calls if show.plays_the_run else None
    else:
        played = None if show.table is None else show.table.calls
    return None if call is None or calls is None or played is not calls else int(calls.closed[call])


def _clock_of(show: ProgramShow) -> Callable[[int], int] | None:
    """When in the run each step of the fill is."""
    filling = show.filling if isinstance(show, ProgramTreeShow) else show
    if isinstance(filling, TableShow):
        return filling.time_at
    return show.calls.clock if isinstance(show, ProgramTreeShow) and show.plays_the_run else None


def same_moment(early: ProgramShow, step: int, later: ProgramShow) -> int:
    """The step of a longer recording of the same run.

    It is the same number, unless the later steps show that others count too, such as a recursion's calls.
    """
    old, new = _clock_of(early), _clock_of(later)
    work = later.fill_steps - (later.recording.error is not None)
    if not step or old is None or new is None or (step <= work and new(step) == old(step)):
        return min(step, work)
    return bisect_right(range(1, work + 1), old(step), key=new)


class Routes:
    """Slow to make, and instant to follow."""

    def __init__(self, show: ProgramShow, progress: Progress = unwatched) -> None:
        self.show, recording = show, show.recording
        self._work = show.fill_steps - (recording.error is not None)
        filling = show.filling if isinstance(show, ProgramTreeShow) else show
        self.filling = filling if isinstance(filling, TableShow) else None  # if the steps are a table's
        self._clock = _clock_of(show)
        self.changes: Sequence[int] | None = None
        self.worth_playing: Sequence[int] | None = None  # the changes, and what follows the fill
        passes: Sequence[int] = ()
        if self.filling:
            table = self.filling.table
            self.changes = _Steps(table.changing_writes, show.step_of_write)
            later = range(self._work + 1, show.steps + 1)
            self.worth_playing = _Steps(table.changing_writes, show.step_of_write, later)
            passes = _Steps(table.pass_starts, show.step_of_write)
            progress(0.5)
            table.prepare_refusals()
        placed = [Arrival(self._step_of_warning(one), warning(one)) for one in recording.warnings]
        warned = sorted({one.step for one in placed if one.step is not None})
        failed = [show.fill_steps] if recording.error else []
        self._findings = [one for one in placed if one.step is not None] + [Arrival(at) for at in failed]
        self.landmarks: Landmarks = {Landmark.PASS: passes, Landmark.WARNING: warned, Landmark.ERROR: failed}

    @property
    def follows_lines(self) -> bool:
        return self._clock is not None and self._work > 0

    @property
    def has_findings(self) -> bool:
        return bool(self._findings)

    def next_finding(self, step: int) -> Arrival:
        """A warning or the error. After the last comes the first."""
        steps = sorted(one.step or 0 for one in self._findings)
        found = next((at for at in steps if at > step), steps[0])
        return Arrival(found, tuple(one.remark for one in self._findings if one.step == found and one.remark))

    def next_on_line(self, line: int, step: int) -> Arrival:
        """After the last time comes the first."""
        error = self.show.recording.error
        found = self._on_line(line, step)
        if found is None and error and error.line == line and step < self.show.fill_steps:
            return Arrival(self.show.fill_steps)
        if found is None and (found := self._on_line(line, 0)) is None:
            return Arrival(None, msg("Nothing was recorded on line {line}.", line=line))
        if found > self._work:
            return Arrival(self._work, msg("Line {line} runs after this step.", line=line))
        if self.show.line_at(found) != line:
            return Arrival(found, msg("Line {line} ran on the way to this step.", line=line))
        return Arrival(found)

    def to_cell(self, keys: Sequence[str]) -> tuple[int, Place]:
        """The step that gave it its last value, or the fill's last. Slow for a large dictionary."""
        assert self.filling
        table = self.filling.table
        place = tuple(_place_along(*pair) for pair in zip(table.dimensions, keys, strict=True))
        found = setting_write(self.filling.board, place, len(table))
        if not found and self.filling.board.held(len(table), place)[0] == ABSENT:
            raise _no_cell(", ".join(keys))
        return self.show.step_of_write(found[0]) if found else self._work, place

    def _on_line(self, line: int, step: int) -> int | None:
        """A line that writes to the table is found by its writes, and any other by whatever it logs."""
        if self._clock is None:
            return None
        filling = self.filling
        if filling and filling.table.calls is None and filling.table.next_write_on(line, 0):
            number = filling.table.next_write_on(line, filling.writes_at(step))
            return number and filling.step_of_write(number)
        if step >= self._work:
            return None
        time = self.show.recording.next_run_of(line, self._clock(step) if step else _BEFORE_THE_RUN)
        return None if time is None else self._step_by(time)

    def _step_by(self, time: int) -> int:
        """One past the fill for what happens after it."""
        assert self._clock
        return bisect_left(range(self._work + 1), time, 1, key=self._clock)

    def _step_of_warning(self, finding: Finding) -> int | None:
        recording = self.show.recording
        if not self.follows_lines:
            return None
        if step := step_of_call(self.show, finding.call):
            return step
        if finding.write and recording.main:
            time: int | None = recording.table(recording.main).time_of(finding.write)
        else:
            time = recording.next_run_of(finding.line, _BEFORE_THE_RUN) if finding.line else None
        return None if time is None else min(self._step_by(time), self._work)


def _bare(key: str) -> str:
    return key.strip().strip("'\"").replace(", ", ",")


def _place_along(dimension: Dimension, typed: str) -> int:
    keys, wanted = dimension.keys, _bare(typed)
    if isinstance(keys, range):
        with suppress(ValueError):
            return keys.index(int(wanted.replace(",", "")))
    else:
        for place, key in enumerate(keys):
            if _bare(dimension.spelt(key)) == wanted:
                return place
    raise _no_cell(typed)


def _no_cell(typed: str) -> InputError:
    return InputError(msg("The table has no cell at {index}.", index=clipped(typed.strip(), 60)))
