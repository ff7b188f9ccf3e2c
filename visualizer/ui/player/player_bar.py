"""The transport buttons, the timeline and the choices that go with them."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QWidget

from visualizer.scene.landmarks import Landmark
from visualizer.scene.traceback import traceback_counter
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import GAP, Card, Chooser, IconButton, captioned, column, label, row
from visualizer.ui.player.playback import SPEEDS, USUAL_SPEED, Player
from visualizer.ui.player.timeline import Timeline
from visualizer.ui.theme.appearance import tr, words

_STOP_BUTTON = 24
_NARROWEST_CHOICE = 96  # Otherwise the longest options would keep the window wider than a small screen.
_EASY_TIMELINE, _EASY_CHOICE = (
    220,
    128,
)  # For the first, the widest choices are narrowed as far as the second.


@guarded
class PlayerBar(Card):
    def __init__(self, player: Player, preferences: Preferences) -> None:
        super().__init__(kind="bottom")
        self._player, self._preferences = player, preferences
        self._choices: dict[QWidget, QWidget] = {}  # each with its box
        self.play_button = IconButton("play", tr("Play (Space)"), player.toggle, "play")
        self.play_button.setFixedSize(46, 46)
        self.play_button.setIconSize(QSize(24, 24))
        self.traceback_steps = 0  # the last of the player's, which are counted apart
        self.position = label(kind="muted")
        self.timeline = Timeline()
        self.timeline.setMinimumWidth(90)
        self.timeline.valueChanged.connect(player.seek)
        self.stop_button = IconButton("no-stop", "", self._toggle_stop, "flat")
        self.stop_button.setFixedSize(_STOP_BUTTON, _STOP_BUTTON)
        self._at_a_stop: bool | None = None
        self.speed = Chooser(tr("Speed"), ((name, speed.title) for name, speed in SPEEDS.items()))
        self.speed.activated.connect(self._set_speed)
        self._transport = transport = row(
            IconButton("first", tr("First step (<)"), player.to_start, "flat"),
            IconButton("previous", tr("Step back (,)"), player.back, "flat"),
            self.play_button,
            IconButton("next", tr("Step forward (.)"), player.forward, "flat"),
            IconButton("last", tr("Last step (>)"), player.to_end, "flat"),
            spacing=2,
        )
        self._row = row(
            transport, column(self.position, row(self.timeline, self.stop_button), spacing=2), spacing=GAP
        )
        self.add_choice(self.speed)
        self._row.setStretch(1, 1)
        self.fill(self._row, vertical=7)
        player.moved.connect(self.refresh)
        player.state_changed.connect(self._show_state)
        preferences.changed.connect(self._show_speed)
        self._show_speed()
        self.refresh()

    def add_choice(self, control: QWidget) -> QWidget:
        """Returns the control with its caption, for hiding when it does not apply."""
        control.setMinimumWidth(_NARROWEST_CHOICE)
        self._choices[control] = box = captioned(control)
        self._row.addWidget(box)
        return box

    def refresh(self) -> None:
        player = self._player
        fill = max(0, player.steps - self.traceback_steps)
        position = tr("Step {step:,} of {steps:,}", step=min(player.step, fill), steps=fill)
        if player.has_more_to_come:
            position = tr("Step {step:,} of {steps:,} so far", step=player.step, steps=fill)
            if player.step == fill:
                position += " · " + tr("The rest are on their way")
        elif player.step > fill:
            position += " · " + words(traceback_counter(player.step - fill, self.traceback_steps))
        self.position.setText(position)
        self.timeline.mark(Landmark.END_OF_FILL, [fill] if fill < player.steps else [])
        self.timeline.show_value(player.step, 0, player.steps)
        self.timeline.setPageStep(max(1, player.steps // 10))
        self.timeline.mark(Landmark.STOP, player.stops)
        self.stop_button.setEnabled(self.timeline.takes_stops and player.steps > 0)
        if (at_a_stop := player.step in player.stops) != self._at_a_stop:
            self._at_a_stop = at_a_stop
            if at_a_stop:
                self.stop_button.become("stop-mark", tr("Remove this stop"))
            else:
                self.stop_button.become("no-stop", tr("Mark a stop here, for Play to wait at"))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._share_the_width()
        return super().event(event)

    def _share_the_width(self) -> None:
        """A minimum for the timeline would widen the window, so the choices get a maximum."""
        shown = [control for control, box in self._choices.items() if not box.isHidden()]
        wanted = [max(_NARROWEST_CHOICE, control.sizeHint().width()) for control in shown]
        taken = self._transport.sizeHint().width() + _STOP_BUTTON + (len(shown) + 5) * GAP
        room, widest = self.width() - taken - _EASY_TIMELINE, max(wanted, default=0)
        while widest > _EASY_CHOICE and sum(min(width, widest) for width in wanted) > room:
            widest -= 1
        for control in shown:
            control.setMaximumWidth(max(widest, _EASY_CHOICE))

    def _toggle_stop(self) -> None:
        self.timeline.stop_toggled.emit(self._player.step)

    def _show_state(self) -> None:
        if self._player.playing:
            self.play_button.become("pause", tr("Pause (Space)"))
        else:
            self.play_button.become("play", tr("Play (Space)"))

    def _set_speed(self) -> None:
        self._preferences.speed = self.speed.value

    def _show_speed(self) -> None:
        self.speed.choose(self._preferences.speed if self._preferences.speed in SPEEDS else USUAL_SPEED)
