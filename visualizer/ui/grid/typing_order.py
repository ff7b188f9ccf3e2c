"""Where the cursor goes after Tab, Enter or an arrow key."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from visualizer.solver.trace import Cell
from visualizer.ui.player.panel_view import ENTER_KEYS


class CursorMove(NamedTuple):
    down: int
    right: int
    wraps: bool = False


TAB, BACK_TAB = CursorMove(0, 1, wraps=True), CursorMove(0, -1, wraps=True)
ENTER, BACK_ENTER = CursorMove(1, 0, wraps=True), CursorMove(-1, 0, wraps=True)


def wrapping_move(event: QKeyEvent) -> CursorMove | None:
    shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
    if event.key() in ENTER_KEYS:
        return BACK_ENTER if shifted else ENTER
    if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
        return BACK_TAB if shifted or event.key() == Qt.Key.Key_Backtab else TAB
    return None


def cell_after(cell: Cell, move: CursorMove, shape: tuple[int, int], tabbed_from: int | None) -> Cell | None:
    """None past the end. After Tabs, Enter goes on below the column where they began, as in a spreadsheet."""
    (height, width), row, column = shape, cell[0] + move.down, cell[1] + move.right
    if move == ENTER and tabbed_from is not None:
        column = min(tabbed_from, width - 1)
    elif move.wraps and move.right:
        row, column = divmod(row * width + column, width)
    elif move.wraps:
        column, row = divmod(column * height + row, height)
    return (row, column) if 0 <= row < height and 0 <= column < width else None
