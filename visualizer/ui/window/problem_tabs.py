"""The middle of the window: the problems' tabs, the bars for notices, and the page in front."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from visualizer.base.messages import msg
from visualizer.ui.parts.jobs import stop_all
from visualizer.ui.parts.notices import Notice, NoticeBar
from visualizer.ui.parts.widgets import GAP, Card, column, row
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Page
from visualizer.ui.theme.appearance import tr, words
from visualizer.ui.window.tab_registry import TABS
from visualizer.ui.window.workspace import Workspace

_NAMES = list(TABS)


class ProblemTabs(QWidget):
    commands_changed = Signal()
    command_wanted = Signal(str)
    code_taken = Signal(object)
    case_taken = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._pages: dict[Document, Page] = {}
        self._stack = QStackedWidget()
        # An offer has a bar of its own, so that no passing note can take its place.
        self.offers, self.notices = NoticeBar(), NoticeBar()
        self.tab_bar = QTabBar()
        self.tab_bar.setProperty("kind", "problems")
        self.tab_bar.setAccessibleName(tr("Problem"))
        self.tab_bar.setDrawBase(False)
        self.tab_bar.setExpanding(False)
        self.tab_bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for _ in TABS:
            self.tab_bar.addTab("")
        self.top_row = row(self.tab_bar, None, spacing=GAP - 2)
        top = Card(kind="top")
        top.fill(self.top_row, vertical=0)
        layout = column(top, self.offers, self.notices, self._stack, spacing=0)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.tab_bar.currentChanged.connect(self._switch)
        workspace.switched.connect(self._bring_forward)
        workspace.status_changed.connect(self._name_tabs)
        workspace.scratch_closed.connect(self._drop_page)
        self._name_tabs()
        self._bring_forward()

    @property
    def page(self) -> Page:
        return self.page_of(self._workspace.document)

    def take_over(self, old: "ProblemTabs") -> None:
        """From the same tabs in another language."""
        for document, page in old._pages.items():
            self.page_of(document).take_over(page)
        old._workspace.switched.disconnect(old._bring_forward)
        stop_all(old)

    def turn(self, tabs: int) -> None:
        self._switch((self.tab_bar.currentIndex() + tabs) % len(_NAMES))

    def page_of(self, document: Document) -> Page:
        """Made when it is first needed."""
        if document not in self._pages:
            # Before the page, so that what it says of a change outlasts the change.
            document.replaced.connect(self.notices.hide)
            document.edited.connect(self.notices.outdate)
            # Not at once: in the middle of a stroke, that would move the grid under the brush.
            document.history.moved.connect(self.notices.hide_if_outdated)
            make_page = TABS[document.tab_name].make_page
            self._pages[document] = page = make_page(document, self._workspace.preferences)
            page.noticed.connect(self.notices.tell)
            page.commands_changed.connect(self.commands_changed)
            page.command_wanted.connect(self.command_wanted)
            page.code_taken.connect(self.code_taken)
            page.case_taken.connect(self.case_taken)
            if document.scratch:
                page.activity_card.closed.connect(self._close_scratch)
            self._stack.addWidget(page)
        return self._pages[document]

    def _close_scratch(self) -> None:
        """What the user made there is offered, not dropped."""
        page = next(page for page in self._pages.values() if page.activity_card is self.sender())
        page.settle()
        made, own = page.document.made, self._workspace.documents[page.document.case.problem.name]
        self._workspace.show_own(own.case.problem.name)
        if made and made != own.case:
            keep = msg("Use the scratch copy instead"), partial(own.edit, made)
            self.notices.tell(Notice(msg("This is your own work again."), choices=[keep]))

    def _drop_page(self, document: Document) -> None:
        if page := self._pages.pop(document, None):
            page.activity_card.withdraw()
            stop_all(page)
            self._stack.removeWidget(page)
            page.deleteLater()
            self.page.setFocus()

    def _switch(self, index: int) -> None:
        self.page.settle()
        self._workspace.switch_to(_NAMES[index])

    def _bring_forward(self) -> None:
        with QSignalBlocker(self.tab_bar):
            self.tab_bar.setCurrentIndex(_NAMES.index(self._workspace.name))
        self.notices.tell(Notice(""))
        choosing_by_keyboard = self.tab_bar.hasFocus()
        self._stack.setCurrentWidget(self.page)
        if not choosing_by_keyboard:
            self.page.take_focus()
        self.commands_changed.emit()

    def _name_tabs(self) -> None:
        marked = {document.tab_name for document in self._workspace.unsaved}
        for index, (name, tab) in enumerate(TABS.items()):
            unsaved = name in marked
            self.tab_bar.setTabText(index, words(tab.title) + " •" * unsaved)
            self.tab_bar.setTabToolTip(index, words(msg("Unsaved changes")) if unsaved else "")
