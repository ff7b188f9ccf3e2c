"""A box of plain text that keeps no undo history of its own, so that its owner can keep one for several."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from visualizer.ui.parts.guard import guarded
from visualizer.ui.theme.appearance import tr

_Key = QKeySequence.StandardKey
_FOR_THE_WINDOW = _Key.Undo, _Key.Redo, _Key.Paste
_ERASERS = Qt.Key.Key_Backspace, Qt.Key.Key_Delete
# Past these, Qt would take too long to lay the text out.
_MOST_CHARACTERS, _MOST_LINES, _LONGEST_LINE = 1_100_000, 60_000, 20_000
_GLIMPSE = 2000


def units(text: str) -> int:
    """Its length as Qt counts, in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _is_unwieldy(text: str) -> bool:
    if len(text) > _MOST_CHARACTERS or text.count("\n") > _MOST_LINES:
        return True
    return max(map(len, text.split("\n"))) > _LONGEST_LINE


def _shared_start(one: str, other: str) -> int:
    return bisect_left(range(len(one)), True, key=lambda last: not other.startswith(one[: last + 1]))


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


@guarded
class TextBox(QPlainTextEdit):
    """A text too large to lay out is `abridged`: only its start shows, and it is replaced whole."""

    edited = Signal(bool)  # by the user; with whether it goes on from the last edit, as a word's letters do

    def __init__(self, name: str, *, editable: bool = True) -> None:
        super().__init__()
        self.text, self.abridged, self.editable = "", False, editable
        self._quiet = False
        self._stroke: str | None = None  # what the key now being handled does
        self._last: tuple[str | None, int] = None, 0  # the last edit's stroke, and where it left the cursor
        self.setProperty("kind", "box" if editable else "code")
        self.setAccessibleName(name)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # The window's Edit menu opens.
        self._allow_typing()
        self.textChanged.connect(self._take_change)

    def load(self, text: str) -> None:
        """Afresh, with the cursor at the top."""
        self.text, self._last = _with_plain_line_ends(text), (None, 0)
        self.abridged = _is_unwieldy(self.text)
        note = tr("[{count:,} characters in all: too long to show or edit here.]", count=len(self.text))
        with self.quietly():
            self.setPlainText(f"{note}\n{self.text[:_GLIMPSE]}…" if self.abridged else self.text)
        self._allow_typing()

    def become(self, text: str) -> None:
        """Only what differs is changed, and the cursor goes there."""
        old, new = self.text, _with_plain_line_ends(text)
        if new == old:
            return
        if self.abridged or _is_unwieldy(new):
            self.load(new)
            return
        head = _shared_start(old, new)
        tail = _shared_start(old[head:][::-1], new[head:][::-1])
        cursor = self.textCursor()
        cursor.setPosition(units(old[:head]))
        cursor.setPosition(units(old[: len(old) - tail]), QTextCursor.MoveMode.KeepAnchor)
        self.text, self._last = new, (None, 0)
        with self.quietly():
            cursor.insertText(new[head : len(new) - tail])
        self.setTextCursor(cursor)

    def with_pasted(self, text: str) -> str:
        """What the whole would be with this in place of the selection."""
        if self.abridged:
            return text
        cursor, whole = self.textCursor(), self.text.encode("utf-16-le", "surrogatepass")
        before, after = whole[: 2 * cursor.selectionStart()], whole[2 * cursor.selectionEnd() :]
        return text.join(part.decode("utf-16-le", "surrogatepass") for part in (before, after))

    def put(self, text: str) -> None:
        """In place of the selection, as one edit."""
        whole = self.with_pasted(_with_plain_line_ends(text))
        if self.abridged or _is_unwieldy(whole):
            self.load(whole)
            self.edited.emit(False)
        else:
            self.insertPlainText(text)
            self.ensureCursorVisible()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """For a change that is not the user's."""
        before, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = before

    def event(self, event: QEvent) -> bool:
        asks = event.type() == QEvent.Type.ShortcutOverride
        if asks and isinstance(event, QKeyEvent) and any(map(event.matches, _FOR_THE_WINDOW)):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        erases, typed = event.key() in _ERASERS, event.text()
        if erases and self.abridged and self.editable:
            self.put("")
        elif self.isReadOnly() and event.key() == Qt.Key.Key_Space:
            event.ignore()  # It plays.
        else:
            with self._striking("erase" if erases else "type" if typed and typed.isprintable() else None):
                super().keyPressEvent(event)

    def inputMethodQuery(self, query: Qt.InputMethodQuery, *argument: object) -> object:
        if query == Qt.InputMethodQuery.ImCursorRectangle:  # Qt 6.11 forgets the margin of line numbers.
            return self.cursorRect().translated(self.viewport().pos()).toRectF()
        return super().inputMethodQuery(query, *argument)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        with self._striking("type"):
            super().inputMethodEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dropped file is left to the window, which opens it."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self.editable and self.canInsertFromMimeData(source):
            self.put(source.text())

    def createMimeDataFromSelection(self) -> QMimeData:
        """Plain text alone. All of an abridged one is copied whole."""
        data, cursor = QMimeData(), self.textCursor()
        everything = cursor.selectionEnd() - cursor.selectionStart() == self.document().characterCount() - 1
        data.setText(self.text if everything else cursor.selectedText().replace("\u2029", "\n"))
        return data

    @contextmanager
    def _striking(self, stroke: str | None) -> Iterator[None]:
        cursor = self.textCursor()
        if cursor.hasSelection() or cursor.position() != self._last[1]:
            self._last = None, 0
        self._stroke = stroke
        try:
            yield
        finally:
            self._stroke = None

    def _allow_typing(self) -> None:
        flags = Qt.TextInteractionFlag
        reading = flags.TextSelectableByMouse | flags.TextSelectableByKeyboard
        self.setReadOnly(self.abridged or not self.editable)
        self.setTextInteractionFlags(reading if self.isReadOnly() else flags.TextEditorInteraction)

    def _take_change(self) -> None:
        if self._quiet or self.abridged:
            return
        # `toPlainText` would turn a no-break space inside a string into a plain one.
        text = self.document().toRawText().replace("\u2029", "\n")
        if text != self.text:
            goes_on = self._stroke is not None and self._stroke == self._last[0]
            self.text, self._last = text, (self._stroke, self.textCursor().position())
            self.edited.emit(goes_on)


def edit_handlers(focused: QWidget | None) -> Mapping[str, Callable[[], object]]:
    """What the Edit menu's commands do to the box that has the focus."""
    if not isinstance(focused, TextBox | QLineEdit):
        return {}
    reading = {"copy": focused.copy, "select_all": focused.selectAll}
    if isinstance(focused, QLineEdit):
        return {**reading, "cut": focused.cut, "erase": focused.del_}
    return {**reading, "cut": focused.cut, "erase": lambda: focused.put("")} if focused.editable else reading
