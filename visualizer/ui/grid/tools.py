"""The painting tools, and the row of buttons that picks one."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QLineEdit, QWidget

from visualizer.formats.parsing.cells import read_cell
from visualizer.solver.trace import Cell
from visualizer.teaching.grid.catalogue import text_of
from visualizer.ui.grid.editor import GridEditor, Tool
from visualizer.ui.grid.edits import BLANK, flooded, line, painted
from visualizer.ui.parts.number_typing import for_numbers
from visualizer.ui.parts.widgets import button, row
from visualizer.ui.tab.page import Handlers
from visualizer.ui.theme.appearance import tr, words

_WIDEST_BUTTON = 80  # They have no padding, so that a narrow card squeezes their space and not their words.


class Brush(NamedTuple):
    value: Callable[[], int]

    def press(self, editor: GridEditor, cell: Cell) -> None:
        self.drag(editor, cell, cell)

    def drag(self, editor: GridEditor, previous: Cell, cell: Cell) -> None:
        editor.document.preview(painted(editor.board, line(previous, cell), self.value()))


class Flood(NamedTuple):
    value: Callable[[], int]

    def press(self, editor: GridEditor, cell: Cell) -> None:
        editor.edit_slowly(partial(flooded, editor.board, cell, self.value()))

    def drag(self, editor: GridEditor, previous: Cell, cell: Cell) -> None:
        """A fill is one click."""


class ToolBar(QWidget):
    def __init__(self, editor: GridEditor) -> None:
        super().__init__()
        self._editor = editor
        problem, text = editor.board.problem, text_of(editor.board.problem)
        wall = problem.wall
        self.value = for_numbers(
            QLineEdit(str(text.usual_values[0] if text.signed else text.usual_values[1]))
        )
        self.value.setAccessibleName(words(text.value_name or ""))
        self.value.setToolTip(tr("The value that Brush and Fill paint"))
        self.value.setMaximumWidth(64)
        self.value.returnPressed.connect(editor.setFocus)
        tools: dict[str, tuple[str, Tool | None]] = {"select_tool": (tr("Select"), None)}
        if text.value_name:
            tools["brush_tool"] = tr("Brush"), Brush(self._typed_value)
        if wall is not None:
            tools["wall_tool"] = tr("Wall"), Brush(lambda: wall)
        tools["fill_tool"] = tr("Fill"), Flood(self._typed_value if text.value_name else self._other_value)
        tools["erase_tool"] = tr("Erase"), Brush(lambda: BLANK)
        self.buttons = {name: button(title, self._pick, "tool") for name, (title, _) in tools.items()}
        self._tools = {self.buttons[name]: tool for name, (_, tool) in tools.items()}
        self._uses_value = [self.buttons[name] for name in ("brush_tool", "fill_tool") if text.value_name]
        layout = row(spacing=4)
        for choice in self._tools:
            choice.setCheckable(True)
            choice.setMaximumWidth(_WIDEST_BUTTON)
            layout.addWidget(choice, 1)
        layout.addWidget(self.value, 1)
        layout.addStretch()
        self.setLayout(layout)
        policy = self.value.sizePolicy()
        policy.setRetainSizeWhenHidden(bool(self._uses_value))  # So that the buttons keep their places.
        self.value.setSizePolicy(policy)
        self.buttons["select_tool"].setChecked(True)
        self.value.hide()

    def handlers(self) -> Handlers:
        return {name: choice.click for name, choice in self.buttons.items()}

    def _pick(self) -> None:
        """A QButtonGroup would leave all but one of the buttons out of the Tab key's reach."""
        self._editor.finish_typing()
        for choice, tool in self._tools.items():
            choice.setChecked(choice is self.sender())
            if choice.isChecked():
                self._editor.tool = tool
        self.value.setVisible(self.sender() in self._uses_value)
        self._editor.setFocus()

    def _typed_value(self) -> int:
        return read_cell(self.value.text(), self._editor.board.problem)

    def _other_value(self) -> int:
        """Where a cell is either free or a wall, a fill swaps the two."""
        board = self._editor.board
        return BLANK if board.is_wall(self._editor.cursor_cell) else board.problem.wall or BLANK
