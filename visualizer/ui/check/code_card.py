"""The solution's editor, with its language and the button that checks it."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from visualizer.formats.program.source import program_in
from visualizer.ui.check.draft import Draft
from visualizer.ui.code.code_editor import CodeEditor
from visualizer.ui.code.find_bar import FindBar
from visualizer.ui.code.findings import FindingsList
from visualizer.ui.parts.keys import key_name
from visualizer.ui.parts.widgets import Card, button, column, label, row
from visualizer.ui.tab.solution import language_chooser
from visualizer.ui.theme.appearance import tr


class CodeCard(Card):
    def __init__(self, draft: Draft, check: Callable[[], None], open_a_file: Callable[[], None]) -> None:
        super().__init__()
        self._draft = draft
        self.code = CodeEditor()
        # Beside three tables it is narrow, and the marked line must be read whole.
        self.code.setLineWrapMode(CodeEditor.LineWrapMode.WidgetWidth)
        self.code.setPlaceholderText(tr("Paste your solution exactly as you submitted it."))
        self.finder, self.findings = FindBar(self.code), FindingsList(self.code)
        self.language = language_chooser()
        self.check_button = button(tr("Check"), check, "primary")
        self.check_button.setToolTip(tr("Check the solution ({key})", key=key_name("Ctrl+Enter")))
        header = row(label(tr("Code"), "title"), None, button(tr("Open…"), open_a_file), self.language)
        header.addWidget(self.check_button)
        warning = label(tr("This is no sandbox: run only code that you trust."), "muted", wrap=True)
        parts = column(header, self.code, self.finder, self.findings, warning)
        parts.setStretch(1, 1)
        self.fill(parts)
        self.setFocusProxy(self.code)
        self.code.load(draft.source)
        self.code.edited.connect(self._take_typing)
        self.language.activated.connect(self._choose_language)
        draft.changed.connect(self._follow)
        draft.ended.connect(self._follow)
        self._follow()

    def paste(self, text: str, focused: QWidget | None) -> bool:
        """Returns whether it took the place of all the code. It raises InputError if that is too much."""
        if isinstance(focused, QLineEdit):
            focused.insert(text)
            return False
        whole = self.code.with_pasted(text) if focused is self.code else text
        source = program_in(whole).source
        if whole.strip() == text.strip():
            self._draft.take(source)
            return True
        self.code.put(text)
        return False

    def _take_typing(self, goes_on: bool) -> None:
        self._draft.write(self.code.text, goes_on)

    def _choose_language(self) -> None:
        self._draft.choose_language(self.language.value)

    def _follow(self) -> None:
        draft, language = self._draft, self._draft.language
        if draft.source != self.code.text:
            (self.code.load if draft.source == draft.document.given_source else self.code.become)(
                draft.source
            )
        self.language.choose(language)
        self.code.colour_as(language)
        self.check_button.setText(tr("Check Again") if draft.outcome or draft.refusal else tr("Check"))
        self.check_button.setEnabled(bool(draft.source.strip()))
