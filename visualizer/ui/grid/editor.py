"""The input grid's view: a selection, typing into it, and a tool under the mouse."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol, cast

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.progress import Progress
from visualizer.formats.grid.copying import as_block
from visualizer.formats.parsing.cells import read_cell
from visualizer.render.viewport import Viewport
from visualizer.scene.model import Panel
from visualizer.solver.grid.problem import Board
from visualizer.solver.trace import Cell
from visualizer.teaching.grid.catalogue import text_of
from visualizer.ui.grid.cell_input import Bubble, CellInput
from visualizer.ui.grid.edits import BLANK, CellRange, typed
from visualizer.ui.grid.typing_order import BACK_TAB, TAB, CursorMove, cell_after, wrapping_move
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.keys import EDIT_CELL, is_typing
from visualizer.ui.player.camera import Camera
from visualizer.ui.player.panel_view import ENTER_KEYS, PanelView, outline
from visualizer.ui.tab.document import Document
from visualizer.ui.theme.appearance import look

WALL_KEYS = ("x", "X", "#")
_PLAYER_KEYS = (" ", ".", ",", "<", ">")
_SHIFT = Qt.KeyboardModifier.ShiftModifier


class Tool(Protocol):
    def press(self, editor: GridEditor, cell: Cell) -> None:
        """May raise InputError."""

    def drag(self, editor: GridEditor, previous: Cell, cell: Cell) -> None: ...


@guarded
class GridEditor(PanelView):
    """With no tool it selects. While `locked` it is a plain view.

    An input method would swallow the player's keys, so only the box over a cell has one.
    """

    selection_changed = Signal()
    escaped = Signal()  # Esc dropped the selection.

    def __init__(self, document: Document, camera: Camera) -> None:
        super().__init__(camera)
        self.document = document
        self.tool: Tool | None = None
        self.locked = False
        self.lane = Lane(self)
        self.input, self.bubble = CellInput(self), Bubble(self)
        self._anchor: Cell | None = None  # where the selection began
        self._cursor_before_lock: Cell = (0, 0)
        self._dragged_to: Cell | None = None
        self._tabbed_from: int | None = None  # the column where a run of Tabs began
        self._at_the_end = False  # whether a value was entered with no cell to move on to
        self.input.entered.connect(self.finish_typing)
        self.input.abandoned.connect(self._stop_typing)
        self.input.textEdited.connect(self.bubble.hide)
        camera.changed.connect(self._place_input)
        document.edited.connect(self.lane.cancel)
        document.edited.connect(self._allow_typing)
        document.replaced.connect(self._start_afresh)

    @property
    def board(self) -> Board:
        return cast(Board, self.document.case)

    @property
    def selection(self) -> CellRange | None:
        if self._anchor is None or self.locked or not self.isVisible():
            return None
        return CellRange.spanning(self.clamped(self._anchor), self.clamped(self.cursor_cell))

    def caption_of(self, panel: Panel) -> Words:
        text = text_of(self.board.problem)
        inviting = panel.caption == text.input_caption and not self.locked
        return (panel.caption, text.editing_hint) if inviting else panel.caption

    def select(self, anchor: Cell | None, cursor: Cell | None = None) -> None:
        self._tabbed_from, self._at_the_end = None, False
        was_empty, self._anchor = self._anchor is None, anchor
        self.move_cursor(cursor or anchor or self.cursor_cell)
        if was_empty != (anchor is None):
            self.selection_changed.emit()

    def select_block(self, block: CellRange) -> None:
        rows, columns = block.window
        self.select((rows.stop - 1, columns.stop - 1), block.corner)

    def lock(self, locked: bool) -> None:
        """An activity may move the cursor meanwhile, which must not stretch the selection."""
        self.finish_typing()
        if locked and not self.locked:
            self._cursor_before_lock = self.cursor_cell
        elif self.locked and not locked:
            self.move_cursor(self._cursor_before_lock)
        self.locked = locked
        self.update()

    def edit_slowly(self, work: Callable[[Progress], Board]) -> None:
        """Any other edit in the meantime cancels it."""
        self.lane.run(work, self.document.edit)

    def complain(self, fault: Words) -> None:
        cell = self.viewport.rect(self.cursor_cell).toRect()
        self.bubble.explain(fault, cell if self.input.isHidden() else self.input.geometry(), self.rect())

    def finish_typing(self, move: CursorMove | None = None) -> None:
        """A bad value stays in its box to be mended, unless the user has left."""
        if self.input.isHidden():
            return
        text = self.input.text().strip()
        if text and not self._put(text):
            if move is None:
                self._close_input()
            return
        self._stop_typing()
        if move and self._target.shape == (1, 1):
            self._at_the_end = not self._move_on(move) and bool(text)

    def erase(self) -> None:
        self.document.edit(typed(self.board, self._target, BLANK))

    def paint_pointers(self, painter: QPainter, viewport: Viewport) -> None:
        super().paint_pointers(painter, viewport)
        if block := self.selection:
            tint, rect = QColor(look().theme.accent), viewport.rect(block.corner, *block.shape)
            tint.setAlphaF(0.1)
            painter.fillRect(rect, tint)
            outline(painter, rect, look().theme.accent, 2.5 if self.hasFocus() else 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.bubble.hide()
        cell = self.viewport.cell_at(event.position())
        if self.locked or event.button() == Qt.MouseButton.MiddleButton:
            super().mousePressEvent(event)
        elif cell is None:
            self._select_from_the_margin(event.position())
        elif event.button() != Qt.MouseButton.LeftButton:
            if self.selection is None or cell not in self.selection:
                self.select(cell)
        elif self.tool:
            self.select(None, cell)
            self._dragged_to = cell if self._press_tool(self.tool) else None
        else:
            self.select((self._anchor if event.modifiers() & _SHIFT else None) or cell, cell)
            self._dragged_to = cell

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        cell = self.viewport.nearest_cell(event.position())
        if self._dragged_to is not None and cell != self._dragged_to:
            previous, self._dragged_to = self.clamped(self._dragged_to), cell
            self.move_cursor(cell)
            if self.tool:
                self.tool.drag(self, previous, cell)
            if not self.viewport.area.contains(event.position()):
                self.camera.reveal(self.viewport, cell)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._dragged_to is not None:
            self._dragged_to = None
            self.document.commit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self._dragged_to is not None and not self.tool:
            self._dragged_to = None
            self._start_typing()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.bubble.hide()
        key, text = event.key(), event.text()
        if self.locked:
            super().keyPressEvent(event)
        elif (cell := self.cell_for_key(event)) is not None:
            self._go_to(cell, extending=bool(event.modifiers() & _SHIFT))
        elif key in ENTER_KEYS and self.tool:
            self._press_tool(self.tool)
            self.document.commit()
        elif key in ENTER_KEYS and (move := wrapping_move(event)):
            self._move_on(move)
        elif EDIT_CELL.match(event):
            self._start_typing()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.erase()
        elif key == Qt.Key.Key_Escape and self.selection:
            self.select(None)
            self.escaped.emit()
        elif not (is_typing(event) and self._type(text)):
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide) and self._anchor is not None:
            self.selection_changed.emit()  # A grid that is out of sight has no selection.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._tab_on(event):
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_input()

    @property
    def _target(self) -> CellRange:
        return self.selection or CellRange(self.clamped(self.cursor_cell), (1, 1))

    def _type(self, text: str) -> bool:
        if not text or not text.isprintable() or text in _PLAYER_KEYS:
            return False
        if self._at_the_end:
            self.complain(
                msg(
                    "There is no cell further on. To change this one, click it or press {key}.",
                    key=EDIT_CELL.name,
                )
            )
        elif text in WALL_KEYS and (wall := self.board.problem.wall) is not None:
            if self.selection is None:
                self.select_block(self._target)
            self.document.edit(typed(self.board, self._target, wall))
        else:
            self._start_typing(text)
        return True

    def _put(self, text: str) -> bool:
        try:
            self.document.edit(typed(self.board, self._target, read_cell(text, self.board.problem)))
        except InputError as error:
            self.complain(error.message)
            return False
        return True

    def _press_tool(self, tool: Tool) -> bool:
        try:
            tool.press(self, self.clamped(self.cursor_cell))
        except InputError as error:
            self.complain(error.message)
            return False
        return True

    def _tab_on(self, event: QKeyEvent) -> bool:
        """With nothing selected, or past either end, Tab leaves the grid."""
        move = wrapping_move(event)
        return move in (TAB, BACK_TAB) and bool(
            move and self.selection and not self.tool and self._move_on(move)
        )

    def _move_on(self, move: CursorMove) -> bool:
        began = self.cursor_cell[1] if self._tabbed_from is None else self._tabbed_from
        cell = cell_after(self.cursor_cell, move, self.shape, self._tabbed_from)
        if cell is not None:
            self.bubble.hide()
            self._go_to(cell)
            self._tabbed_from = min(began, cell[1]) if move.wraps and move.right else None
        return cell is not None

    def _allow_typing(self) -> None:
        self._at_the_end = False

    def _go_to(self, cell: Cell, *, extending: bool = False) -> None:
        cell = self.clamped(cell)
        self.select((self._anchor or self.cursor_cell) if extending else cell, cell)
        self.camera.reveal(self.viewport, cell)

    def _select_from_the_margin(self, point: QPointF) -> None:
        """A row's or a column's number selects it. Anywhere else selects nothing."""
        viewport, (height, width) = self.viewport, self.shape
        bounds, (row, column) = viewport.bounds, viewport.nearest_cell(point)
        if bounds.adjusted(-30, 0, 0, 0).contains(point):
            self.select_block(CellRange((row, 0), (1, width)))
        elif bounds.adjusted(0, -24, 0, 0).contains(point):
            self.select_block(CellRange((0, column), (height, 1)))
        else:
            self.select(None)

    def _start_typing(self, text: str = "") -> None:
        tabbed_from = self._tabbed_from
        self._go_to(self.cursor_cell, extending=True)
        self._tabbed_from = tabbed_from
        held = self.board.cells[CellRange(self.cursor_cell, (1, 1)).window]
        self.input.begin(text or as_block(self.board.problem, held).strip(), replacing=bool(text))
        self._place_input()

    def _place_input(self) -> None:
        if not self.input.isHidden():
            self.input.cover(self.viewport.rect(self.cursor_cell), self.rect())

    def _stop_typing(self) -> None:
        self.bubble.hide()
        self._close_input()

    def _close_input(self) -> None:
        had_focus = self.input.hasFocus()
        self.input.clear()  # So that losing the focus enters nothing.
        self.input.hide()
        if had_focus:
            self.setFocus()

    def _start_afresh(self) -> None:
        self.lane.cancel()
        self._stop_typing()
        self.select(None, (0, 0))
