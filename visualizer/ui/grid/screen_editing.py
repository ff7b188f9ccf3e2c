"""Editing on the full screen: a click on a grid cell opens a box over it. It edits the tab's own document."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QGraphicsView

from visualizer.base.messages import InputError
from visualizer.formats.grid.copying import as_block
from visualizer.formats.parsing.cells import read_cell
from visualizer.solver.trace import Cell
from visualizer.ui.grid.cell_input import Bubble, CellInput
from visualizer.ui.grid.editor import WALL_KEYS, GridEditor
from visualizer.ui.grid.edits import CellRange, typed
from visualizer.ui.grid.typing_order import CursorMove
from visualizer.ui.parts.guard import guarded
from visualizer.ui.player.scene_view import SceneView

_CLICKER_KEYS = (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp)
_BOX_KEYS = (Qt.Key.Key_Escape, Qt.Key.Key_Up, Qt.Key.Key_Down, *_CLICKER_KEYS)
_SMALLEST_TEXT, _TEXT_SHARE = 16, 0.3  # in pixels, and of the cell


@guarded
class ScreenEditing(QObject):
    def __init__(self, editor: GridEditor, screen: QGraphicsView, scene_view: SceneView) -> None:
        super().__init__(screen)
        self._editor, self._screen = editor, screen
        self._view, self._document = scene_view.cards[0].view, editor.document
        self._cell = CellRange((0, 0), (1, 1))
        self.input, self.bubble = CellInput(screen), Bubble(screen)
        self.input.entered.connect(self._finish)
        self.input.abandoned.connect(self._close)
        self.input.textEdited.connect(self._follow_typing)
        self._document.edited.connect(self._close)
        self._document.replaced.connect(self._close)
        self.input.installEventFilter(self)
        self._bind(self._undo, "Ctrl+Z")
        self._bind(self._redo, "Ctrl+Shift+Z", "Ctrl+Y")

    def begin(self, panel: int, cell: Cell) -> bool:
        """False if that cell is not one to edit."""
        board, view = self._editor.board, self._view
        if panel != 0 or self._editor.locked or cell not in board:
            return False
        self._cell = CellRange(cell, (1, 1))
        on_stage = view.viewport.rect(cell).translated(view.mapTo(view.window(), QPoint()))
        rect = QRectF(self._screen.mapFromScene(on_stage).boundingRect())
        self.input.setStyleSheet(f"font-size: {max(_SMALLEST_TEXT, round(rect.height() * _TEXT_SHARE))}px")
        self.input.cover(rect, self._screen.rect())
        self.input.begin(as_block(board.problem, board.cells[self._cell.window]).strip(), replacing=True)
        self.input.selectAll()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes from the screen's shortcuts the keys that end typing."""
        if not isinstance(event, QKeyEvent) or event.key() not in _BOX_KEYS:
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        elif event.type() == QEvent.Type.KeyPress and event.key() in _CLICKER_KEYS:
            self._finish(CursorMove(0, 0))
        else:
            return False
        return True

    def _bind(self, act: Callable[[], None], *keys: str) -> None:
        for key in keys:
            QShortcut(QKeySequence(key), self._screen).activated.connect(act)

    def _undo(self) -> None:
        if self._document.history.can_undo and not self._editor.locked:
            self._document.history.undo()

    def _redo(self) -> None:
        if self._document.history.can_redo and not self._editor.locked:
            self._document.history.redo()

    def _follow_typing(self, text: str) -> None:
        self.bubble.hide()
        if text in WALL_KEYS and self._editor.board.problem.wall is not None:
            self._finish(CursorMove(0, 0))

    def _finish(self, move: CursorMove | None) -> None:
        """A bad value stays in its box to be mended, unless the user has left."""
        board, text = self._editor.board, self.input.text().strip()
        try:
            if text and self.input.isModified():
                edited = typed(board, self._cell, read_cell(text, board.problem))
                if edited != board:
                    self._document.edit(edited)
        except InputError as error:
            if move is not None:
                self.bubble.explain(error.message, self.input.geometry(), self._screen.rect())
                return
        self._close()

    def _close(self) -> None:
        self.bubble.hide()
        if not self.input.isHidden():
            self.input.clear()  # So that losing the focus enters nothing.
            self.input.hide()
            self._screen.setFocus()
