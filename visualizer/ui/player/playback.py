"""Moves through the steps of a show, by hand or by the clock."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from visualizer.base.messages import Message, msg
from visualizer.scene.landmarks import following, preceding
from visualizer.ui.parts.preferences import Preferences

_FRAME_MS = 16
_USUAL_SECONDS = 0.22  # of a step's motion, unless whoever shows it says otherwise
_FASTEST_IN_BEATS, _FASTEST_MOVING = 1.0, 3.0  # steps a second
_MOVING_SHARE = 0.9  # of a step's time, at a fixed speed
_REWINDING_SPEED = 2.5
USUAL_SPEED = "lecture"


class Speed(NamedTuple):
    title: Message
    steps_a_second: float = 0.0
    seconds_for_all: float = 0.0

    def rate(self, steps: int) -> float:
        return self.steps_a_second or steps / self.seconds_for_all


SPEEDS = {
    USUAL_SPEED: Speed(msg("Lecture pace"), 0.7),  # With motion, each step takes as long as it needs.
    "slowest": Speed(msg("1 step in 2 s"), 0.5),
    "1": Speed(msg("1 step/s"), 1),
    **{str(rate): Speed(msg("{rate:,} steps/s", rate=rate), rate) for rate in (2, 5, 20, 100, 1000)},
    **{
        f"all-{time}": Speed(msg("All in {seconds} s", seconds=time), seconds_for_all=time)
        for time in (10, 2)
    },
}


class Player(QObject):
    moved = Signal()  # The step or the number of steps changed.
    ticked = Signal()  # The time within the step changed.
    state_changed = Signal()  # It started or stopped.
    used = Signal()  # The user asked to play or to move.

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.steps = self.step = 0
        self.has_more_to_come = False  # If so, the last step is not the end, and Play waits there.
        self.time = 1.0  # within the step's motion, from 0 to 1
        self.rewinding = False  # If so, the motion is the next step's, and its time runs down.
        self.hurried = False  # too much so for beats
        self.worth_playing: Sequence[int] | None = None  # if some steps change nothing: the others
        self.stops: Sequence[int] = ()  # in order. Some may lie past the last step.
        self._seconds, self._rest, self._room = _USUAL_SECONDS, 0.0, math.inf
        self._preferences = preferences
        self._owed = 0.0  # the part of a step that has passed
        self._clock, self._motion_clock = QElapsedTimer(), QElapsedTimer()
        self._timer, self._motion_timer = QTimer(self), QTimer(self)
        for timer, tick in ((self._timer, self._advance), (self._motion_timer, self._tick)):
            timer.setInterval(_FRAME_MS)
            timer.setTimerType(Qt.TimerType.PreciseTimer)
            timer.timeout.connect(tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def finished(self) -> bool:
        return self.step == self.steps and not self.has_more_to_come

    @property
    def rate(self) -> float:
        speed = SPEEDS.get(self._preferences.speed, SPEEDS[USUAL_SPEED])
        if speed is SPEEDS[USUAL_SPEED] and self._rest:
            return 1 / (self._seconds + self._rest)
        return speed.rate(self.steps if self._played is None else max(1, len(self._played)))

    @property
    def _played(self) -> Sequence[int] | None:
        """None is every step."""
        return self.worth_playing if self._preferences.skip_unchanged else None

    def _ahead(self, count: int) -> int:
        """No further than the next stop, whatever the speed."""
        if self._played is None:
            return min(self.step + count, self.next_stop)
        return min(following(self._played, self.step, count) or self.steps, self.next_stop)

    @property
    def has_stops(self) -> bool:
        return (following(self.stops, 0) or math.inf) <= self.steps

    @property
    def next_stop(self) -> int:
        """The last step, after the last stop."""
        return min(following(self.stops, self.step) or self.steps, self.steps)

    @property
    def moving(self) -> bool:
        return self._motion_timer.isActive()

    @property
    def ease(self) -> float:
        """How far something that only glides has come into the current step."""
        return 1.0 if self.rewinding else 1 - (1 - self.time) ** 2

    def pace(self, seconds: float, rest: float) -> None:
        """How long this step's motion takes, and how long to look at its end before playing on."""
        self._seconds, self._rest = seconds, rest

    def load(self, steps: int, step: int | None) -> None:
        """Without a signal: whoever loads a show draws it. None is the last step."""
        earlier = self.step
        self.steps, self.step = steps, steps if step is None else min(step, steps)
        if self.step != earlier:
            self._come_to_rest()

    def seek(self, step: int) -> None:
        self._move_by_hand(step, moving=step == self.step + 1)

    def forward(self) -> None:
        self.seek(self.step + 1)

    def back(self) -> None:
        self._move_by_hand(self.step - 1, moving=True)

    def to_start(self) -> None:
        self.seek(0)

    def to_end(self) -> None:
        self.seek(self.steps)

    def to_next_stop(self) -> None:
        self.seek(self.next_stop)

    def to_previous_stop(self) -> None:
        stop = preceding(self.stops, self.step) or 0
        self._move_by_hand(stop, moving=stop == self.step - 1)

    def play_to_next_stop(self) -> None:
        """Asked again on the way, it is there at once."""
        if self.playing or self.next_stop <= self.step + 1:
            self.to_next_stop()
        else:
            self.toggle()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
            return
        self.used.emit()
        if self.finished:
            self._go(0, room=0)
        self._owed = 1.0  # The first step comes at once, so that Play is seen to work.
        self._clock.start()
        self._timer.start()
        self.state_changed.emit()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self.state_changed.emit()

    def _move_by_hand(self, step: int, moving: bool) -> None:
        self.pause()
        self.used.emit()
        if step == self.step and self.moving:
            self._come_to_rest()
            self.ticked.emit()
        self._go(step, math.inf if moving else 0)

    def _advance(self) -> None:
        self._owed += self.rate * self._clock.restart() / 1000
        whole, self._owed = divmod(self._owed, 1)
        stop = self.next_stop
        if whole and self._preferences.speed not in SPEEDS.keys() - {USUAL_SPEED}:
            self._owed = 0
            self._go(self._ahead(1), math.inf)
        elif whole:
            moving = whole == 1 and self.rate <= _FASTEST_MOVING
            self._go(self._ahead(int(whole)), _MOVING_SHARE / self.rate if moving else 0)
        if self.step == stop and (self.finished or stop in self.stops):
            self.pause()

    def _go(self, step: int, room: float) -> None:
        """`room` is the most seconds that the step's motion may take."""
        step = min(max(step, 0), self.steps)
        if step == self.step:
            return
        backwards, time = step < self.step, self.time
        turning = self.moving and backwards != self.rewinding  # It goes back from where it has got to.
        self.step, self._room, self.hurried = step, room, room < _MOVING_SHARE / _FASTEST_IN_BEATS
        self._come_to_rest()
        self.pace(_USUAL_SECONDS, 0)
        if room and self._preferences.motion:
            self.time, self.rewinding = time if turning else float(backwards), backwards
            self._motion_clock.start()
            self._motion_timer.start()
        self.moved.emit()

    def _come_to_rest(self) -> None:
        self._motion_timer.stop()
        self.time, self.rewinding = 1.0, False

    def _tick(self) -> None:
        passed = self._motion_clock.restart() / 1000 / min(self._seconds, self._room)
        self.time += -_REWINDING_SPEED * passed if self.rewinding else passed
        if self.time <= 0 if self.rewinding else self.time >= 1:
            self._come_to_rest()
        self.ticked.emit()
