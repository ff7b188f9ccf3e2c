"""Shows a call tree, with zoom, pan, folds, a tooltip and a cursor for the keyboard."""

from functools import partial
from html import escape

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip, QWidget

from visualizer.base.messages import msg
from visualizer.render.tree.frame import TreeFrame, Zoom, readable_scale
from visualizer.render.tree.nodes import draw_ring
from visualizer.render.tree.painter import TreePainter, fold_handle
from visualizer.scene.tree.layout import TreeLayout
from visualizer.scene.tree.view import TITLE, CallTree
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane, right_of_way
from visualizer.ui.parts.wheel import NOTCH, pans
from visualizer.ui.player.camera import ZOOM_STEP
from visualizer.ui.player.kept_picture import KeptPicture
from visualizer.ui.player.panel_view import ENTER_KEYS
from visualizer.ui.theme.appearance import look, words

_LARGEST_SCALE = 3.0
_MOST_FOLLOWED_UNASKED = 2_000  # calls: a larger tree opens whole, since its shape is the point
_FOLD_HINT = msg("Double-click, or press F, to fold or unfold it.")


@guarded
class TreeView(QWidget):
    call_chosen = Signal(int)  # by a click or by Enter
    changed = Signal()  # the folds, or whether it follows
    dotted = Signal(bool)  # whether the calls are drawn as dots, when that changes

    def __init__(self) -> None:
        super().__init__()
        self.tree: CallTree | None = None
        self.folds: frozenset[int] = frozenset()
        self.following = True
        self.cursor_call = 0
        self._folded: TreeLayout | None = None
        self._zoom: Zoom | None = None
        self._user_zoomed = self._shows_cursor = self._panning = self._dotted = False
        self._hovered: int | None = None
        self._pressed_at: QPointF | None = None
        self._painter, self._lane = TreePainter(look()), Lane(self)
        self._mid_step: CallTree | None = None  # what is painted in place of the tree
        self._picture: KeptPicture[None] = KeptPicture()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(140, 44)
        self.setAccessibleName(words(TITLE))

    def show_tree(self, tree: CallTree) -> None:
        earlier, self.tree, self._mid_step = self.tree, tree, None
        if earlier is None or earlier.layout is not tree.layout:
            self._let_go()
            self.setAccessibleName(words(tree.title))
            self.folds, self._zoom, self._user_zoomed = frozenset(), None, False
            self.following, self.cursor_call = tree.layout.facts.count <= _MOST_FOLLOWED_UNASKED, 0
            self._hovered = earlier = None
            self.changed.emit()
        if earlier is None or earlier.time != tree.time:
            self._hovered, self.cursor_call = None, min(self.cursor_call, max(0, tree.made - 1))
            self._keep_up()
        elif tree.selected not in (None, earlier.selected) and len(tree.twins):
            self._reveal(min(tree.selected or 0, int(tree.twins[-1])))
        self._announce()
        self.update()

    def forget(self) -> None:
        """Lets go of a tree that is no longer on show, and so of its zoom and its folds."""
        self.tree = self._mid_step = None
        self._let_go()

    def _let_go(self) -> None:
        """Of all that was made from the last tree, since a hidden view paints nothing to replace it."""
        self._lane.cancel()
        self._folded, self._painter = None, TreePainter(look())
        self._picture.forget()

    def show_frame(self, tree: CallTree | None) -> None:
        if tree is not self._mid_step:
            self._mid_step = tree if tree and self.tree and tree.layout is self.tree.layout else None
            self._picture.forget()
            self.update()

    @property
    def frame(self) -> TreeFrame:
        return self._frame_at(self._zoom)

    def _frame_at(self, zoom: Zoom | None) -> TreeFrame:
        assert self.tree
        if self._painter.look != look():
            self._painter = TreePainter(look())
        layout, area = self._folded or self.tree.layout, QRectF(self.rect()).adjusted(4, 4, -4, -6)
        widths = self._painter.compact_widths(layout.facts)
        return TreeFrame.of(layout, area, self._painter.node_shape(layout, area.size()), zoom, widths)

    def fit(self) -> None:
        self._zoom, self._user_zoomed = None, False
        if self.tree and not self.frame.labelled:
            self.follow(False)
        self.update()

    def follow(self, following: bool) -> None:
        self.following = following
        if following and self.tree:
            self._user_zoomed &= self.frame.labelled
            self._keep_up()
        self.changed.emit()
        self.update()

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        """What is under `anchor` stays there: by default the current call, if it is in sight."""
        if self.tree is None:
            return
        before, current = self.frame, self.tree.current
        if anchor is None:
            anchor = before.area.center() if current is None else before.rect(current).center()
            anchor = anchor if before.area.contains(anchor) else before.area.center()
        scale, held = min(before.scale * factor, _LARGEST_SCALE), before.in_tree(anchor)
        self._zoom, self._user_zoomed = Zoom(scale, held) if scale > before.fitted else None, True
        self._pan(anchor - before.area.center(), held)

    def toggle_fold(self, call: int) -> None:
        if self.tree and (call in self.folds or self.tree.under(call)):
            self.fold(self.folds ^ {call}, call)

    def fold(self, folds: frozenset[int], held: int = 0) -> None:
        """`held` stays where it is on the screen, as far as the tree's edges allow."""
        assert self.tree
        self.folds, whole = folds, self.tree.layout

        def deliver(layout: TreeLayout) -> None:
            place, self._folded = self.frame.rect(held).center(), layout
            self._hovered, self.cursor_call = None, int(layout.stand_ins[self.cursor_call])
            frame = self.frame
            self._pan(place - frame.area.center(), frame.in_tree(frame.rect(held).center()))

        self._lane.run(lambda progress: whole.folded(folds, progress) if folds else whole, deliver)
        self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with right_of_way(), QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(look().theme.card))
            if self.tree is None:
                return
            frame, theme = self.frame, look().theme
            if self._dotted == frame.labelled:
                self._dotted = not frame.labelled
                self.dotted.emit(self._dotted)
            cursor = self.cursor_call if self.hasFocus() and self._shows_cursor and self.tree.made else None
            pointed = cursor if self._hovered is None else self._hovered
            if self._mid_step:
                calls = partial(self._paint_calls, self._mid_step, frame, pointed)
                self._picture.paint(
                    painter, self.size(), (self._mid_step.time, frame, pointed, look()), calls
                )
            else:
                self._painter.paint(painter, self.tree, frame, pointed)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if cursor is not None:
                draw_ring(painter, theme.accent, frame.rect(cursor), 2)
            if (hovered := self._hovered) is not None:
                draw_ring(painter, theme.muted, frame.rect(hovered), 1)
                if frame.labelled and self.tree.under(hovered) and hovered not in self.folds:
                    handle = fold_handle(frame, hovered)
                    arm = QPointF(handle.width() / 4, 0)
                    painter.setBrush(QColor(theme.card))
                    painter.drawEllipse(handle)
                    painter.setPen(QPen(QColor(theme.text), 1.5))
                    painter.drawLine(QLineF(handle.center() - arm, handle.center() + arm))

    def _paint_calls(self, tree: CallTree, frame: TreeFrame, pointed: int | None, painter: QPainter) -> None:
        painter.fillRect(self.rect().adjusted(-2, -2, 2, 2), QColor(look().theme.card))
        self._painter.paint(painter, tree, frame, pointed)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            self._show_tooltip(event)
            return True
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._keep_up()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._shows_cursor = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        self._announce()
        super().focusInEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not pans(event):
            if notches := event.angleDelta().y() / NOTCH:
                self.zoom_by(ZOOM_STEP ** (notches / 1.5), event.position())
        elif not event.pixelDelta().isNull():  # Fingers that only rest must not stop it following the step.
            self._drag(QPointF(event.pixelDelta()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            self._pressed_at, self._panning = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            handle = self._handle_at(event.position())
            self._hover(self._call_at(event.position()) if handle is None else handle)
            return
        dragged = event.position() - self._pressed_at
        if self._panning or dragged.manhattanLength() >= QApplication.startDragDistance():
            self._pressed_at, self._panning = event.position(), True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self._drag(dragged)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed_at is not None and not self._panning
        self._pressed_at = None
        self.unsetCursor()
        if not clicked or event.button() != Qt.MouseButton.LeftButton:
            return
        if (call := self._handle_at(event.position())) is not None:
            self.toggle_fold(call)
        elif (call := self._call_at(event.position())) is not None:
            self.cursor_call = call
            self.call_chosen.emit(call)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (
            event.button() == Qt.MouseButton.LeftButton
            and (call := self._call_at(event.position())) is not None
        ):
            self.toggle_fold(call)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.tree is None or not self.tree.made:
            event.ignore()
        elif (target := self._call_for_key(self.tree, event.key())) is not None:
            self._shows_cursor, self.cursor_call = True, target
            self._reveal(target)
            self._announce()
            self.update()
        elif event.key() in ENTER_KEYS:
            self.call_chosen.emit(self.cursor_call)
        elif event.key() == Qt.Key.Key_F and not event.modifiers():
            self.toggle_fold(self.cursor_call)
        else:
            event.ignore()

    def _call_for_key(self, tree: CallTree, key: int) -> int | None:
        call, layout = self.cursor_call, self.frame.layout
        targets: dict[int, int] = {
            Qt.Key.Key_Up: layout.calls.parents[call],
            Qt.Key.Key_Down: call + bool(tree.under(call)),
            Qt.Key.Key_Left: layout.beside(call, -1),
            Qt.Key.Key_Right: layout.beside(call, 1),
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: tree.made - 1 if tree.current is None else tree.current,
        }
        if key not in targets:
            return None
        return int(layout.stand_ins[targets[key]]) if 0 <= targets[key] < tree.made else call

    def _keep_up(self) -> None:
        """Until the user zooms: close enough to read the current call, and whole once the run is over."""
        if self.tree is None or not self.following or not self.tree.layout.facts.count:
            return
        if not self._user_zoomed:
            frame, over = self.frame, self.tree.time >= self.tree.layout.facts.last_time
            if over or self._frame_at(None).labelled:
                self._zoom = None
            elif self._zoom is None:
                middle = frame.in_tree(frame.rect(self.tree.current or 0).center())
                widths = self._painter.compact_widths(frame.layout.facts)
                scale = readable_scale(frame.layout, frame.shape, widths)
                self._zoom = Zoom(scale, middle)
        self._reveal(self.tree.current or 0)

    def _reveal(self, call: int) -> None:
        """Scroll as little as brings a call and its neighbours into sight."""
        frame = self.frame
        across, height = frame.area.width() / 5, frame.area.height()
        down = min(max(height / 5, 1.5 * frame.down), height / 2)
        inner, point = frame.area.adjusted(across, down, -across, -down), frame.rect(call).center()
        nearest = QPointF(
            min(max(point.x(), inner.left()), inner.right()), min(max(point.y(), inner.top()), inner.bottom())
        )
        self._pan(nearest - point)

    def _drag(self, pixels: QPointF) -> None:
        if self._zoom:
            self._pan(pixels)
            self.follow(False)

    def _pan(self, pixels: QPointF, start: QPointF | None = None) -> None:
        """`start` is a place in the tree to bring to the middle first."""
        if self._zoom:
            frame = self.frame
            start = frame.in_tree(frame.area.center()) if start is None else start
            self._zoom = Zoom(
                self._zoom.scale, start - QPointF(pixels.x() / frame.across, pixels.y() / frame.down)
            )
        self.update()

    def _call_at(self, point: QPointF) -> int | None:
        return self.frame.call_at(point, self.tree.made) if self.tree else None

    def _handle_at(self, point: QPointF) -> int | None:
        """The call whose fold a click here would open or close."""
        if self.tree is None:
            return None
        frame = self.frame
        for call in (*frame.layout.folds, self._hovered if frame.labelled else None):
            shown = call is not None and frame.layout.stand_ins[call] == call and self.tree.under(call)
            if call is not None and shown and fold_handle(frame, call).contains(point):
                return call
        return None

    def _hover(self, call: int | None) -> None:
        if call != self._hovered:
            self._hovered = call
            self.update()

    def _announce(self) -> None:
        if self.tree and self.tree.made and self.hasFocus():
            remarks = map(words, self.tree.remarks(self.cursor_call))
            self.setAccessibleDescription("\n".join([self.tree.equation(self.cursor_call), *remarks]))

    def _show_tooltip(self, event: QHelpEvent) -> None:
        if self.tree is None or (call := self._call_at(QPointF(event.pos()))) is None:
            QToolTip.hideText()
            return
        remarks = [*self.tree.remarks(call), *([_FOLD_HINT] if self.tree.under(call) else [])]
        text = "".join(f"<p>{escape(words(remark))}</p>" for remark in remarks)
        title = f"<b>{escape(self.tree.equation(call))}</b>"
        QToolTip.showText(event.globalPos(), title + text, self, self.frame.rect(call).toAlignedRect())
