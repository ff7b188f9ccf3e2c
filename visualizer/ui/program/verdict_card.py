"""The verdict in words: the failing input with expected and got, or what was tried."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal

from visualizer.base.clipping import truncated
from visualizer.base.messages import Words, counted, msg
from visualizer.judge.model import Failure, Tried
from visualizer.solver.program.program import Program
from visualizer.teaching.program.words import tamed
from visualizer.ui.parts.notices import Busy
from visualizer.ui.parts.widgets import (
    Card,
    IconButton,
    Pane,
    alert,
    button,
    column,
    copy_text,
    holding,
    label,
    row,
    set_kind,
    show_words,
)
from visualizer.ui.program.checking import Checker, CheckOutcome
from visualizer.ui.program.plan_line import problem_title
from visualizer.ui.theme.appearance import tr, words

_TITLES = {
    "wrong": msg("Wrong answer"),
    "crashed": msg("It crashed"),
    "slow": msg("Too slow"),
    "extra-output": msg("Extra output"),
    "passed": msg("Passed"),
    "examples-passed": msg("No fault found"),
}
_WITH_A_REFERENCE = msg(
    "To look for a smaller input and the first wrong cell, give a reference or name the problem."
)
_POLL_MS = 200
_LONGEST = 160  # of an input or an answer, in these words
_ONE_LINE = 48  # A longer input follows the reason, which it would push out of sight.


def _glimpse(text: str) -> str:
    return truncated(" ⏎ ".join(text.strip().splitlines()), _LONGEST)


def _answers(failure: Failure) -> Words:
    if failure.response.kind == "extra-output":
        return msg("The answers are right, but the judge would reject the output")
    if not failure.expected:
        return ""
    if (got := failure.response.got) is None:
        return msg("Expected {expected}, got no answer", expected=_glimpse(failure.expected))
    return msg(
        "Expected {expected}, got {got}", expected=_glimpse(failure.expected), got=_glimpse(got) or "“”"
    )


def _kinds(tried: Tried) -> str:
    return "\n".join(tr("{kind}: {count:,}", kind=kind, count=count) for kind, count in tried)


def _what_passed(outcome: CheckOutcome) -> Words:
    if outcome.verdict.is_thorough:
        return counted("Right on {count:,} input", "Right on all {count:,} inputs", outcome.verdict.cases)
    return msg("Only some answers could be compared")


def _account_of(outcome: CheckOutcome) -> list[Words]:
    """A failure's cause and diagnosis, or what a pass rests on."""
    verdict, failure = outcome.verdict, outcome.verdict.failure
    if failure is None:
        return [
            msg("The input that failed before is now answered rightly.") if outcome.mended else "",
            msg("That is evidence, and no proof: an input that was not tried may still fail."),
            verdict.caveat,
            *verdict.notes,
            _kinds(verdict.tried),
        ]
    cause, line = tamed(failure.response.cause), failure.response.line
    diagnosis = outcome.diagnosis.words if outcome.diagnosis else ""
    if words(cause) in words(diagnosis):
        cause = ""
    printed = _glimpse(failure.response.printed)
    lacks_a_reference = verdict.name == "wrong" and verdict.against == "examples"
    return [
        msg("Line {line}: {text}", line=line, text=cause) if cause and line else cause,
        diagnosis,
        printed and msg("It printed: {text}", text=tamed(printed)),
        _WITH_A_REFERENCE if lacks_a_reference else "",
        *verdict.notes,
    ]


def _unread(outcome: CheckOutcome) -> str:
    rules = outcome.verdict.unread_rules if outcome.verdict.failure else ()
    warning = tr("This input may break a rule that was not understood:")
    return "\n".join([warning, *map(_glimpse, rules)]) if rules else ""


