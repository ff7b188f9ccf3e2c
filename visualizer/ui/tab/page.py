"""What every problem's tab has: a document, its rules, a player, and commands for the menus."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QGraphicsView, QLayout, QWidget

from visualizer.base.clipping import truncated
from visualizer.base.messages import Words, msg
from visualizer.export.request import Request, Work
from visualizer.formats.subjects import as_judge_input, as_literal
from visualizer.scene.model import Askable
from visualizer.scene.playing import Playing
from visualizer.solver.program.recognising import Language
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Introduction
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import GAP, column, copy_text, holding, label, row, show_words
from visualizer.ui.player.playback import Player
from visualizer.ui.player.player_bar import PlayerBar
from visualizer.ui.player.presenter import Presenter
from visualizer.ui.player.scene_view import SceneView
from visualizer.ui.tab.activity import Activity, ActivityCard
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.stops import Stops
from visualizer.ui.tab.ways_in import WaysIn
from visualizer.ui.theme.appearance import words

Handlers = Mapping[str, Callable[[], object]]  # by the names in `commands`
_READABLE_CELL = 36
_LONGEST_NOTES = 400


@guarded
class Page(QWidget):
    noticed = Signal(object)  # a Notice for the window's bar
    commands_changed = Signal()
    command_wanted = Signal(str)  # one of the window's, by its name
    code_taken = Signal(object)  # a Listing to open in Your Code
    case_taken = Signal(object)  # an input to show in its own problem's tab
    presenter: Presenter

    introduces = True  # whether it has the links for a newcomer

    def __init__(self, document: Document, preferences: Preferences, introduction: Introduction) -> None:
        super().__init__()
        self.document, self.preferences = document, preferences
        self.player = Player(preferences, self)
        self.bar = PlayerBar(self.player, preferences)
        self._stops = Stops(document, self.player, self.bar)
        self.clipboard_lane = Lane(self)
        self.activity_card = ActivityCard(preferences, scratch=document.scratch)
        self.introduction = introduction
        self._left_behind: list[Askable | None] = []  # what was on show at the last `open_at`
        self.notes, self.ways_in = label(wrap=True), WaysIn(self.command_wanted.emit)
        self.player.moved.connect(self._remember_step)
        document.playing_changed.connect(self._follow_change)
        document.status_changed.connect(self._show_notes)

    def offer_ways_in(self, available: Collection[str]) -> None:
        """An activity needs their room."""
        self.ways_in.offer(available)
        self.ways_in.setVisible(self.introduces and self.activity is None and not self.document.scratch)

    def fill(self, body: QLayout, under_the_rules: QWidget | None = None) -> None:
        """Put the tab's own widgets between its rules and its player."""
        introduction = self.introduction
        self.rules = label(words(introduction.rules), wrap=True)
        facts = label(f"{introduction.judge}\n{words(introduction.moves)}".strip(), "muted")
        heading = row(column(self.rules, self.ways_in, spacing=0), facts, spacing=3 * GAP)
        heading.setStretch(0, 1)
        self.heading = holding(column(heading, *filter(None, [under_the_rules]), spacing=1))
        self.heading.setContentsMargins(4, 0, 4, 0)
        content = column(self.heading, self.notes, body, spacing=8)
        content.setContentsMargins(GAP, 8, GAP, GAP)
        content.setStretch(2, 1)
        self.notes.setIndent(4)
        layout = column(content, self.bar, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._show_notes()

    @property
    def activity(self) -> Activity | None:
        return self.activity_card.activity

    def take_focus(self) -> None:
        """When its tab is chosen."""
        self.setFocus()

    def handlers(self) -> Handlers:
        """The commands that apply now. The menus grey out the rest."""
        return {
            **self.player_handlers(),
            "copy_literal": lambda: self.copy_slowly(as_literal),
            "copy_judge": lambda: self.copy_slowly(as_judge_input),
        }

    def player_handlers(self) -> Handlers:
        player = self.player
        return {
            "play": player.toggle,
            "forward": player.forward,
            "back": player.back,
            "first": player.to_start,
            "last": player.to_end,
            **self._stops.handlers(),
        }

    def activities(self) -> Mapping[str, Callable[[], Activity]]:
        """Those that the Learn menu offers for the user's own input, by the names in `commands`."""
        return {}

    def wrong_methods(self) -> Mapping[str, Words]:
        """The titles of those that Why Not…? can refute."""
        return {}

    @property
    def playing(self) -> Playing:
        return replace(self.document.playing, hide_answer=self.preferences.hide_answer)

    def why_no_export(self) -> Words:
        """Empty if `request` has something to give."""
        return ""

    def why_no_show(self) -> Words:
        """Empty if the presenter has a scene to put on the full screen."""
        return "" if self.presenter.scene_view.scene else msg("The table is not worked out yet.")

    def stage_companion(self, magnification: Callable[[], float]) -> QWidget | None:
        """A new widget for the full screen to put above the scene. It follows the page by itself."""
        return None

    def presents_a_scene(self) -> bool:
        """Otherwise the companion has the full screen to itself."""
        return True

    def caveat(self) -> Words:
        """What anyone who looks at the table should be warned of."""
        return ""

    def problem_statement(self) -> Words:
        """What the full screen states before the first step."""
        return self.introduction.rules, self.introduction.moves

    def givens(self) -> Words:
        """The input, where the tables do not show it."""
        return ""

    def editing_on(self, screen: QGraphicsView, scene_view: SceneView) -> Callable[[int, Cell], bool]:
        """For the full screen: what starts to edit a panel's cell, and says whether it could."""
        return lambda panel, cell: False

    def clear_marks(self) -> bool:
        """Takes away what shows the case before an edit. False if nothing of it was on show."""
        return False

    def readable_cell(self) -> int:
        """The size of a cell whose value can be read."""
        return _READABLE_CELL

    def code_on_show(self) -> tuple[str, Sequence[int], Language]:
        """The source, the lines that the step runs, from 0, and its language."""
        return *self.presenter.code_pane.marked_source(), "python"

    def request(self) -> Request:
        """What Export and Copy Picture take: the view that is on show."""
        request = Request(self.document.case, self.playing, self.document.title)
        if self.activity and (scene := self.activity.work()):
            work = Work(self.introduction, self.activity.title, scene)
            return replace(request, playing=replace(self.playing, step=None), work=work)
        return request

    def load_steps(self, steps: int, fill_steps: int | None = None) -> None:
        """The player stays at its step, or as near as a show of this length allows."""
        player, step = self.player, self.document.playing.step
        was_filling = step == player.step <= player.steps - self.bar.traceback_steps
        if was_filling and fill_steps is not None and player.step > fill_steps:
            step = None  # A step of the old fill means nothing in the new traceback.
        player.load(steps, step)
        if not player.has_more_to_come:  # The step that was asked for may be among those.
            self._remember_step()
        self.bar.traceback_steps = 0 if fill_steps is None else steps - fill_steps
        self.bar.refresh()

    def open_at(self, *, end: bool) -> None:
        """Before the first step or after the last, as a lecture comes to a document."""
        self._left_behind = [self.presenter.show, None]
        self.player.pause()
        self.document.play(step=None if end else 0, ripple=False)
        self.follow_playing()

    @property
    def is_arriving(self) -> bool:
        """Whether the player still holds the steps from before `open_at`, so that it must not be moved."""
        waiting = any(self.presenter.show is old for old in self._left_behind)
        if not (waiting and any(lane.busy for lane in self.lanes())):
            self._left_behind = []
        return bool(self._left_behind)

    def follow_playing(self) -> None:
        """Redraw after a change of what is being played that needs no solving."""
        raise NotImplementedError

    def solve(self) -> None:
        """Work everything out afresh, off the UI thread."""
        raise NotImplementedError

    def restyle(self) -> None:
        """Redraw in a new theme or text size."""
        raise NotImplementedError

    def take_over(self, old: Self) -> None:
        """From the same page in another language: whatever the user chose that the document does not hold."""
        if old.activity:
            activity = old.activity.moved_to(self)
            old.activity_card.withdraw()
            self.activity_card.begin(activity)

    def settle(self) -> None:
        """Take what is being typed, before a command acts on the input."""

    def take_text(self, text: str, otherwise: Callable[[], None]) -> None:
        """Paste into the page itself if it can be; `otherwise` reads the text as a whole input."""
        otherwise()

    def lanes(self) -> Sequence[Lane]:
        return self.findChildren(Lane)

    def copy_slowly(self, write: Callable[[Any], str]) -> None:
        case = self.document.case
        self.clipboard_lane.run(lambda progress: write(case), copy_text)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.layout():
            QTimer.singleShot(0, self, self.restyle)  # Once the children have their new fonts.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.activity:
            self.activity_card.end()
        else:
            event.ignore()

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.pause()

    def _remember_step(self) -> None:
        self.document.play(step=None if self.player.finished else self.player.step)

    def _follow_change(self, before: Playing) -> None:
        now = self.document.playing
        if not now.solves_as(before):
            self.solve()
        elif replace(before, step=now.step, stops=now.stops) != now:
            self.follow_playing()

    def _show_notes(self) -> None:
        texts = self.document.title, self.document.notes
        title, notes = (truncated(" ".join(text.split()), _LONGEST_NOTES) for text in texts)
        show_words(
            self.notes, msg("{title}: {notes}", title=title, notes=notes) if title and notes else notes
        )
