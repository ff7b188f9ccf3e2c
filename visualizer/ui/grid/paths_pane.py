"""The optimal paths: how many there are, and which one is on show."""

import random
import unicodedata

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit

from visualizer.base.digits import digits
from visualizer.base.messages import Words, msg
from visualizer.base.numbers import elided
from visualizer.scene.grid.show import GridShow
from visualizer.solver.grid.paths import ONLY_THE_FIRST
from visualizer.solver.grid.problem import MODULUS
from visualizer.teaching.grid.surviving import surviving_title
from visualizer.teaching.grid.texts import ProblemText
from visualizer.ui.parts.keys import key_name
from visualizer.ui.parts.number_typing import for_numbers
from visualizer.ui.parts.widgets import IconButton, Pane, button, copy_text, holding, label, row, show_words
from visualizer.ui.tab.document import Document
from visualizer.ui.theme.appearance import tr, words

_LONGEST_PLAIN_COUNT = 18


class PathsPane(Pane):
    walk_wanted = Signal()

    def __init__(self, document: Document, text: ProblemText, *, has_survivors: bool) -> None:
        super().__init__()
        self._document = document
        self._text = text
        self._show: GridShow | None = None
        self.count, self.residue = label(kind="title", wrap=True), label(kind="muted", wrap=True)
        self.surviving = label(kind="title", wrap=True)
        self.exact = QPlainTextEdit(readOnly=True)
        self.exact.setProperty("kind", "code")
        self.exact.setAccessibleName(tr("The exact number of paths"))
        self.exact.document().setDocumentMargin(0)
        self.exact.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.box = for_numbers(QLineEdit("1"))
        self.box.setAccessibleName(tr("Path number"))
        self.box.setToolTip(tr("Type a path's number and press {key}", key=key_name("Enter")))
        self.box.returnPressed.connect(self._go_to_typed)
        self.fault, self.route = label(kind="error", wrap=True), label(wrap=True)
        self.limit = label(kind="muted", wrap=True)
        self.walk_button, self.copy_button = (
            button(tr("Walk it"), self.walk_wanted.emit),
            button(tr("Copy"), self._copy),
        )
        self.random_button = button(tr("Random"), self.pick_at_random)
        self.previous_button = IconButton("previous", tr("Previous path"), self.previous)
        self.next_button = IconButton("next", tr("Next path"), self.next)
        self._picker = holding(row(self.previous_button, self.box, self.next_button, self.random_button))
        self.survivors = QCheckBox(tr("Also survives"))
        self.survivors.setToolTip(tr("Mark the cells on any path that survives on the same starting health"))
        self.survivors.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # So that Space still plays after a click.
        self.survivors.clicked.connect(self._mark_survivors)
        heading = row(self.count, self.copy_button)
        heading.setStretch(0, 1)
        self.fill(
            heading,
            self.exact,
            self.residue,
            self.surviving,
            self._picker,
            self.fault,
            self.limit,
            self.route,
            row(self.walk_button, None, self.survivors, spacing=8),
            None,
        )
        self._has_survivors = has_survivors
        self.fault.hide()

    @property
    def numbered(self) -> int:
        counts = self._show.analysis.counts if self._show else None
        return counts.numbered if counts else 0

    @property
    def number(self) -> int:
        return self._document.playing.path or 1

    def forget(self) -> None:
        """A large grid's tables should not wait in memory for the next ones."""
        self._show = None

    def describe(self, show: GridShow) -> None:
        self._show, counts, wrong = show, show.analysis.counts, show.analysis.solution.method.wrong
        total = counts.total if counts else 0
        long = len(digits(total)) > _LONGEST_PLAIN_COUNT
        self.count.setText(words(msg("The wrong method's path") if wrong else self._count_words(show, long)))
        self.exact.setVisible(long)
        if long and self.exact.toPlainText() != digits(total):
            self.exact.setPlainText(digits(total))
        if long:
            self.exact.setFixedHeight(
                3 * self.exact.fontMetrics().lineSpacing() + 2 * self.exact.frameWidth() + 2
            )
        self.copy_button.setVisible(total >= MODULUS)
        residue = msg("Modulo {modulus:,}: {residue}", modulus=MODULUS, residue=total % MODULUS)
        show_words(self.residue, residue if total >= MODULUS else "")
        survive = self._has_survivors and not wrong
        show_words(self.surviving, surviving_title(show.analysis.surviving, total) if survive else "")
        self._picker.setVisible(self.numbered > 1)
        self.box.setText(digits(show.path_number))
        self.fault.hide()
        show_words(self.limit, ONLY_THE_FIRST if total > self.numbered else "")
        self.walk_button.setVisible(show.walkable)
        self.survivors.setVisible(survive)
        self.survivors.setChecked(show.show_survivors)

    def previous(self) -> None:
        self._go_to((self.number - 2) % self.numbered + 1)

    def next(self) -> None:
        self._go_to(self.number % self.numbered + 1)

    def pick_at_random(self) -> None:
        """Any path but this one."""
        self._go_to((self.number + random.randrange(self.numbered - 1)) % self.numbered + 1)

    def _count_words(self, show: GridShow, long: bool) -> Words:
        title, counts = self._text.paths_title, show.analysis.counts
        if counts is None:
            return msg("{paths}: not counted yet", paths=title)
        if long:
            return msg(
                "{paths}: a number of {length:,} digits", paths=title, length=len(digits(counts.total))
            )
        return msg("{paths}: {count:,}", paths=title, count=counts.total)

    def _go_to(self, number: int) -> None:
        self.fault.hide()
        self._document.play(path=number)

    def _mark_survivors(self, wanted: bool) -> None:
        self._document.play(show_survivors=wanted)

    def _go_to_typed(self) -> None:
        typed = "".join(unicodedata.normalize("NFKC", self.box.text()).replace(",", " ").split()).lstrip("0")
        if typed.isdecimal() and len(typed) <= len(digits(self.numbered)) and int(typed) <= self.numbered:
            self._go_to(int(typed))
        else:
            show_words(self.fault, msg("Paths are numbered from 1 to {total}.", total=elided(self.numbered)))

    def _copy(self) -> None:
        assert self._show and self._show.analysis.counts
        copy_text(digits(self._show.analysis.counts.total))