class VerdictCard(Card):
    """It is in sight from Check until it is closed."""

    closed = Signal()
    case_taken = Signal(object)  # a built-in problem's failing input, for its own tab

    def __init__(self, checker: Callable[[], Checker]) -> None:
        super().__init__()
        self._checker = checker
        self.title, self.caveat = label(kind="title"), label(kind="muted", wrap=True)
        self.answers, self.account = label(kind="title", wrap=True), label(wrap=True)
        self.input, self.unread = label(kind="code", wrap=True), label(kind="caution", wrap=True)
        for text in (self.answers, self.account):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.copy_button = button(tr("Copy Input"), self._copy_input, "link")
        self.copy_button.setToolTip(tr("Copy the failing input in the judge's own form"))
        self._own_tab = button("", self._take_the_case, "link")
        self._close = IconButton("close", tr("Close the verdict"), self.dismiss, "flat")
        self.busy = Busy(lambda: [checker().lane])
        self.busy.cancelled.connect(lambda: checker().cancel())
        self._texts = column(
            self.caveat, self.answers, self.input, self.unread, self.account, None, spacing=4
        )
        content = holding(self._texts)
        content.setProperty("kind", "pane")
        self.pane = Pane()
        self.pane.setWidget(content)
        self.pane.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # So that keys can scroll it.
        self.pane.setAccessibleName(tr("Verdict"))
        header, links = (
            row(self.title, None, self.busy, self._close),
            row(self.copy_button, None, self._own_tab),
        )
        self.fill(column(header, self.pane, links, spacing=2), vertical=8)
        self._ticker = QTimer(self, interval=_POLL_MS)
        self._ticker.timeout.connect(self._show_what_was_tried)
        self.hide()

    def announce(self) -> None:
        self.pane.verticalScrollBar().setValue(0)
        alert(self.title)

    def dismiss(self) -> None:
        self._checker().forget()
        self.closed.emit()

    def follow(self, program: Program) -> None:
        busy = self._checker().busy
        outcome = None if busy else self._checker().outcome
        failure, problem = (outcome.verdict.failure, outcome.verdict.problem) if outcome else (None, None)
        stale = outcome is not None and not outcome.is_about(program)
        self.setVisible(busy or outcome is not None)
        self.title.setText(words(_TITLES[outcome.verdict.name]) if outcome else tr("Checking…"))
        passed = outcome is not None and outcome.verdict.name == "passed"
        set_kind(
            self.title,
            "title" if stale else "wrong-title" if failure else "good-title" if passed else "title",
        )
        show_words(
            self.caveat,
            msg("This verdict is from before your last edit. Press Check again.") if stale else "",
        )
        self._close.setVisible(not busy)
        self.copy_button.setVisible(failure is not None)
        self._own_tab.setVisible(failure is not None and problem is not None)
        self._own_tab.setText(tr("Show in {problem}", problem=problem_title(problem.name)) if problem else "")
        show_words(self.input, _glimpse(failure.text) if failure else "")
        self._texts.removeWidget(self.input)
        is_long = len(self.input.text()) > _ONE_LINE and not (outcome and outcome.verdict.unread_rules)
        self._texts.insertWidget(self._texts.count() - 1 if is_long else 2, self.input)
        show_words(self.unread, _unread(outcome) if outcome else "")
        show_words(self.answers, _answers(failure) if failure else _what_passed(outcome) if outcome else "")
        if outcome:
            show_words(self.account, "\n".join(filter(None, map(words, _account_of(outcome)))))
        self._show_what_was_tried()
        for part in (self.answers, self.input, self.account):
            part.setEnabled(not stale)

    def _show_what_was_tried(self) -> None:
        if self._checker().busy:
            start = msg("Compiling, and trying the first input…") if self._checker().compiles else ""
            show_words(self.account, _kinds(self._checker().tried) or start)
            if not self._ticker.isActive():
                self._ticker.start()
        else:
            self._ticker.stop()

    def _copy_input(self) -> None:
        if (outcome := self._checker().outcome) and outcome.verdict.failure:
            copy_text(outcome.verdict.failure.text)

    def _take_the_case(self) -> None:
        if (outcome := self._checker().outcome) and outcome.verdict.failure:
            self.case_taken.emit(outcome.verdict.failure.case)
