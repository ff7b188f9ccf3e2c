"""The first player's chance in its three forms, each shown as soon as it is known."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from visualizer.base.digits import fraction_digits
from visualizer.base.messages import Words, msg
from visualizer.base.numbers import elided
from visualizer.base.progress import Progress, portion
from visualizer.solver.sugoroku import answer
from visualizer.solver.sugoroku.game import PRIME, Game
from visualizer.teaching.sugoroku.formulas import UNKNOWN
from visualizer.teaching.sugoroku.words import SHORT_CUT, percentage, residue_reason
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane, debounce
from visualizer.ui.parts.widgets import Card, Pane, button, column, copy_text, holding, label, row, set_kind
from visualizer.ui.theme.appearance import look, tr, words

_GRACE_MS = 80  # An answer that comes sooner than this replaces the old one without a flicker.
_WAITING = "…"
_LONGEST_QUICK_TRACK = 100


@dataclass(frozen=True)
class _Found:
    """One form of the answer."""

    form: str
    shown: Words
    whole: str = ""  # what Copy takes
    remark: Words = ""
    chance: float | None = None


def _forms_of(game: Game, progress: Progress) -> Iterator[_Found]:
    rounds = answer.rounds(game, portion(progress, 0, 3))
    chance = rounds.probability
    remark = msg("Expected number of rounds: {rounds:,.2f}", rounds=rounds.expected_rounds)
    yield _Found("chance", percentage(chance), percentage(chance, 6), remark, chance)
    residue = answer.residue(game, portion(progress, 1, 3))
    yield _Found("residue", str(residue), str(residue))
    if game.n > _LONGEST_QUICK_TRACK:
        debounce(progress)
    fraction = answer.fraction(game, portion(progress, 2, 3))
    reason = residue_reason(residue, fraction)
    if fraction is None:
        limit = msg("Only up to N = {limit:,}", limit=answer.LONGEST_FRACTION_TRACK)
        yield _Found("fraction", limit, remark=reason)
    else:
        shown = " / ".join(elided(half, 12) for half in fraction.as_integer_ratio())
        yield _Found("fraction", shown, fraction_digits(fraction), reason)


class AnswerForm:
    """A figure with its Copy button and a remark."""

    def __init__(self, kind: str, copy_name: str) -> None:
        self.figure, self.remark = label(kind=kind), label(kind="muted", wrap=True)
        self.figure.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.copy_button = button(tr("Copy"), self._copy)
        self.copy_button.setAccessibleName(copy_name)
        self.copy_button.setToolTip(copy_name)
        self.whole = ""
        self.stale = True

    def show(self, shown: Words, whole: str = "", remark: Words = "") -> None:
        self.whole, self.stale = whole, False
        self.figure.setText(words(shown))
        self.remark.setText(words(remark))
        self.figure.setToolTip(self.remark.text())
        self.copy_button.setEnabled(bool(whole))

    def _copy(self) -> None:
        if not self.stale:
            copy_text(self.whole)


@guarded
class ShareBar(QWidget):
    """The two players' chances end to end. The second's is hatched, as in the charts."""

    def __init__(self) -> None:
        super().__init__()
        self.chance: float | None = None
        self.setFixedHeight(10)

    def show_chance(self, chance: float | None) -> None:
        self.chance = chance
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, whole, shape = look().theme, self.rect().toRectF(), QPainterPath()
        shape.addRoundedRect(whole, 5, 5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(shape, QColor(theme.border if self.chance is None else theme.second_player))
            if self.chance is not None:
                painter.fillPath(shape, QBrush(QColor(theme.card), Qt.BrushStyle.BDiagPattern))
                painter.setClipRect(QRectF(0, 0, whole.width() * self.chance, whole.height()))
                painter.fillPath(shape, QColor(theme.first_player))


@guarded
class ChanceCard(Card):
    chance_shown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lane = Lane(self)
        self.chance = AnswerForm("chance", tr("Copy the percentage"))
        self.fraction = AnswerForm("mono", tr("Copy the whole fraction"))
        self.residue = AnswerForm("mono", tr("Copy the residue"))
        self.residue.remark.setParent(self)  # It has none.
        self.residue.remark.hide()
        self._forms = {"chance": self.chance, "fraction": self.fraction, "residue": self.residue}
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._grace.timeout.connect(self._drop_stale)
        self._share = ShareBar()
        self._brief = label(kind="long-figure")
        self._details = Pane()
        self._how = holding(
            column(label(tr("How it is worked out"), "title"), label(words(SHORT_CUT), wrap=True))
        )
        self._lines = column(
            _line(self.chance),
            self._share,
            self.chance.remark,
            _line(self.residue, tr("Modulo {prime}", prime=PRIME)),
            _line(self.fraction, tr("Exactly")),
            self.fraction.remark,
            self._how,
            None,
        )
        set_kind(content := holding(self._lines), "pane")
        self._details.setWidget(content)
        header = row(label(tr("The first player wins"), "title"), None, self._brief)
        self.fill(column(header, self._details, spacing=0), vertical=8)
        self.arrange()

    def arrange(self, *, brief: bool = False, roomy: bool = False, with_method: bool = False) -> None:
        """A brief card has only the percentage."""
        self._with_method = with_method
        self._lines.setSpacing(14 if roomy else 6)
        self._lines.setContentsMargins(0, 0, 3, 0)
        self._brief.setVisible(brief)
        self._details.setVisible(not brief)
        policy = QSizePolicy.Policy.Fixed if brief else QSizePolicy.Policy.Expanding
        self.setSizePolicy(QSizePolicy.Policy.Preferred, policy)
        QTimer.singleShot(0, self, self._fit)  # Once the details have their size.

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """A remark is shown whole or not at all, and is also its figure's tooltip."""
        remarks = [self.chance.remark, self.fraction.remark, *([self._how] if self._with_method else [])]
        self._how.hide()
        for remark in remarks:
            remark.show()
        room = self._details.maximumViewportSize()
        while remarks and self._lines.totalHeightForWidth(room.width()) > room.height():
            remarks.pop().hide()

    def solve(self, game: Game, hidden: bool) -> None:
        if hidden:
            self.lane.cancel()
            for name in self._forms:
                self._show(
                    _Found(name, UNKNOWN, remark=msg("The answer is hidden.") if name == "chance" else "")
                )
            return
        for form in self._forms.values():
            form.stale = True
        if not self._grace.isActive():
            self._grace.start()
        self.lane.stream(partial(_forms_of, game), self._show)

    def _show(self, found: _Found) -> None:
        self._forms[found.form].show(found.shown, found.whole, found.remark)
        if found.form == "chance":
            self._share.show_chance(found.chance)
            self._brief.setText(words(found.shown))
            set_kind(self.chance.figure, "chance" if len(self._brief.text()) <= 8 else "long-figure")
            self.chance_shown.emit()
        if not any(form.stale for form in self._forms.values()):
            self._grace.stop()
        self._fit()

    def _drop_stale(self) -> None:
        for name, form in self._forms.items():
            if form.stale:
                self._show(_Found(name, _WAITING))


def _line(form: AnswerForm, caption: str = "") -> QWidget:
    figure = column(form.figure, spacing=0)
    if caption:
        figure.insertWidget(0, label(caption, "muted"))
    line = row(figure, form.copy_button)
    line.setStretch(0, 1)
    return holding(line)
