"""Code to read, in colour, with the step's lines marked and kept in sight."""

from collections.abc import Iterator, Sequence

from PySide6.QtGui import QColor, QTextBlock, QTextCursor, QTextFormat
from PySide6.QtWidgets import QTextEdit

from visualizer.solver.program.recognising import Language
from visualizer.ui.theme.appearance import look, tr


def marked_row(cursor: QTextCursor, fill: str) -> QTextEdit.ExtraSelection:
    """A band across the whole row that the cursor is in."""
    selection = QTextEdit.ExtraSelection()
    selection.cursor = cursor
    selection.format.setBackground(QColor(fill))
    selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
    return selection


class CodeView(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setAccessibleName(tr("Code"))
        self.source = ""
        self._language: Language = "python"
        self._marked: Sequence[int] = ()
        self._written: object = None

    def show_code(self, source: str, marked: Sequence[int], language: Language = "python") -> None:
        """`marked` counts lines from 0."""
        self.source, self._marked, self._language = source, marked, language
        if (wanted := (source, language, look())) != self._written:
            self._written = wanted
            self._write()
        self._mark()

    def reveal(self) -> None:
        """Scrolls to the marked lines, or to the first if they do not all fit."""
        marked = self.extraSelections()
        for selection in marked[-1:] + marked[:1]:
            self.setTextCursor(selection.cursor)
            self.ensureCursorVisible()

    def _write(self) -> None:
        from visualizer.ui.code.colouring import colour  # Late, so that the window starts sooner.

        scrolled = self.verticalScrollBar().value()
        self.setPlainText(self.source)
        colour(self._blocks(), self.source, self._language)
        self.verticalScrollBar().setValue(scrolled)

    def _blocks(self) -> list[QTextBlock]:
        return [self.document().findBlockByNumber(line) for line in range(self.document().blockCount())]

    def _mark(self) -> None:
        fill = look().theme.current_fill
        self.setExtraSelections([marked_row(row, fill) for line in self._marked for row in self._rows(line)])
        self.reveal()

    def _rows(self, line: int) -> Iterator[QTextCursor]:
        """The start of each row that a line is wrapped into."""
        block = self.document().findBlockByNumber(line)
        if block.isValid():
            self.document().documentLayout().blockBoundingRect(block)  # This lays it out.
            for row in range(block.layout().lineCount()):
                cursor = QTextCursor(block)
                cursor.setPosition(block.position() + block.layout().lineAt(row).textStart())
                yield cursor
