"""The code, as large as its longest line allows. A line that must still wrap hangs under its own start."""

from collections.abc import Sequence

from PySide6.QtGui import QFontMetricsF, QResizeEvent, QTextBlockFormat, QTextCursor

from visualizer.solver.program.recognising import Language
from visualizer.teaching.program.source import SourceLines
from visualizer.ui.code.code_view import CodeView
from visualizer.ui.parts.guard import guarded
from visualizer.ui.theme.appearance import look

_SIZES = (17, 16, 15, 14, 13, 12)
_HANG = 6  # letters: more than one level of indent, so that it cannot be taken for a block
_EDGES = 30  # the frame, the margins and a scroll bar


@guarded
class LargeCodeView(CodeView):
    _width_fitted = 0

    def show_code(self, source: str, marked: Sequence[int], language: Language = "python") -> None:
        """The rest of each marked line's statement is marked with it."""
        statements = SourceLines(source)
        lines = {one - 1 for line in marked for one in statements.statement(line + 1)}
        super().show_code(source, sorted(lines), language)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._width_fitted:
            self._write()
        self._mark()

    def _write(self) -> None:
        self._width_fitted = self.width()
        theme, room = look().theme, self.width() - _EDGES
        longest = max(self.source.expandtabs(4).splitlines(), key=len, default="")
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
        super()._write()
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
