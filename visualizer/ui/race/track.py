"""The track, with a token to drag for each player's start, and a position of the game over it."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import count

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from visualizer.messages import Words, msg
from visualizer.render.shapes import draw_mark
from visualizer.scene.model import Role
from visualizer.ui.appearance import look, tr, words
from visualizer.ui.document import Document
from visualizer.ui.grid_view import outline
from visualizer.ui.race.editing import Dial, game_in
from visualizer.ui.race.number_controls import turn_by_key
from visualizer.ui.widgets import GAP, Card, column, label, row

_LANE, _NUMBERS, _RING = 22, 15, 2  # heights
_NARROWEST_SQUARE = 7
_HINT = msg("Drag a token to change where it starts.")


@dataclass(frozen=True)
class Position:
    """A moment of a game. A token between two squares is on its way."""

    squares: tuple[float, float]
    caption: Words
    mover: int | None = None  # who is about to roll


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
            self._held_at = self.mapToParent(event.position()).x() - self._track.middle(self.dial.value)
            self.dial.grab()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.dial.turn_to(self._track.square_at(self.mapToParent(event.position()).x() - self._held_at))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.dial.let_go()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        turn_by_key(self.dial, event)

    def paintEvent(self, event: QPaintEvent) -> None:
        position, rect = self._track.position, self.rect().toRectF()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if (
                position is None
                or abs(
                    self._track.middle(position.squares[self.player]) - self._track.middle(self.dial.value)
                )
                > rect.width() * 0.7
            ):
                _paint_token(painter, rect, self.player, hollow=position is not None)
            if self.hasFocus():
                outline(painter, rect.adjusted(1, 1, -1, -1), look().theme.text, 2)


class Track(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.position: Position | None = None
        self.tokens = (
            Token(self, 0, Dial(document, "A"), tr("First player's token")),
            Token(self, 1, Dial(document, "B"), tr("Second player's token")),
        )

    @property
    def _goal(self) -> int:
        return game_in(self._document).n

    @property
    def _lane(self) -> int:
        return round(_LANE * look().text_scale)

    @property
    def _layout(self) -> tuple[float, float, float]:
        """The left of square 1, the width of a square, and the left of the goal, which is never narrow."""
        goal_width = QFontMetricsF(look().font(10, bold=True)).horizontalAdvance(tr("GOAL")) + 14
        goal_left = self.width() - max(goal_width, self.width() / self._goal)
        left = max(0.0, (self._lane - goal_left / (self._goal - 1)) / 2)
        return left, (goal_left - left) / (self._goal - 1), goal_left

    def middle(self, square: float) -> float:
        left, width, goal_left = self._layout
        arrived = max(0.0, square - self._goal + 1)
        return (1 - arrived) * (left + (square - arrived - 0.5) * width) + arrived * (
            goal_left + self.width()
        ) / 2

    def square_at(self, x: float) -> int:
        left, width, _ = self._layout
        return int((x - left) // width) + 1

    def refresh(self) -> None:
        self.setFixedHeight(round(_NUMBERS * look().text_scale) + 2 * self._lane + 2)
        for token in self.tokens:
            token.setGeometry(self._place(token.player, token.dial.value).toRect())
            token.setAccessibleDescription(tr("Starts on square {square}.", square=token.dial.value))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _place(self, player: int, square: float) -> QRectF:
        lane = self._lane
        return QRectF(
            round(self.middle(square) - lane / 2), self.height() - 2 - (2 - player) * lane, lane, lane
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_squares(painter)
            self._paint_numbers(painter)
            if self.position:
                self._paint_position(painter, self.position)

    def _paint_squares(self, painter: QPainter) -> None:
        theme, (left, width, goal_left), height = look().theme, self._layout, self.height() - 1
        numbered = width >= self._number_width
        top = 0.5 if numbered else _NUMBERS * look().text_scale - 1
        painter.setPen(QColor(theme.border))
        painter.setBrush(QColor(theme.plain))
        if width >= _NARROWEST_SQUARE:
            radius = min(6, width / 5)
            for index in range(self._goal - 1):
                square = QRectF(left + index * width + 0.5, top, width - (3 if numbered else 1), height - top)
                painter.drawRoundedRect(square, radius, radius)
        else:
            painter.drawRoundedRect(QRectF(0.5, top, goal_left - 3, height - top), 6, 6)
        painter.setBrush(QColor(theme.selected))
        goal = QRectF(goal_left + 0.5, 0.5, self.width() - goal_left - 1, height)
        painter.drawRoundedRect(goal, 6, 6)
        painter.setFont(look().font(10, bold=True))
        painter.setPen(QColor(theme.accent))
        painter.drawText(goal.adjusted(0, 2, 0, 0), Qt.AlignmentFlag.AlignHCenter, tr("GOAL"))

    @property
    def _number_width(self) -> float:
        return QFontMetricsF(look().font(10)).horizontalAdvance(str(self._goal)) + 8

    def _paint_numbers(self, painter: QPainter) -> None:
        (_, width, goal_left), room = self._layout, self._number_width
        closest = 1 if width >= room else 2 * room / width
        gap = next(unit * 10**power for power in count() for unit in (1, 2, 5) if unit * 10**power >= closest)
        painter.setFont(look().font(10))
        painter.setPen(QColor(look().theme.muted))
        for square in {1, *range(gap, self._goal, gap)}:
            box = QRectF(self.middle(square) - room / 2 - 1, 2 if gap == 1 else 0, room, self.height())
            if box.right() <= goal_left:
                painter.drawText(box, Qt.AlignmentFlag.AlignHCenter, str(square))

    def _paint_position(self, painter: QPainter, position: Position) -> None:
        if (mover := position.mover) is not None:
            game, square = game_in(self._document), round(position.squares[mover])
            place = self._place(mover, square)
            farthest = min(square + (game.p, game.q)[mover], game.n)
            # Dots mark the squares that the roll can lead to.
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(_colour(mover))
            for landing in range(square + 1, farthest + 1):
                painter.drawEllipse(QPointF(self.middle(landing), place.center().y()), 2.5, 2.5)
            draw_mark(painter, look(), Role.CURRENT, place.adjusted(-1, -1, 1, 1))
        for player, reached in enumerate(position.squares):
            _paint_token(painter, self._place(player, reached), player)


def _colour(player: int) -> QColor:
    return QColor((look().theme.first_player, look().theme.second_player)[player])


def _paint_token(painter: QPainter, place: QRectF, player: int, *, hollow: bool = False) -> None:
    """The first player's is round and the second's square."""
    colour, card = _colour(player), QColor(look().theme.card)
    rect = place.adjusted(_RING, _RING, -_RING, -_RING)
    painter.setPen(QPen(colour, 1))
    painter.setBrush(card if hollow else colour)
    radius = 3 if player else rect.width() / 2
    painter.drawRoundedRect(rect, radius, radius)
    painter.setFont(look().font(11, bold=not hollow))
    painter.setPen(colour if hollow else card)
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, str(player + 1))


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

    def tell(self, what: Words) -> None:
        self.caption.setText(words(what))
