"""Paints a track: each player's chances above its squares, and under it the bars that the goal pours into."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from visualizer.base.messages import msg
from visualizer.render.layers import paint_layer
from visualizer.render.look import Look
from visualizer.render.track_bars import RoundBars
from visualizer.render.track_brush import Brush, beat, between, brief, label_gap, skyline
from visualizer.scene.track import Lane, Move, TrackDiagram

_USUAL_SIZE = 760, 420  # Anything larger is magnified.
_LEFT, _GOAL, _SQUARES, _LABEL, _TOKEN = 6, 62, 20, 13, 22
_LANES_SHARE = 0.5  # of the height
_NARROWEST_BAR, _NARROWEST_LABELLED = 4, 33
_MOST_SLICES = 500
_SPREADING, _DROPPING = (0.0, 0.55), (0.62, 1.0)  # the beats of a turn that fills a bar
_HOP = 12


def paint_track(
    painter: QPainter, diagram: TrackDiagram, area: QRectF, look: Look, time: float = 1.0
) -> None:
    """`time`, from 0 to 1, is how far the move has got."""
    scale = max(1.0, min(area.width() / _USUAL_SIZE[0], area.height() / _USUAL_SIZE[1]))
    scale = max(scale, min(look.text_scale, area.height() / 240))

    def draw(painter: QPainter, _: object) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(area.topLeft())
        painter.scale(scale, scale)
        brush = Brush(painter, replace(look, text_scale=1))
        _Track(brush, diagram, area.width() / scale, area.height() / scale).paint(time)
        painter.restore()

    paint_layer(painter, (diagram, time), area.adjusted(-4, -4, 4, 4), draw)


class _Track:
    def __init__(self, brush: Brush, diagram: TrackDiagram, width: float, height: float) -> None:
        self._brush, self._diagram, self._theme = brush, diagram, brush.look.theme
        bottom = round(height * _LANES_SHARE if diagram.chart else height - 1)
        self._lane_height = (bottom - _SQUARES) / len(diagram.lanes)
        left = (
            _LEFT + 6 + max(brush.width(brush.look.say(lane.name), 12, bold=True) for lane in diagram.lanes)
        )
        self._squares = QRectF(left, bottom - _SQUARES, width - left - _GOAL - 5, _SQUARES)
        self._goal = QRectF(width - _GOAL - 1, 1, _GOAL, bottom - 1)
        self._pitch = self._squares.width() / (diagram.goal - 1)
        self._below = QRectF(0, bottom + 8, width, height - bottom - 8)

    def paint(self, time: float) -> None:
        diagram, move = self._diagram, self._diagram.move
        pours = move is not None and move.pours
        spread, dropped = (beat(time, *_SPREADING), beat(time, *_DROPPING)) if pours else (beat(time),) * 2
        self._paint_squares()
        for player, lane in enumerate(diagram.lanes):
            own = move if move and move.player == player else None
            self._paint_home(player, lane, own, spread)
            self._paint_lane(player, lane, own, spread)
        if diagram.chart:
            bars = RoundBars(self._brush, diagram, diagram.chart, self._below)
            bars.paint(dropped)
            if move and pours and spread == 1 and dropped < 1:
                target = bars.rect(move.player, diagram.lanes[move.player].bars)
                self._brush.bar(_falling(self._winning(move), target, dropped), move.player)

    def _floor(self, player: int) -> float:
        return (player + 1) * self._lane_height - 2

    def _middle(self, square: float) -> float:
        if square >= self._diagram.goal:
            return self._goal.center().x()
        return self._squares.left() + (square - 0.5) * self._pitch

    def _rect(self, player: int, lane: Lane, square: int, chance: float, under: float = 0) -> QRectF:
        """Of a square's bar, or of a slice of it that has `under` beneath it."""
        unit, width = (self._lane_height - _LABEL - 5) / lane.tallest, min(self._pitch * 0.8, 46)
        top = self._floor(player) - (under + chance) * unit
        return QRectF(self._middle(square) - width / 2, top, width, chance * unit)

    def _gauge(self, player: int, low: float, high: float) -> QRectF:
        """Part of a player's room in the goal, which is full at a chance of 1."""
        unit = self._lane_height - _LABEL - 7
        return QRectF(
            self._goal.left() + 9, self._floor(player) - high * unit, _GOAL - 18, (high - low) * unit
        )

    def _winning(self, move: Move) -> QRectF:
        home = self._diagram.lanes[move.player].home
        return self._gauge(move.player, home - move.winning, home)

    def _paint_squares(self) -> None:
        brush, theme, strip, goal = self._brush, self._theme, self._squares, self._diagram.goal
        brush.box(strip, theme.plain, theme.border, 4)
        brush.box(self._goal, theme.selected, theme.border, 6)
        name = QPointF(self._goal.center().x(), strip.center().y())
        brush.write(brush.look.say(msg("GOAL")), name, 11, theme.accent, bold=True)
        if (move := self._diagram.move) and move.worked:
            left = max(move.worked - move.faces, move.before.standing.square)
            right = min(move.worked, move.before.standing.squares.stop)
            brush.box(self._stretch(left, right), None, theme.read, 3, 1.5)
            brush.box(self._stretch(move.worked, move.worked + 1), theme.current_fill, theme.current, 3, 2)
        if self._pitch >= 7:
            edges = (strip.left() + index * self._pitch for index in range(1, goal - 1))
            brush.lines([QLineF(x, strip.top() + 2, x, strip.bottom() - 2) for x in edges], theme.border)
        room = brush.width(str(goal), 11) + 4
        gap = 1 if self._pitch >= room else label_gap(2 * room / self._pitch)
        for square in range(gap, goal, gap):
            if self._middle(square) + room / 2 - 2 <= strip.right():
                brush.write(str(square), QPointF(self._middle(square), strip.center().y()), 11, theme.muted)

    def _stretch(self, start: int, stop: int) -> QRectF:
        strip, inset = self._squares, min(1, self._pitch / 4)
        left = strip.left() + (start - 1) * self._pitch
        return QRectF(left + inset, strip.top(), (stop - start) * self._pitch - 2 * inset, strip.height())

    def _paint_lane(self, player: int, lane: Lane, move: Move | None, spread: float) -> None:
        brush, floor = self._brush, self._floor(player)
        brush.lines([QLineF(self._squares.left(), floor, self._squares.right(), floor)], self._theme.border)
        name = QPointF(_LEFT, floor - 9)
        brush.write(brush.look.say(lane.name), name, 12, brush.colour(player), bold=True, anchor=0)
        if move and spread < 1:
            self._paint_moving(lane, move, spread)
        elif _is_certain(lane):
            self._paint_token(player, self._middle(lane.standing.square))
        else:
            self._paint_chances(player, lane)
            self._paint_labels(player, lane, move.worked if move else None)

    def _paint_token(self, player: int, x: float, lift: float = 0) -> None:
        side = min(_TOKEN, self._lane_height - 4)
        self._brush.token(QRectF(x - side / 2, self._floor(player) - side - 1 - lift, side, side), player)

    def _paint_chances(self, player: int, lane: Lane, shift: float = 0) -> None:
        square, chances = lane.standing
        if self._pitch >= _NARROWEST_BAR:
            for at, chance in enumerate(chances.tolist(), square):
                self._brush.bar(self._rect(player, lane, at, chance).translated(shift, 0), player)
        elif chances.size:
            left = self._squares.left() + (square - 1) * self._pitch + shift
            heights = chances * self._rect(player, lane, square, 1).height()
            kept = max(1, int((self._squares.right() - left) / self._pitch + 1e-6))
            self._brush.area(skyline(left, self._pitch, self._floor(player), heights[:kept]), player)

    def _paint_labels(self, player: int, lane: Lane, worked: int | None) -> None:
        """Every bar's if there is room, and otherwise the tallest's."""
        standing, theme = lane.standing, self._theme
        squares = list(standing.squares)
        if squares and self._pitch < _NARROWEST_LABELLED:
            squares = [worked or standing.square + int(standing.chances.argmax())]
        for square in squares:
            if (chance := standing.chance_on(square)) >= 0.0005:
                rect, is_worked = self._rect(player, lane, square, chance), square == worked
                x = min(rect.center().x(), self._squares.right() - 12)
                colour = theme.current if is_worked else theme.muted
                self._brush.write(brief(chance), QPointF(x, rect.top() - 7), 10, colour, bold=is_worked)

    def _paint_moving(self, lane: Lane, move: Move, spread: float) -> None:
        player, before = move.player, move.before
        hop = _HOP * 4 * spread * (1 - spread)
        if move.faces == 1:
            start = before.standing.square
            self._paint_token(
                player, self._middle(start) * (1 - spread) + self._middle(start + 1) * spread, hop
            )
        elif self._pitch >= _NARROWEST_BAR and len(before.standing.chances) * move.faces <= _MOST_SLICES:
            for source, target in self._slices(lane, move):
                self._brush.bar(between(source, target, spread), player)
            if _is_certain(before):
                self._brush.painter.setOpacity(max(0.0, 1 - 4 * spread))
                self._paint_token(player, self._middle(before.standing.square))
                self._brush.painter.setOpacity(1)
        else:
            # Too many slices to follow, so the whole heap slides on by an average roll as it changes shape.
            stride = (move.faces + 1) / 2 * self._pitch
            for one, shift, opacity in ((before, spread, 1 - spread), (lane, spread - 1, spread)):
                self._brush.painter.setOpacity(opacity**0.5)
                self._paint_chances(player, one, shift * stride)
            self._brush.painter.setOpacity(1)

    def _slices(self, lane: Lane, move: Move) -> Iterator[tuple[QRectF, QRectF]]:
        """Each bar is cut into a slice for each face. Gives where a slice lies before and after the roll."""
        player, before, goal = move.player, move.before, self._diagram.goal
        piled = np.zeros(goal + 1)
        piled[goal] = before.home
        # A face at a time, so that its slices stay one layer and the heap keeps its bulk on the way.
        for face in range(move.faces):
            for square, chance in enumerate(before.standing.chances.tolist(), before.standing.square):
                share, landing = chance / move.faces, min(square + face + 1, goal)
                source = self._rect(player, before, square, share, face * share)
                if _is_certain(before):
                    source = QRectF(self._middle(square) - 5, self._floor(player) - 10, 10, 10)
                under = float(piled[landing])
                piled[landing] += share
                if landing == goal:
                    yield source, self._gauge(player, under, under + share)
                else:
                    yield source, self._rect(player, lane, landing, share, under)

    def _paint_home(self, player: int, lane: Lane, move: Move | None, spread: float) -> None:
        """What has reached the goal is grey, but for what wins with this roll."""
        if not self._diagram.chart:
            return
        brush, theme = self._brush, self._theme
        home = move.before.home if move and spread < 1 else lane.home
        whole = self._gauge(player, 0, 1)
        brush.box(whole, theme.card, theme.border, 0)
        brush.box(self._gauge(player, 0, home), theme.wall_hatch, None, 0)
        if move and spread == 1:
            brush.bar(self._winning(move), player)
        brush.write(brief(home), QPointF(whole.center().x(), whole.top() - 8), 11, theme.text)


def _falling(source: QRectF, target: QRectF, part: float) -> QRectF:
    """Down the goal first and then across, so that it covers none of the lanes."""
    down, across = between(source, target, 1 - (1 - part) ** 3), between(source, target, part**2)
    return QRectF(across.left(), down.top(), across.width(), down.height())


def _is_certain(lane: Lane) -> bool:
    return len(lane.standing.chances) == 1 and bool(lane.standing.chances[0] == 1)
