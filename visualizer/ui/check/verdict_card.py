"""The verdict in words: the failing input with expected and got, or what was tried."""

from PySide6.QtCore import Qt

from visualizer.base.clipping import truncated
from visualizer.base.messages import Words, counted, msg
from visualizer.judge.model import Failure
from visualizer.teaching.program.words import tamed
from visualizer.ui.check.draft import Draft
from visualizer.ui.check.outcome import CheckOutcome
from visualizer.ui.parts.notices import Busy
from visualizer.ui.parts.widgets import (
    Card,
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
from visualizer.ui.theme.appearance import tr, words

_TITLES = {
    "wrong": msg("Wrong answer"),
    "crashed": msg("It crashed"),
    "slow": msg("Too slow"),
    "extra-output": msg("Extra output"),
    "passed": msg("Passed"),
}
_INVITATION = msg(
    "Paste or open a solution in Python, C++ or Java, and press Check. "
    "If it is wrong, you get the smallest failing input that can be found. "
    "Nothing runs before you press Check."
)
_LONGEST = 160  # of an input or an answer, in these words
_ONE_LINE = 48  # A longer input follows the reason, which it would push out of sight.


def _glimpse(text: str) -> str:
    return truncated(" ⏎ ".join(text.strip().splitlines()), _LONGEST)


def _answers(failure: Failure) -> Words:
    if failure.response.kind == "extra-output":
        return msg("The answers are right, but the judge would reject the output")
    if (got := failure.response.got) is None:
        return msg("Expected {expected}, got no answer", expected=failure.expected)
    return msg("Expected {expected}, got {got}", expected=failure.expected, got=_glimpse(got) or "“”")


def account_of(outcome: CheckOutcome) -> list[Words]:
    """A failure's cause and diagnosis, or what a pass rests on."""
    verdict, failure = outcome.verdict, outcome.verdict.failure
    if failure is None:
        kinds = [msg("{kind}: {count:,}", kind=kind, count=count) for kind, count in verdict.tried]
        return [
            msg("The input that failed before is now answered rightly.") if outcome.mended else "",
            msg("That is evidence, and no proof: an input that was not tried may still fail."),
            verdict.caveat,
            "\n".join(["", *map(words, kinds)]),
        ]
    cause, line = tamed(failure.response.cause), failure.response.line
    diagnosis = outcome.diagnosis.words if outcome.diagnosis else ""
    if words(cause) in words(diagnosis):
        cause = ""
    printed = _glimpse(failure.response.printed)
    return [
        msg("Line {line}: {text}", line=line, text=cause) if cause and line else cause,
        diagnosis,
        printed and msg("It printed: {text}", text=tamed(printed)),
    ]


class VerdictCard(Card):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.title, self.caveat = label(kind="title"), label(kind="muted", wrap=True)
        self.answers, self.account = label(kind="title", wrap=True), label(wrap=True)
        self.input = label(kind="code", wrap=True)
        for text in (self.answers, self.account):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.copy_button = button(tr("Copy Input"), self.copy_input)
        self.copy_button.setToolTip(tr("Copy the failing input in the judge's own form"))
        self.busy = Busy(lambda: [draft.lane])
        self.busy.cancelled.connect(draft.cancel)
        self._texts = column(self.caveat, self.answers, self.input, self.account, None, spacing=3)
        content = holding(self._texts)
        content.setProperty("kind", "pane")
        self.pane = Pane()
        self.pane.setWidget(content)
        self.pane.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # So that keys can scroll it.
        self.pane.setAccessibleName(tr("Verdict"))
        self.fill(
            column(row(self.title, None, self.busy, self.copy_button), self.pane, spacing=2), vertical=8
        )
        draft.changed.connect(self._show)
        draft.ended.connect(self._announce)
        self._show()

    def copy_input(self) -> None:
        if self._draft.failure:
            copy_text(self._draft.failure.text)

    def _announce(self) -> None:
        self._show()
        self.pane.verticalScrollBar().setValue(0)
        alert(self.title)

    def _show(self) -> None:
        draft, outcome, failure = self._draft, self._draft.outcome, self._draft.failure
        stale = outcome is not None and (draft.busy or outcome.submission != draft.submission)
        title = _TITLES[outcome.verdict.name] if outcome else msg("Not checked yet")
        self.title.setText(tr("Checking…") if draft.busy else words(title))
        set_kind(self.title, "wrong-title" if failure and not stale else "title")
        caveat = msg("This is the verdict on earlier code. Press Check Again.")
        show_words(self.caveat, caveat if stale and not draft.busy else "")
        self.copy_button.setVisible(failure is not None and not draft.busy)
        show_words(self.input, _glimpse(failure.text) if failure else "")
        self._texts.removeWidget(self.input)
        is_long = len(self.input.text()) > _ONE_LINE
        self._texts.insertWidget(self._texts.indexOf(self.account) + is_long, self.input)
        if outcome is None:
            show_words(self.answers, "")
            refused = msg("The check could not start. The reason is under the code.")
            show_words(self.account, "" if draft.busy else refused if draft.refusal else _INVITATION)
        else:
            cases = outcome.verdict.cases
            passed = counted("Right on {count:,} input", "Right on all {count:,} inputs", cases)
            show_words(self.answers, _answers(failure) if failure else passed)
            show_words(self.account, "\n".join(filter(None, map(words, account_of(outcome)))))
        for part in (self.answers, self.input, self.account):
            part.setEnabled(not stale)
