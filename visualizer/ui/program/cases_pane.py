"""The cases: a strip that marks each right or wrong, and the chosen one's input and expected answer."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QTabBar, QWidget

from visualizer.base.clipping import truncated
from visualizer.base.messages import Words, msg
from visualizer.solver.program.page import Example
from visualizer.ui.code.text_box import TextBox
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import IconButton, icon_in, label, row, set_kind
from visualizer.ui.program.edits import ProgramEdits
from visualizer.ui.theme.appearance import look, tr, words

if TYPE_CHECKING:
    from visualizer.judge.cases import CaseResult

_LONGEST_ANSWER, _MOST_IN_SIGHT = 200, 4
_SHORTEST_CUT = 130  # With less room beside the strip, a result that does not fit has a line of its own.


def _account(result: "CaseResult") -> Words:
    answer = truncated(" ".join((result.answer or "").split()), _LONGEST_ANSWER)
    return {
        "right": msg("Right"),
        "wrong": msg("Wrong: got {answer}", answer=answer),
        "unchecked": msg("Got {answer}", answer=answer),
        "failed": result.cause or msg("No answer"),
        "not-run": result.cause or msg("Not run"),
    }[result.mark]


@guarded
class _OneLine(QLabel):
    """Plain text that takes the room that is left, and ends in an ellipsis if that is too little."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._text = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        self._text = text
        room = self.contentsRect().width()
        super().setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.setText(self._text)


@guarded
class CasesPane(QWidget):
    def __init__(self, edits: ProgramEdits) -> None:
        super().__init__()
        self._edits = edits
        self.input, self.expected = TextBox(tr("Input")), TextBox(tr("Expected answer"))
        self.input.setPlaceholderText(tr("n = 5, or the problem’s whole page"))
        self.expected.setPlaceholderText(tr("If you know"))
        for box in (self.input, self.expected):
            box.setMinimumHeight(28)
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.strip = QTabBar(expanding=False, drawBase=False, iconSize=QSize(12, 12))
        self.strip.setProperty("kind", "cases")
        self.strip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.strip.setAccessibleName(tr("Cases"))
        self.result = _OneLine()
        self._expected_title = label(tr("Expected"), "muted")
        self._remove = IconButton("minus", tr("Remove this case"), self._remove_the_chosen, "flat")
        add = IconButton("plus", tr("Add a case"), self._add, "flat")
        self._controls = row(self.strip, add, self._remove, spacing=2)
        self._header = header = row(self._controls, None, spacing=2)
        header.setStretch(1, 0)
        header.insertWidget(1, self.result, 1)
        self._parts = parts = QGridLayout(self)
        parts.setHorizontalSpacing(6)
        parts.setVerticalSpacing(2)
        parts.setContentsMargins(0, 2, 0, 0)
        parts.addLayout(header, 0, 0)
        parts.addWidget(self._expected_title, 0, 1)
        parts.addWidget(self.input, 2, 0)
        parts.addWidget(self.expected, 2, 1)
        parts.setColumnStretch(0, 7)
        parts.setRowStretch(2, 1)
        self.setFocusProxy(self.input)
        self.strip.currentChanged.connect(self._choose)
        self.input.edited.connect(self._take_input)
        self.expected.edited.connect(self._take_expected)

    def follow(self, *, afresh: bool) -> None:
        program = self._edits.program
        show = TextBox.load if afresh or program.chosen != self.strip.currentIndex() else TextBox.become
        show(self.input, program.input)
        if program.expected is not None or self.expected.text.strip():
            show(self.expected, program.expected or "")
        with QSignalBlocker(self.strip):
            while self.strip.count() > len(program.cases):
                self.strip.removeTab(self.strip.count() - 1)
            while self.strip.count() < len(program.cases):
                self.strip.addTab(str(self.strip.count() + 1))
            self.strip.setCurrentIndex(program.chosen)
        self.strip.setUsesScrollButtons(len(program.cases) > _MOST_IN_SIGHT)  # They take room even unseen.
        self._remove.setVisible(program.cases != (Example(""),))

    def show_results(self, results: Sequence["CaseResult | None"], *, hidden: bool) -> None:
        """There is one for each case. `hidden` keeps the answers out of sight."""
        theme = look().theme
        wrong = icon_in("wrong", theme.wrong)
        icons = {"right": icon_in("right", theme.chosen), "wrong": wrong, "failed": wrong}
        accounts = [words(_account(result)) if result and not hidden else "" for result in results]
        for index, result in enumerate(results):
            self.strip.setTabIcon(index, icons.get(result.mark, QIcon()) if result else QIcon())
            name = tr("Case {number}", number=index + 1)
            self.strip.setAccessibleTabName(index, f"{name} {accounts[index]}".strip())
        chosen = self._edits.program.chosen
        mark = result.mark if (result := results[chosen]) else ""
        self.result.setText(accounts[chosen])
        self.result.setToolTip(accounts[chosen] and f"<p>{escape(accounts[chosen])}</p>")
        set_kind(self.result, {"right": "good", "wrong": "error", "failed": "error"}.get(mark, "muted"))
        self._parts.setColumnStretch(1, 0 if hidden else 2)
        self._expected_title.setVisible(not hidden)
        self.expected.setVisible(not hidden)
        self._place_the_result()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_the_result()

    def _place_the_result(self) -> None:
        room = self.input.width() - self._controls.sizeHint().width() - self._header.spacing()
        needed = min(self.result.fontMetrics().horizontalAdvance(self.result.text()), _SHORTEST_CUT)
        is_beside = not needed or needed < room
        if is_beside and self._header.indexOf(self.result) < 0:
            self._parts.removeWidget(self.result)
            self._header.insertWidget(1, self.result, 1)
        elif not is_beside and self._header.indexOf(self.result) >= 0:
            self._header.removeWidget(self.result)
            self._parts.addWidget(self.result, 1, 0, 1, 2)

    def _choose(self, index: int) -> None:
        self._edits.document.turn_to(self._edits.program.choosing(index))

    def _add(self) -> None:
        self._edits.document.edit(self._edits.program.adding(Example("")))
        self.input.setFocus()

    def _remove_the_chosen(self) -> None:
        self._edits.document.edit(self._edits.program.removing(self._edits.program.chosen))

    def _take_input(self, goes_on: bool) -> None:
        self._edits.type(replace(self._edits.program, input=self.input.text), goes_on)

    def _take_expected(self, goes_on: bool) -> None:
        text = self.expected.text
        self._edits.type(replace(self._edits.program, expected=text if text.strip() else None), goes_on)
