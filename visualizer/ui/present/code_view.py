"""The code, as large as its longest line allows. A line that must still wrap hangs under its own start."""

from collections.abc import Sequence

from PySide6.QtGui import QFontMetricsF, QResizeEvent, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from visualizer.teaching.program.source import Source
from visualizer.ui.parts.guard import guarded
from visualizer.ui.player.code_text import marked_line, write_coloured
from visualizer.ui.theme.appearance import look, tr

_SIZES = (17, 16, 15, 14, 13, 12)
_HANG = 6  # letters: more than one level of indent, so that it cannot be taken for a block
_EDGES = 30  # the frame, the margins and a scroll bar


@guarded
class CodeView(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setAccessibleName(tr("Code"))
        self._source, self._marked = "", list[int]()
        self._written: object = None

    def show_code(self, source: str, marked: Sequence[int]) -> None:
        """`marked` counts from 0. The rest of each one's statement is marked with it."""
        statements = Source(source)
        self._source = source
        self._marked = sorted({one - 1 for line in marked for one in statements.statement(line + 1)})
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if (wanted := (self._source, look(), self.width())) != self._written:
            self._written = wanted
            self._write()
        selections, document = [], self.document()
        for line in self._marked:
            block = document.findBlockByNumber(line)
            if not block.isValid():
                continue
            document.documentLayout().blockBoundingRect(block)  # This lays it out.
            for row in range(block.layout().lineCount()):
                selection = marked_line(self, line)
                cursor = QTextCursor(block)
                cursor.setPosition(block.position() + block.layout().lineAt(row).textStart())
                selection.cursor = cursor
                selections.append(selection)
        self.setExtraSelections(selections)
        for selection in selections[-1:] + selections[:1]:
            self.setTextCursor(selection.cursor)
            self.ensureCursorVisible()

    def _write(self) -> None:
        theme, room = look().theme, self.width() - _EDGES
        longest = max(self._source.expandtabs(4).splitlines(), key=len, default="")
        for size in _SIZES:
            font = look().font(size, monospace=True)
            if QFontMetricsF(font).horizontalAdvance(longest) <= room:
                break
        self.setStyleSheet(
            f"QTextEdit {{ background: {theme.card}; border: none; border-radius: 8px; "
            f"font-family: '{font.families()[0]}'; font-size: {font.pixelSize()}px; }}"
        )
        letter = QFontMetricsF(font).horizontalAdvance(" ")
        self.setTabStopDistance(4 * letter)
        write_coloured(self, self._source)
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for _ in range(self.document().blockCount()):
            text = cursor.block().text().expandtabs(4)
            hang = min((len(text) - len(text.lstrip()) + _HANG) * letter, 0.6 * room)
            form = QTextBlockFormat()
            form.setLeftMargin(hang)
            form.setTextIndent(-hang)
            cursor.setBlockFormat(form)
            cursor.movePosition(QTextCursor.MoveOperation.NextBlock)
        cursor.endEditBlock()
