"""The track, with a token to drag for each player's start, and a position of the game over it."""

from __future__ import annotations

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from visualizer.base.messages import Words, msg
from visualizer.render.shapes import draw_mark
from visualizer.render.track_brush import Brush, label_gap
from visualizer.scene.model import Role
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import GAP, Card, column, label, row
from visualizer.ui.player.panel_view import outline
from visualizer.ui.sugoroku.editing import Dial, game_in
from visualizer.ui.sugoroku.number_controls import turn_by_key
from visualizer.ui.sugoroku.track_layout import NUMBER_PIXELS, TrackLayout
from visualizer.ui.tab.document import Document
from visualizer.ui.theme.appearance import look, tr, words

_RING = 2  # the room round a token for a ring
_NARROWEST_SQUARE = 7
_HINT = msg("Drag a token to change where it starts.")


@dataclass(frozen=True)
class Position:
    """A moment of a game. A token between two squares is on its way."""

    squares: tuple[float, float]
    caption: Words
    mover: int | None = None  # who is about to roll


@guarded
class Token(QWidget):
    """A player's start. It is hollow while the track shows a later position."""

    def __init__(self, track: Track, player: int, dial: Dial, name: str) -> None:
        super().__init__(track)
        self._track, self.player, self.dial = track, player, dial
        self._held_at = 0.0
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held_at = self._x_of(event) - self._track.plan.middle(self.dial.value)
            self.dial.grab()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.dial.turn_to(self._track.plan.square_at(self._x_of(event) - self._held_at))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.dial.let_go()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        turn_by_key(self.dial, event)

    def paintEvent(self, event: QPaintEvent) -> None:
        position, rect = self._track.position, self.rect().toRectF()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if position is None:
                _paint_token(painter, rect, self.player)
            elif (
                not self.geometry()
                .toRectF()
                .intersects(
                    self._track.plan.place(self.player, position.squares[self.player]).adjusted(4, 0, -4, 0)
                )
            ):
                _paint_token(painter, rect, self.player, hollow=True)
            if self.hasFocus():
                outline(painter, rect.adjusted(1, 1, -1, -1), look().theme.text, 2)

    def _x_of(self, event: QMouseEvent) -> float:
        return self.mapToParent(event.position()).x()


@guarded
class Track(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.position: Position | None = None
        self.roomy = False
        self.tokens = (
            Token(self, 0, Dial(document, "A"), tr("First player's token")),
            Token(self, 1, Dial(document, "B"), tr("Second player's token")),
        )
        self.refresh()

    def refresh(self) -> None:
        self.plan = TrackLayout.of(game_in(self._document).n, self.width(), self.roomy)
        self.setFixedHeight(self.plan.height)
        for token in self.tokens:
            token.setGeometry(self.plan.place(token.player, token.dial.value).toRect())
            token.setAccessibleDescription(tr("Starts on square {square}.", square=token.dial.value))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_squares(painter)
            self._paint_numbers(painter)
            if self.position:
                self._paint_position(painter, self.position)

    def _paint_squares(self, painter: QPainter) -> None:
        theme, plan = look().theme, self.plan
        width, bottom = plan.square_width, plan.height - 0.5
        top, gap = (0.5, 3) if width >= plan.number_width else (plan.top - 1.5, 0)
        painter.setPen(QColor(theme.border))
        painter.setBrush(QColor(theme.plain))
        if gap:
            for index in range(plan.goal - 1):
                square = QRectF(plan.left + index * width + 0.5, top, width - gap, bottom - top)
                painter.drawRoundedRect(square, 6, 6)
        else:
            painter.drawRoundedRect(QRectF(0.5, top, plan.goal_left - 3, bottom - top), 6, 6)
            if width >= _NARROWEST_SQUARE:
                edges = (round(plan.left + index * width) + 0.5 for index in range(1, plan.goal - 1))
                painter.drawLines([QLineF(x, top, x, bottom) for x in edges])
        painter.setBrush(QColor(theme.selected))
        goal = QRectF(plan.goal_left + 0.5, 0.5, plan.width - plan.goal_left - 1, plan.height - 1)
        painter.drawRoundedRect(goal, 6, 6)
        painter.setFont(look().font(NUMBER_PIXELS, bold=True))
        painter.setPen(QColor(theme.accent))
        painter.drawText(goal.adjusted(0, 2, 0, 0), Qt.AlignmentFlag.AlignHCenter, tr("GOAL"))

    def _paint_numbers(self, painter: QPainter) -> None:
        plan, room = self.plan, self.plan.number_width
        closest = 1 if plan.square_width >= room else 2 * room / plan.square_width
        gap = label_gap(closest)
        painter.setFont(look().font(NUMBER_PIXELS))
        painter.setPen(QColor(look().theme.muted))
        for square in {1, *range(gap, plan.goal, gap)}:
            box = QRectF(plan.middle(square) - room / 2 - 1, 2 if gap == 1 else 0, room, plan.height)
            if box.right() <= plan.goal_left:
                painter.drawText(box, Qt.AlignmentFlag.AlignHCenter, str(square))

    def _paint_position(self, painter: QPainter, position: Position) -> None:
        plan = self.plan
        if (mover := position.mover) is not None:
            game, square = game_in(self._document), round(position.squares[mover])
            # Dots mark the squares that the roll can lead to.
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(Brush(painter, look()).colour(mover)))
            for landing in range(square + 1, min(square + (game.p, game.q)[mover], game.n) + 1):
                painter.drawEllipse(plan.place(mover, landing).center(), 2.5, 2.5)
            draw_mark(painter, look(), Role.CURRENT, plan.place(mover, square).adjusted(-2, -1, 2, 1))
        for player, reached in enumerate(position.squares):
            _paint_token(painter, plan.place(player, reached), player)


def _paint_token(painter: QPainter, place: QRectF, player: int, *, hollow: bool = False) -> None:
    Brush(painter, look()).token(place.adjusted(_RING, _RING, -_RING, -_RING), player, hollow=hollow)


class TrackCard(Card):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.track, self.caption = Track(document), label(kind="muted")
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        header = row(label(tr("Track"), "title"), self.caption, spacing=GAP)
        header.setStretch(1, 1)
        self.fill(column(header, self.track, spacing=3), vertical=7)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.show_position(None)

    def show_position(self, position: Position | None) -> None:
        """With none, the tokens stand on their starts."""
        self.track.position = position
        self.tell(position.caption if position else _HINT)
        self.track.refresh()

    def arrange(self, *, roomy: bool) -> None:
        self.track.roomy = roomy
        self.track.refresh()

    def tell(self, what: Words) -> None:
        self.caption.setText(words(what))
