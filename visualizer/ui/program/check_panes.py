"""What a user may give Check besides the cases: rules, a reference and a generator."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from visualizer.base.messages import Words, msg
from visualizer.formats.program.source import with_source
from visualizer.solver.program.program import Program
from visualizer.ui.code.code_editor import CodeEditor, Flaw
from visualizer.ui.code.findings import FindingRow, FindingsList
from visualizer.ui.parts.widgets import column, label
from visualizer.ui.program.edits import ProgramEdits
from visualizer.ui.theme.appearance import tr, words

if TYPE_CHECKING:
    from visualizer.judge.plan import Plan


class CheckPane(QWidget):
    """An editor for one text of the document, with its faults listed under it."""

    title: Words
    invitation: Words

    def __init__(self, edits: ProgramEdits) -> None:
        super().__init__()
        self._edits = edits
        self.editor = CodeEditor(words(self.title))
        self.editor.setPlaceholderText(words(self.invitation))
        self.editor.setMinimumHeight(36)
        self.findings = FindingsList(self.editor)
        self._parts = column(self.editor, self.findings, spacing=4)
        self._parts.setStretch(0, 1)
        self.setLayout(self._parts)
        self.setFocusProxy(self.editor)
        self.editor.edited.connect(self._take_typing)

    def text_in(self, program: Program) -> str:
        raise NotImplementedError

    def with_text(self, program: Program, text: str) -> Program:
        raise NotImplementedError

    def follow(self, *, afresh: bool) -> None:
        (self.editor.load if afresh else self.editor.become)(self.text_in(self._edits.program))

    def _take_typing(self, goes_on: bool) -> None:
        self._edits.type(self.with_text(self._edits.program, self.editor.text), goes_on)


class ReferencePane(CheckPane):
    title = msg("Reference")
    invitation = msg(
        "Paste a solution that you trust, in Python, C++ or Java. A slow brute force will do. "
        "Check then takes its answers as the right ones."
    )

    def text_in(self, program: Program) -> str:
        return program.reference.source if program.reference else ""

    def with_text(self, program: Program, text: str) -> Program:
        reference = with_source(program.reference or Program(""), text)
        return replace(program, reference=reference if text else None)

    def follow(self, *, afresh: bool) -> None:
        super().follow(afresh=afresh)
        if reference := self._edits.program.reference:
            self.editor.colour_as(reference.language)


class GeneratorPane(CheckPane):
    title = msg("Generator")
    invitation = msg(
        "If rules cannot describe the inputs, paste a Python script that takes a seed as its argument "
        "and prints one input. Check then uses it in place of the rules."
    )

    def text_in(self, program: Program) -> str:
        return program.generator or ""

    def with_text(self, program: Program, text: str) -> Program:
        return replace(program, generator=text or None)


class RulesPane(CheckPane):
    """With no rules of its own, a document shows its problem's. The first edit makes them its own."""

    title = msg("Rules")
    invitation = msg(
        "One rule on each line, such as 1 <= nums.length <= 100. Or paste the problem’s whole page."
    )

    def __init__(self, edits: ProgramEdits) -> None:
        super().__init__(edits)
        self._inherited = ""
        self._understood: dict[str, tuple[str, ...]] = {}  # by the line as it is written
        self.reading = label(kind="muted", wrap=True)
        self._parts.insertWidget(1, self.reading)
        self.editor.setLineWrapMode(CodeEditor.LineWrapMode.WidgetWidth)
        self.editor.setTabChangesFocus(True)
        self.editor.cursorPositionChanged.connect(self._show_the_reading)

    @property
    def unread(self) -> list[int]:
        lines = enumerate(self.editor.text.split("\n"), 1)
        return [number for number, line in lines if self._understood.get(line.strip()) == ()]

    def text_in(self, program: Program) -> str:
        was_just_cleared = self.editor.hasFocus() and not self.editor.text
        return "\n".join(program.page.rule_lines) or ("" if was_just_cleared else self._inherited)

    def with_text(self, program: Program, text: str) -> Program:
        return program.with_rules(text.split("\n") if text else [])

    def take_plan(self, plan: "Plan") -> None:
        readings = plan.rules.readings if plan.rules else ()
        has_its_own = self._edits.program.page.rule_lines
        self._inherited = "" if has_its_own else "\n".join(one.written for one in readings)
        self._understood = {one.written.strip(): one.understood for one in readings}
        self.follow(afresh=False)
        self._show_the_reading()

    def rows_for_the_unread(self) -> list[FindingRow]:
        return [
            FindingRow(
                msg("Line {line} was not understood, so an input may break it.", line=line), line, Flaw(False)
            )
            for line in self.unread
        ]

    def _show_the_reading(self) -> None:
        understood = self._understood.get(self.editor.textCursor().block().text().strip())
        self.reading.setText(
            tr("This line is read as: {rules}", rules="; ".join(understood)) if understood else ""
        )
