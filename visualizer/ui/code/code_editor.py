"""A text box for code: colours, line numbers, indentation, and marks on lines."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from visualizer.solver.program.recognising import Language
from visualizer.ui.code import indenting
from visualizer.ui.code.code_view import marked_row
from visualizer.ui.code.colouring import colour
from visualizer.ui.code.text_box import TextBox, units
from visualizer.ui.parts.guard import guarded
from visualizer.ui.theme.appearance import look, tr

_INDENTERS = {
    Qt.Key.Key_Tab: indenting.indent,
    Qt.Key.Key_Backtab: indenting.dedent,
    Qt.Key.Key_Return: indenting.new_line,
    Qt.Key.Key_Enter: indenting.new_line,
}
_COMMENT_SIGNS: Mapping[Language, str] = {"python": "#", "cpp": "//", "java": "//"}
_COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Flaw(NamedTuple):
    fatal: bool  # an error, not a warning
    column: int | None = None  # from 1


@guarded
class _Gutter(QWidget):
    def __init__(self, editor: "CodeEditor") -> None:
        super().__init__(editor)
        self._editor = editor

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self._editor.abridged:
            for block, place in list(self._editor.lines_in_sight()):
                if place.top() <= event.position().y() < place.bottom():
                    self._editor.line_clicked.emit(block.blockNumber() + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        editor, theme = self._editor, look().theme
        with QPainter(self) as painter:
            font = editor.font()
            for block, place in editor.lines_in_sight():
                line = block.blockNumber() + 1
                flaw, current = editor.flaws.get(line), line == editor.step_line
                font.setBold(bool(flaw) or current)
                painter.setFont(font)
                painter.setPen(QColor(theme.wrong if flaw else theme.current if current else theme.muted))
                box = QRectF(0, place.top(), self.width() - 6, place.height())
                painter.drawText(box, Qt.AlignmentFlag.AlignRight, str(line))
                if flaw or current:
                    painter.drawText(box, Qt.AlignmentFlag.AlignLeft, "!" if flaw else "›")


@guarded
class CodeEditor(TextBox):
    """Lines count from 1."""

    line_clicked = Signal(int)  # its number, in the gutter

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.language: Language = "python"
        self.step_line: int | None = None
        self.flaws: Mapping[int, Flaw] = {}
        self._coloured: object = None
        self._gutter = _Gutter(self)
        self._colouring = QTimer(self, singleShot=True, interval=0)
        self._colouring.timeout.connect(self._colour)
        self.setAccessibleDescription(tr("Tab indents. Esc leaves the editor."))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabChangesFocus(False)
        self.blockCountChanged.connect(self._fit_gutter)
        self.updateRequest.connect(self._follow_view)
        self.textChanged.connect(self._forget_colours)

    def colour_as(self, language: Language) -> None:
        self.language = language
        self._colouring.start()

    def toggle_comment(self) -> None:
        cursor = self.textCursor()
        indenting.toggle_comment(cursor, _COMMENT_SIGNS[self.language])
        self.setTextCursor(cursor)

    def mark_step(self, line: int | None) -> None:
        if line != self.step_line:
            self.step_line = line
            self._draw_marks()
            self.reveal_step()

    def reveal_step(self) -> None:
        if self.step_line and not self.hasFocus():
            self.reveal(self.step_line)

    def height_lacking(self) -> int:
        """How much taller it would have to be for every line to be in sight."""
        document = self.document()
        line_height = self.blockBoundingRect(document.firstBlock()).height() / max(
            1, document.firstBlock().lineCount()
        )
        needed = document.lineCount() * line_height + 2 * document.documentMargin()
        return round(needed) + 1 - self.viewport().height()

    def mark_flaws(self, flaws: Mapping[int, Flaw]) -> None:
        if flaws != self.flaws:
            self.flaws = flaws
            self._draw_marks()

    def go_to(self, line: int, column: int | None = None) -> None:
        self.setTextCursor(self._cursor_at(line, column))
        self.reveal(line)
        self.setFocus()

    def lines_in_sight(self) -> Iterator[tuple[QTextBlock, QRectF]]:
        block = self.firstVisibleBlock()
        while block.isValid():
            place = self.blockBoundingGeometry(block).translated(self.contentOffset())
            if place.top() > self.viewport().height():
                return
            yield block, place
            block = block.next()

    def restyle(self) -> None:
        self._fit_gutter()
        self._draw_marks()
        self._colouring.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor, key = self.textCursor(), Qt.Key(event.key())
        if key == Qt.Key.Key_Tab and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            key = Qt.Key.Key_Backtab
        if self.isReadOnly() or event.modifiers() & _COMMANDING:
            super().keyPressEvent(event)
        elif key in _INDENTERS:
            _INDENTERS[key](cursor, indenting.unit_of(self.text))
            self.setTextCursor(cursor)
        else:
            if key == Qt.Key.Key_Backspace:
                indenting.select_a_level(cursor, indenting.unit_of(self.text))
                self.setTextCursor(cursor)
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_gutter()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.setTabStopDistance(self.fontMetrics().horizontalAdvance(" " * indenting.WIDTH))
            QTimer.singleShot(0, self, self.restyle)

    def _cursor_at(self, line: int, column: int | None) -> QTextCursor:
        """With no column, at the line's first word."""
        block = self.document().findBlockByNumber(min(max(line, 1), self.blockCount()) - 1)
        text, cursor = block.text(), QTextCursor(block)
        before = text[: column - 1] if column else text[: len(text) - len(text.lstrip())]
        cursor.setPosition(block.position() + units(before))
        return cursor

    def reveal(self, line: int) -> None:
        bar = self.verticalScrollBar()
        top = self.document().findBlockByNumber(min(line, self.blockCount()) - 1).firstLineNumber()
        if not bar.value() <= top < bar.value() + bar.pageStep():
            bar.setValue(top - bar.pageStep() // 2)

    def _draw_marks(self) -> None:
        theme, marks = look().theme, []
        fills = {line: theme.wrong_fill for line, flaw in self.flaws.items() if flaw.fatal}
        fills |= {self.step_line: theme.current_fill} if self.step_line else {}
        for line, fill in fills.items():
            block = self.document().findBlockByNumber(min(line, self.blockCount()) - 1)
            marks.append(marked_row(QTextCursor(block), fill))
        marks += [self._underline(line, flaw) for line, flaw in self.flaws.items()]
        self.setExtraSelections([] if self.abridged else marks)
        self._gutter.update()

    def _underline(self, line: int, flaw: Flaw) -> QTextEdit.ExtraSelection:
        mark, cursor = QTextEdit.ExtraSelection(), self._cursor_at(line, flaw.column)
        if cursor.atBlockEnd() and not cursor.atBlockStart():
            cursor.movePosition(QTextCursor.MoveOperation.Left)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        mark.cursor = cursor
        mark.format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        mark.format.setUnderlineColor(QColor(look().theme.wrong))
        return mark

    def _fit_gutter(self) -> None:
        width = self.fontMetrics().horizontalAdvance("0" * (len(str(max(self.blockCount(), 10))) + 1)) + 8
        if self.viewportMargins().left() != width:
            self.setViewportMargins(width, 0, 0, 0)
        view = self.viewport().geometry()
        self._gutter.setGeometry(QRect(view.left() - width, view.top(), width, view.height()))

    def _follow_view(self) -> None:
        self._gutter.update()
        self._colouring.start()

    def _forget_colours(self) -> None:
        self._coloured = None

    def _colour(self) -> None:
        wanted = self.firstVisibleBlock().blockNumber(), self.viewport().height(), look(), self.language
        if wanted != self._coloured and not self.abridged:
            if blocks := [block for block, _ in self.lines_in_sight()]:
                with self.quietly():
                    colour(blocks, self.text, self.language)
            self._coloured = wanted
