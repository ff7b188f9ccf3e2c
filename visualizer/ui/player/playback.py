"""Moves through the steps of a show, by hand or by the clock."""

from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from visualizer.base.messages import Message, msg
from visualizer.ui.parts.preferences import Preferences

_FRAME_MS = 16
_EASE_MS = 220
_FASTEST_EASED = 3.0  # steps a second


class Speed(NamedTuple):
    title: Message
    steps_a_second: float = 0.0
    seconds_for_all: float = 0.0

    def rate(self, steps: int) -> float:
        return self.steps_a_second or steps / self.seconds_for_all


SPEEDS = {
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
    eased = Signal()
    state_changed = Signal()  # It started or stopped.
    used = Signal()  # The user asked to play or to move.

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.steps = self.step = 0
        self.ease = 1.0
        self._preferences = preferences
        self._owed = 0.0  # the part of a step that has passed
        self._clock, self._ease_clock = QElapsedTimer(), QElapsedTimer()
        self._timer, self._ease_timer = QTimer(self), QTimer(self)
        for timer, tick in ((self._timer, self._advance), (self._ease_timer, self._ease_in)):
            timer.setInterval(_FRAME_MS)
            timer.setTimerType(Qt.TimerType.PreciseTimer)
            timer.timeout.connect(tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def finished(self) -> bool:
        return self.step == self.steps

    @property
    def rate(self) -> float:
        return SPEEDS.get(self._preferences.speed, SPEEDS["2"]).rate(self.steps)

    def load(self, steps: int, step: int | None) -> None:
        """Without a signal: whoever loads a show draws it. None is the last step."""
        self.steps, self.step = steps, steps if step is None else min(step, steps)

    def seek(self, step: int) -> None:
        self.pause()
        self.used.emit()
        self._go(step, eased=step == self.step + 1)

    def forward(self) -> None:
        self.seek(self.step + 1)

    def back(self) -> None:
        self.seek(self.step - 1)

    def to_start(self) -> None:
        self.seek(0)

    def to_end(self) -> None:
        self.seek(self.steps)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
            return
        self.used.emit()
        if self.finished:
            self._go(0, eased=False)
        self._owed = 1.0  # The first step comes at once, so that Play is seen to work.
        self._clock.start()
        self._timer.start()
        self.state_changed.emit()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self.state_changed.emit()

    def _advance(self) -> None:
        self._owed += self.rate * self._clock.restart() / 1000
        whole, self._owed = divmod(self._owed, 1)
        if whole:
            self._go(self.step + int(whole), eased=self.rate <= _FASTEST_EASED)
        if self.finished:
            self.pause()

    def _go(self, step: int, eased: bool) -> None:
        step = min(max(step, 0), self.steps)
        if step == self.step:
            return
        self.step, self.ease = step, 1.0
        self._ease_timer.stop()
        if eased and self._preferences.motion:
            self.ease = 0.0
            self._ease_clock.start()
            self._ease_timer.start()
        self.moved.emit()

    def _ease_in(self) -> None:
        self.ease = 1 - (1 - min(1.0, self._ease_clock.elapsed() / _EASE_MS)) ** 2
        if self.ease == 1:
            self._ease_timer.stop()
        self.eased.emit()
