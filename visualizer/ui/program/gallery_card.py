"""The words of the gallery entry that the program is a copy of, and the way to its other moves."""

from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import cast

from PySide6.QtCore import Qt, Signal

from visualizer.base.messages import msg
from visualizer.formats.reading import SavedDocument
from visualizer.scene.playing import TREE
from visualizer.solver.program.page import Example
from visualizer.solver.program.program import Program
from visualizer.teaching.program.gallery import KINDS, GalleryEntry, Text, entry_like, text_in
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import Card, Pane, button, column, holding, label, row, show_words
from visualizer.ui.tab.document import Document
from visualizer.ui.theme.appearance import look, tr, words

_SPACING = 3


def _said(text: Text) -> str:
    return text_in(text, look().language)


def _on_one_line(text: str) -> str:
    return "; ".join(text.splitlines())


def _statement(entry: GalleryEntry) -> str:
    """With the order of the input, for a program that reads it."""
    orders = (rule.removeprefix("input: ") for rule in entry.classic.rules if rule.startswith("input: "))
    return " ".join([_said(entry.problem), *(tr("Input: {input}", input=order) for order in orders)])


class GalleryCard(Card):
    changed = Signal()  # It has other words, which may need another height.

    def __init__(self, document: Document, preferences: Preferences) -> None:
        super().__init__()
        self._document, self._preferences = document, preferences
        self.entry: GalleryEntry | None = None
        self.title, self.problem, self.cell = (
            label(kind="title", wrap=True),
            label(wrap=True),
            label(wrap=True),
        )
        self.recurrence, self.cost = label(kind="code", wrap=True), label(kind="muted", wrap=True)
        self.trap, self.hint = label(wrap=True), label(wrap=True)
        self._try, self._hint = button(tr("Try It"), self._take_greedy_input), button(tr("Hint"), self._show)
        self._hint.setCheckable(True)
        self._hint.clicked.connect(self.changed)
        self._moves = {
            kind: button(words(title), partial(self._go_to, kind)) for kind, title in KINDS.items()
        }
        for move in self._moves.values():
            move.setCheckable(True)
        header = row(self.title, *self._moves.values(), spacing=4)
        header.setStretch(0, 1)
        trap = row(self.trap, self._try, self._hint)
        trap.setStretch(0, 1)
        lines = column(
            self.problem, self.cell, self.recurrence, self.cost, trap, self.hint, None, spacing=_SPACING
        )
        content = holding(lines)
        content.setProperty("kind", "pane")
        self._words = Pane()
        self._words.setWidget(content)
        self._words.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # So that keys can scroll it.
        self._words.setAccessibleName(tr("About the problem"))
        self.fill(column(header, self._words, spacing=4), vertical=8)
        document.edited.connect(self.follow)
        document.replaced.connect(self.follow)
        preferences.changed.connect(self._show)

    def height_for(self, width: int, most: int, *, with_recurrence: bool = True) -> int:
        """As near to `most` as cuts through no line, and never short of the statement or a bug's task."""
        layout, content = self.layout(), self._words.widget()
        header = layout.itemAt(0) if layout else None
        assert layout and content and header
        margins = layout.contentsMargins()
        inner = width - margins.left() - margins.right() - 2 * self.frameWidth()
        around = margins.top() + margins.bottom() + layout.spacing() + 2 * self.frameWidth()
        around += header.heightForWidth(inner)
        whole = around + content.heightForWidth(inner)
        if whole <= most or (self.entry and self.entry.bug):
            return whole
        inner -= self._words.verticalScrollBar().sizeHint().width()
        parts = (self.problem, self.cell, self.recurrence, self.cost)
        *_, stated, recurring, costed = accumulate(
            (part.heightForWidth(inner) + _SPACING for part in parts), initial=around
        )
        if costed <= most:
            return costed
        return recurring if with_recurrence or recurring <= most else stated

    def take_over(self, old: "GalleryCard") -> None:
        self._hint.setChecked(old._hint.isChecked())
        self._show()

    def follow(self) -> None:
        entry = entry_like(self._program.source)
        if entry is not self.entry:
            self._hint.setChecked(False)
            self._words.verticalScrollBar().setValue(0)
            self.entry = entry
            self._show()
            self.changed.emit()
        self.setVisible(entry is not None)

    @property
    def _program(self) -> Program:
        return cast(Program, self._document.case)

    def _show(self) -> None:
        if (entry := self.entry) is None:
            return
        greedy, bug, kinds = entry.greedy, entry.bug, [move.kind for move in entry.moves]
        self.title.setText(entry.full_title(look().language) if bug else _said(entry.title))
        self.problem.setText(_statement(entry))
        self.cell.setText(_said(entry.cell))
        self.recurrence.setText(entry.recurrence)
        self.cost.setText(
            " · ".join(filter(None, [tr("Time: {cost}", cost=entry.cost), entry.classic.judge]))
        )
        for kind, move in self._moves.items():
            move.setVisible(kind in kinds)
            move.setChecked(kind == entry.kind)
        self._try.setVisible(greedy is not None)
        self._hint.setVisible(bug is not None)
        show_words(self.hint, _said(bug.hint) if bug and self._hint.isChecked() else "")
        if bug:
            fault = msg(
                "The gallery’s original has a bug. On {input} it should give {right}.",
                input=_on_one_line(entry.program.input),
                right=bug.right,
            )
            show_words(self.trap, fault)
        elif greedy:
            failure = (
                msg("It fails on {input}.", input=_on_one_line(greedy.input))
                if self._preferences.hide_answer
                else msg(
                    "On {input} that gives {gives}, not {best}.",
                    input=_on_one_line(greedy.input),
                    gives=greedy.gives,
                    best=greedy.best,
                )
            )
            show_words(self.trap, (msg("Greedy: {idea}", idea=_said(greedy.idea)), failure))
        else:
            show_words(self.trap, "")

    def _take_greedy_input(self) -> None:
        if self.entry and self.entry.greedy:
            self._document.edit(self._program.adding(Example(self.entry.greedy.input)))

    def _go_to(self, kind: str) -> None:
        """The cases stay, so that the moves can be compared on them."""
        for move in self.entry.moves if self.entry and kind != self.entry.kind else ():
            if move.kind == kind:
                example = SavedDocument(
                    replace(self._program, source=move.program.source, function=None, chosen_language=None)
                )
                self._document.show_example(example, view=self._view_for(kind))
        self._show()

    def _view_for(self, kind: str) -> str | None:
        """A memo that follows the plain recursion opens on its tree, so that the two can be compared."""
        return TREE if self.entry and (self.entry.kind, kind) == ("recursion", "memo") else None
