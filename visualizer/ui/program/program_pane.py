"""The code and its input, kept in step with the document, whose history is the only one."""

from dataclasses import replace
from typing import cast

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QSplitter, QWidget

from visualizer.base.messages import InputError
from visualizer.formats.program.source import is_program, program_in, with_source
from visualizer.solver.program.program import Program
from visualizer.solver.program.recognising import language_of
from visualizer.ui.code.code_editor import CodeEditor
from visualizer.ui.code.find_bar import FindBar
from visualizer.ui.code.findings import FindingsList
from visualizer.ui.code.text_box import TextBox
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.notices import UNCHANGED, fault_of
from visualizer.ui.parts.widgets import GAP, Card, column, label, row
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.solution import language_chooser
from visualizer.ui.theme.appearance import tr

_CODE_TO_INPUT = [4200, 1000]
_INPUT_SHARE = 0.4  # of the height: the most that it grows to by itself


@guarded
class ProgramPane(QSplitter):
    noticed = Signal(object)
    left = Signal()  # by Esc, from its last box

    def __init__(self, document: Document) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=GAP)
        self._document = document
        self._typed: Program | None = None  # what the last keystroke made
        self.code, self.input = CodeEditor(), TextBox(tr("Input"))
        self.code.setPlaceholderText(tr("Paste or type a program in Python, C++ or Java."))
        self.input.setPlaceholderText(tr("Arguments, such as n = 5, or what the program reads"))
        self.input.setMinimumHeight(36)
        self.finder, self.findings = FindBar(self.code), FindingsList(self.code)
        self.language = language_chooser()
        self.header_row = row(label(tr("Code"), "title"), self.language, None)
        parts = column(self.header_row, self.code, self.finder, self.findings)
        parts.setStretch(1, 1)
        self.addWidget(Card(parts))
        self.input_row = row(label(tr("Input"), "title"), None)
        self.addWidget(Card(column(self.input_row, self.input, spacing=2)))
        self.setSizes(_CODE_TO_INPUT)
        self.setFocusProxy(self.code)
        self._load()
        document.replaced.connect(self._load)
        document.edited.connect(self._follow)
        self.language.activated.connect(self._choose_language)
        self.code.edited.connect(self._take_code)
        self.input.edited.connect(self._take_input)
        self.input.textChanged.connect(self._grow_input)

    @property
    def program(self) -> Program:
        return cast(Program, self._document.case)

    def paste(self, text: str, focused: QWidget | None) -> None:
        """With the focus in no box, code takes the place of the code, and anything else of the input."""
        try:
            if isinstance(focused, QLineEdit):
                focused.insert(text)
            elif focused is self.code:
                whole = program_in(self.code.with_pasted(text)).source
                if self.program.chosen_language and whole.strip() == program_in(text).source.strip():
                    self._document.edit(self._with_new_code(whole))
                else:
                    self.code.put(text)
            elif focused is self.input:
                self.input.put(text)
            elif is_program(text):
                self._document.edit(self._with_new_code(program_in(text).source))
            else:
                self._document.edit(replace(self.program, input=text))
        except InputError as error:
            self.noticed.emit(fault_of(error, UNCHANGED))
        if self.input.text.splitlines() == text.splitlines():
            self.input.verticalScrollBar().setValue(0)

    def take_over(self, old: "ProgramPane") -> None:
        self.restoreState(old.saveState())
        for box, was in ((self.code, old.code), (self.input, old.input)):
            cursor = box.textCursor()
            cursor.setPosition(min(was.textCursor().position(), box.document().characterCount() - 1))
            box.setTextCursor(cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Tab is taken by the editor, so Esc leads on."""
        if event.key() == Qt.Key.Key_Escape and self.code.hasFocus():
            self.finder.hide()
            self.input.setFocus()
        elif event.key() == Qt.Key.Key_Escape and self.input.hasFocus():
            self.left.emit()
        else:
            event.ignore()

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._grow_input)  # Once the boxes have their sizes.

    def _grow_input(self) -> None:
        document, (above, below) = self.input.document(), self.sizes()
        lines = document.lineCount() + 1  # The spare one covers the margins.
        lacking = lines * self.input.fontMetrics().lineSpacing() - self.input.viewport().height()
        more = min(lacking, round(_INPUT_SHARE * (above + below)) - below)
        if more > 0 and self.isVisible():
            self.setSizes([above - more, below + more])

    def _load(self) -> None:
        self.code.load(self.program.source)
        self.input.load(self.program.input)
        self._show_language()

    def _follow(self) -> None:
        self.code.become(self.program.source)
        self.input.become(self.program.input)
        self._show_language()

    def _show_language(self) -> None:
        self.language.choose(self.program.language)
        self.code.colour_as(self.program.language)

    def _choose_language(self) -> None:
        chosen, program = self.language.value, self.program
        is_plain = program.source.strip() and chosen == language_of(program.source)
        self._document.edit(replace(program, chosen_language=None if is_plain else chosen))

    def _with_new_code(self, source: str) -> Program:
        """A language that was chosen for other code goes with it. One chosen just before pasting stays."""
        program = with_source(self.program, source)
        return replace(program, chosen_language=None) if self.program.source.strip() else program

    def _take_code(self, goes_on: bool) -> None:
        self._edit(with_source(self.program, self.code.text), goes_on)

    def _take_input(self, goes_on: bool) -> None:
        self._edit(replace(self.program, input=self.input.text), goes_on)

    def _edit(self, program: Program, goes_on: bool) -> None:
        ours = goes_on and self._document.made is self._typed
        self._typed = program
        (self._document.amend if ours else self._document.edit)(program)
