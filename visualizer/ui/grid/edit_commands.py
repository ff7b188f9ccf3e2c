"""The Edit menu's commands for a grid: the clipboard, rows and columns, the size and random grids."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress
from visualizer.formats.grid.copying import as_block
from visualizer.solver.grid.generator import Recipe, generate
from visualizer.solver.grid.problem import Board
from visualizer.ui.grid.editor import GridEditor
from visualizer.ui.grid.edits import COLUMNS, ROWS, CellRange, deleted, inserted, pasted, resized
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import UNCHANGED, Notice, fault_of
from visualizer.ui.parts.widgets import copy_text
from visualizer.ui.tab.page import Handlers


class EditCommands(QObject):
    noticed = Signal(object)

    def __init__(self, editor: GridEditor, clipboard_lane: Lane) -> None:
        super().__init__(editor)
        self._editor, self._clipboard_lane = editor, clipboard_lane
        self._recipe: Recipe | None = None

    def handlers(self) -> Handlers:
        always = {"select_all": self._select_all, "resize": self.ask_size, "random": self.ask_recipe}
        if self._editor.selection is None:
            return {**always, "copy": self._copy}
        return {
            **always,
            "cut": self._cut,
            "copy": self._copy,
            "erase": self._editor.erase,
            "insert_rows_above": partial(self._insert, ROWS, after=False),
            "insert_rows_below": partial(self._insert, ROWS, after=True),
            "insert_columns_left": partial(self._insert, COLUMNS, after=False),
            "insert_columns_right": partial(self._insert, COLUMNS, after=True),
            "delete_rows": partial(self._delete, ROWS),
            "delete_columns": partial(self._delete, COLUMNS),
        }

    def paste(self, text: str, as_a_whole: Callable[[], None]) -> None:
        """A plain table lands on the selection. Anything else is read as a whole input."""
        from visualizer.formats.reader import read_block  # Late, so that the window starts sooner.

        editor, board, selection = self._editor, self._editor.board, self._editor.selection
        if selection is None:
            as_a_whole()
            return

        def work(progress: Progress) -> tuple[Board, CellRange] | None:
            try:
                values = read_block(text, board.problem)
            except InputError:
                if len(text.split()) == 1:
                    raise
                return None  # The whole reader knows more forms, and explains the rest.
            return None if values is None else pasted(board, selection, values)

        def land(found: tuple[Board, CellRange] | None) -> None:
            if found is None:
                as_a_whole()
                return
            editor.document.edit(found[0])
            editor.select_block(found[1])
            if min(found[1].shape) > 1 and selection.shape == (1, 1):
                self._offer_to_replace(found[1], as_a_whole)

        editor.lane.run(work, land, self._refuse)

    def ask_size(self) -> None:
        from visualizer.ui.grid.dialogs import SizeDialog  # Late, so that the window starts sooner.

        dialog = SizeDialog(self._editor, self._editor.board)
        dialog.chosen.connect(self._resize)
        dialog.open()

    def ask_recipe(self) -> None:
        from visualizer.ui.grid.dialogs import RandomDialog

        dialog = RandomDialog(self._editor, self._editor.board, self._recipe)
        dialog.chosen.connect(self._generate)
        dialog.open()

    @property
    def _block(self) -> CellRange:
        return self._editor.selection or CellRange((0, 0), self._editor.shape)

    def _select_all(self) -> None:
        self._editor.setFocus()
        self._editor.select_block(CellRange((0, 0), self._editor.shape))

    def _copy(self) -> None:
        board, window = self._editor.board, self._block.window
        self._clipboard_lane.run(lambda progress: as_block(board.problem, board.cells[window]), copy_text)

    def _cut(self) -> None:
        self._copy()
        self._editor.erase()

    def _insert(self, axis: int, *, after: bool) -> None:
        span = self._block.window[axis]
        before = span.stop if after else span.start
        self._try(partial(inserted, self._editor.board, axis, before, span.stop - span.start))

    def _delete(self, axis: int) -> None:
        block = self._block
        if self._try(partial(deleted, self._editor.board, axis, block)):
            self._editor.select(block.corner)

    def _resize(self, shape: tuple[int, int]) -> None:
        self._try(partial(resized, self._editor.board, shape))

    def _generate(self, recipe: Recipe) -> None:
        self._recipe, problem = recipe, self._editor.board.problem
        self._editor.select(None)
        self._editor.edit_slowly(lambda progress: generate(problem, recipe))

    def _try(self, change: Callable[[], Board]) -> bool:
        try:
            self._editor.document.edit(change())
        except InputError as error:
            self._refuse(error)
            return False
        return True

    def _refuse(self, error: Exception) -> None:
        self.noticed.emit(fault_of(error, UNCHANGED))

    def _offer_to_replace(self, block: CellRange, as_a_whole: Callable[[], None]) -> None:
        (rows, columns), (row, column) = block.shape, block.corner
        landed = msg(
            "Pasted {rows} × {columns} cells at ({row}, {column}).",
            rows=rows,
            columns=columns,
            row=row,
            column=column,
        )
        self.noticed.emit(Notice(landed, choices=[(msg("Replace the whole grid instead"), as_a_whole)]))
