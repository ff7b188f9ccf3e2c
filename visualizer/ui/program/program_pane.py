"""The code, and under it the cases and what else Check may use, all kept in step with the document."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QLineEdit, QSplitter, QTabWidget, QWidget

from visualizer.base.messages import InputError, Words, counted, msg
from visualizer.formats.program.source import is_program, program_in, with_source
from visualizer.solver.program.page import Example, Page
from visualizer.solver.program.program import Program
from visualizer.solver.program.recognising import language_of
from visualizer.ui.code.code_editor import CodeEditor
from visualizer.ui.code.find_bar import FindBar
from visualizer.ui.code.findings import FindingsList
from visualizer.ui.code.text_box import TextBox
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import UNCHANGED, Notice, fault_of
from visualizer.ui.parts.widgets import GAP, Card, Chooser, column, label, row
from visualizer.ui.program.cases_pane import CasesPane
from visualizer.ui.program.check_panes import CheckPane, GeneratorPane, ReferencePane, RulesPane
from visualizer.ui.program.edits import ProgramEdits
from visualizer.ui.program.pasting import PastedCases, cases_pasted, has_another_entry
from visualizer.ui.tab.document import Document
from visualizer.ui.theme.appearance import tr, words

_LANGUAGES = ("python", "Python"), ("cpp", "C++"), ("java", "Java")
_CODE_TO_INPUT = [4200, 1000]
_INPUT_SHARE, _EDITOR_SHARE = 0.4, 0.55  # of the height: the most that the lower card grows to by itself
_LOWEST_TABS = 90


@guarded
class ProgramPane(QSplitter):
    noticed = Signal(object)
    problem_changed = Signal()  # What was found out about the last one no longer matters.
    left = Signal()  # by Esc, from its last box

    def __init__(self, document: Document) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=GAP)
        self._document, self.edits, self._reading = document, ProgramEdits(document), Lane(self)
        self._comparing = Lane(self)
        self.code, self.cases = CodeEditor(tr("Code")), CasesPane(self.edits)
        self.code.setPlaceholderText(tr("Paste or type a program in Python, C++ or Java."))
        self.input, self.rules = self.cases.input, RulesPane(self.edits)
        self.reference, self.generator = ReferencePane(self.edits), GeneratorPane(self.edits)
        self.check_panes: tuple[CheckPane, ...] = self.rules, self.reference, self.generator
        self.boxes = self.code, self.input, self.cases.expected, *(pane.editor for pane in self.check_panes)
        self.finder, self.findings = FindBar(self.code), FindingsList(self.code)
        self.language = Chooser(tr("Language"), _LANGUAGES)
        self.header_row = row(label(tr("Code"), "title"), self.language, None)
        self.tabs = QTabWidget()
        self._lay_out()
        self._load()
        document.replaced.connect(self._load)
        document.edited.connect(self._follow)
        self.language.activated.connect(self._choose_language)
        self.code.edited.connect(self._take_code)
        self.input.textChanged.connect(self._grow_input)
        self.tabs.currentChanged.connect(self._make_room)

    def _lay_out(self) -> None:
        parts = column(self.header_row, self.code, self.finder, self.findings)
        parts.setStretch(1, 1)
        upper = Card()
        upper.fill(parts, vertical=8)
        self.addWidget(upper)
        self.tabs.addTab(self.cases, "")
        for pane in self.check_panes:
            pane.setContentsMargins(0, 6, 0, 0)
            self.tabs.addTab(pane, "")
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setMinimumHeight(_LOWEST_TABS)
        lower = Card()
        lower.fill(column(self.tabs), vertical=6)
        self.addWidget(lower)
        self.setSizes(_CODE_TO_INPUT)
        self.setFocusProxy(self.code)

    @property
    def program(self) -> Program:
        return self.edits.program

    def name_the_tabs(self) -> None:
        """What is out of sight and bears on Check must still be noticed."""
        self.tabs.setTabText(0, tr("Cases"))
        for index, pane in enumerate(self.check_panes, 1):
            is_used = pane is not self.rules and bool(pane.editor.text.strip())
            sign = " !" if pane.findings.count() and pane.findings.isEnabled() else " •" * is_used
            self.tabs.setTabText(index, words(pane.title) + sign)

    def paste(self, text: str, html: str, focused: QWidget | None) -> None:
        """A page goes into the cases and the rules, wherever it is pasted. Other text goes where it can."""
        is_code = isinstance(focused, CodeEditor) and is_program(text)
        if isinstance(focused, QLineEdit):
            focused.insert(text)
        elif is_code or (focused in self.boxes and "\n" not in text.strip() and ":" not in text):
            self._put(text, focused)
        else:
            work = partial(cases_pasted, self.program, text, html)
            self._reading.run(work, partial(self._take, text, focused), partial(self._refuse, text, focused))

    def take_over(self, old: "ProgramPane") -> None:
        self.tabs.setCurrentIndex(old.tabs.currentIndex())
        self.restoreState(old.saveState())
        for box, was in zip(self.boxes, old.boxes, strict=True):
            cursor = box.textCursor()
            cursor.setPosition(min(was.textCursor().position(), box.document().characterCount() - 1))
            box.setTextCursor(cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Tab is taken by the editors, so Esc leads on."""
        if event.key() == Qt.Key.Key_Escape and self.code.hasFocus():
            self.finder.hide()
            self.tabs.currentWidget().setFocus()
        elif event.key() == Qt.Key.Key_Escape and self.focusWidget() in self.boxes:
            self.left.emit()
        else:
            event.ignore()

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._grow_input)  # Once the boxes have their sizes.

    def _take(self, text: str, focused: QWidget | None, pasted: PastedCases | None) -> None:
        is_for_a_box = focused in self.boxes and focused is not self.input
        if pasted is None or (pasted.page is None and (is_for_a_box or is_program(text))):
            self._put(text, focused)
            return
        replaces = focused is self.input and not self.input.with_pasted("").strip()
        self.edits.take_cases(*pasted, over_the_chosen=replaces)
        self.tabs.setCurrentWidget(self.cases)
        told: Words = counted("{count} case was pasted.", "{count} cases were pasted.", len(pasted.cases))
        if pasted.page and pasted.page.rule_lines:
            told = told, msg("The page’s constraints are now the rules.")
        if pasted.page and self.edits.has_more_than(pasted.cases, pasted.page):
            told = told, msg("Any other cases, reference and generator were kept.")
            self._offer_to_keep_only(pasted.cases, pasted.page, told)
        else:
            self.noticed.emit(Notice(told))

    def _take_program(self, source: str) -> None:
        def ask(is_another: bool) -> None:
            if not is_another or self.program.source != source:
                return
            self.problem_changed.emit()
            if self.edits.has_more_than((), Page()):
                told = msg(
                    "This may be another problem. Any cases, rules, reference and generator were kept."
                )
                self._offer_to_keep_only((), Page(), told)

        old = self.program
        self.edits.take_code(source)
        self._comparing.run(partial(has_another_entry, old, self.program), ask)

    def _offer_to_keep_only(self, cases: tuple[Example, ...], page: Page, told: Words) -> None:
        """An earlier problem's expected answers would make a right solution look wrong."""

        def remove() -> None:
            self.edits.keep_only(cases, page)
            self.problem_changed.emit()

        self.noticed.emit(Notice(told, choices=[(tr("Remove Them"), remove)]))

    def _refuse(self, text: str, focused: QWidget | None, error: Exception) -> None:
        if focused is self.rules.editor:  # A page's constraints alone are welcome there.
            self._put(text, focused)
        else:
            self.noticed.emit(fault_of(error, UNCHANGED))

    def _put(self, text: str, focused: QWidget | None) -> None:
        """With the focus in no box, code takes the place of the code, and anything else is an input."""
        try:
            if focused is self.code:
                whole = program_in(self.code.with_pasted(text)).source
                if whole.strip() == program_in(text).source.strip():
                    self._take_program(whole)
                    self.code.moveCursor(QTextCursor.MoveOperation.End)
                else:
                    self.code.put(text)
            elif isinstance(focused, TextBox) and focused in self.boxes:
                focused.put(text)
            elif is_program(text):
                self._take_program(program_in(text).source)
            elif self.program.expected is None:
                self._document.edit(replace(self.program, input=text))
            else:
                self._document.edit(self.program.adding(Example(text)))
        except InputError as error:
            self.noticed.emit(fault_of(error, UNCHANGED))
        if self.input.text.splitlines() == text.splitlines():
            self.input.verticalScrollBar().setValue(0)

    def _grow_input(self) -> None:
        document, (above, below) = self.input.document(), self.sizes()
        line_height = self.input.fontMetrics().lineSpacing() + 1  # It may have been rounded down.
        needed = document.lineCount() * line_height + 2 * round(document.documentMargin())
        lacking = needed - self.input.viewport().height()
        more = min(lacking, round(_INPUT_SHARE * (above + below)) - below)
        if more > 0 and self.input.isVisible():
            self.setSizes([above - more, below + more])

    def _make_room(self, index: int) -> None:
        height = sum(self.sizes())
        below = round(_EDITOR_SHARE * height) if index else 1
        self.setSizes([height - below, below])
        QTimer.singleShot(0, self, self._grow_input)

    def _load(self) -> None:
        self._reading.cancel()
        self._comparing.cancel()
        self.tabs.setCurrentWidget(self.cases)
        self._follow(afresh=True)

    def _follow(self, *, afresh: bool = False) -> None:
        (self.code.load if afresh else self.code.become)(self.program.source)
        self.cases.follow(afresh=afresh)
        for pane in self.check_panes:
            pane.follow(afresh=afresh)
        self.language.choose(self.program.language)
        self.code.colour_as(self.program.language)

    def _choose_language(self) -> None:
        chosen, program = self.language.value, self.program
        is_plain = program.source.strip() and chosen == language_of(program.source)
        self._document.edit(replace(program, chosen_language=None if is_plain else chosen))

    def _take_code(self, goes_on: bool) -> None:
        self.edits.type(with_source(self.program, self.code.text), goes_on)
