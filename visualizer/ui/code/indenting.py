"""What Tab, Shift+Tab, Enter, Backspace and Ctrl+/ do to the margin."""

import re

from PySide6.QtGui import QTextCursor

WIDTH = 4
_OPENS = re.compile(r"[^#]*[:(\[{]\s*(#.*|//.*)?")
_CLOSES = re.compile(r"\s*(return|break|continue|pass|raise)\b[^(\[{\\]*(.*[)\]}])?\s*")
_Move, _KEEP = QTextCursor.MoveOperation, QTextCursor.MoveMode.KeepAnchor


def unit_of(source: str) -> str:
    """One level, as the code already has it."""
    found = re.search(r"^([ \t]*)\S.*[:{][ \t]*\n\1(\t| {2,8})(?=\S)", source[:20_000], re.MULTILINE)
    return found[2] if found else " " * WIDTH


def indent(cursor: QTextCursor, unit: str) -> None:
    if cursor.hasSelection():
        _change_lines(cursor, [unit + line if line else "" for line in _lines(cursor)])
    else:
        cursor.insertText(unit[cursor.positionInBlock() % len(unit) :])


def dedent(cursor: QTextCursor, unit: str) -> None:
    level = re.compile(rf"^(\t|[ \xa0]{{1,{WIDTH if unit == chr(9) else len(unit)}}})")
    if cursor.hasSelection():
        _change_lines(cursor, [level.sub("", line) for line in _lines(cursor)])
    elif found := level.match(cursor.block().text()):
        start = QTextCursor(cursor.block())
        start.movePosition(_Move.Right, _KEEP, found.end())
        start.removeSelectedText()


def toggle_comment(cursor: QTextCursor, sign: str) -> None:
    """The signs line up at the narrowest margin. They are taken away only if every line has one."""
    was_selected, from_the_end = cursor.hasSelection(), len(cursor.block().text()) - len(_before(cursor))
    if not was_selected:
        cursor.movePosition(_Move.StartOfBlock)
        cursor.movePosition(_Move.EndOfBlock, _KEEP)
    lines = _lines(cursor) if cursor.hasSelection() else []
    written = [line for line in lines if line.strip()]
    if written and all(line.lstrip().startswith("//") for line in written):
        sign = "//"  # With these lines out of the way, the rest may pass for Python.
    if written and all(line.lstrip().startswith(sign) for line in written):
        _change_lines(cursor, [re.sub(rf"{re.escape(sign)} ?", "", line, count=1) for line in lines])
    elif written:
        at = min(len(line) - len(line.lstrip()) for line in written)
        _change_lines(cursor, [f"{line[:at]}{sign} {line[at:]}" if line.strip() else line for line in lines])
    if not was_selected:
        cursor.clearSelection()
        cursor.movePosition(_Move.Left, n=min(from_the_end, cursor.positionInBlock()))


def new_line(cursor: QTextCursor, unit: str) -> None:
    before = _before(cursor)
    margin = before[: len(before) - len(before.lstrip(" \t\xa0"))]
    if _OPENS.fullmatch(before):
        margin += unit
    elif _CLOSES.fullmatch(before):
        margin = margin.removesuffix(unit)
    cursor.insertText("\n" + margin)


def select_a_level(cursor: QTextCursor, unit: str) -> None:
    """Before Backspace, so that in the margin it takes a whole level."""
    before = _before(cursor)
    if before and not before.strip(" ") and not cursor.hasSelection():
        cursor.movePosition(_Move.Left, _KEEP, (len(before) - 1) % len(unit) + 1)


def _before(cursor: QTextCursor) -> str:
    start = QTextCursor(cursor)
    start.setPosition(cursor.selectionStart())
    start.movePosition(_Move.StartOfBlock, _KEEP)
    return start.selectedText()


def _lines(cursor: QTextCursor) -> list[str]:
    """Widens the selection to whole lines. One that it only touches the start of is left out."""
    start, end = cursor.selectionStart(), cursor.selectionEnd()
    cursor.setPosition(cursor.document().findBlock(start).position())
    last = cursor.document().findBlock(end - 1)
    cursor.setPosition(last.position() + last.length() - 1, _KEEP)
    return cursor.selectedText().split("\u2029")


def _change_lines(cursor: QTextCursor, lines: list[str]) -> None:
    start = cursor.selectionStart()
    cursor.insertText("\n".join(lines))
    end = cursor.position()
    cursor.setPosition(start)
    cursor.setPosition(end, _KEEP)
