"""The user's documents, one for each tab and each solution; the scratch ones; and which tab is in front."""

from PySide6.QtCore import QObject, Signal

from visualizer.base.messages import Words, msg
from visualizer.formats.reading import SavedDocument
from visualizer.solver.catalogue import PROBLEMS
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.solution import SolutionDocument
from visualizer.ui.tab.tab import PageMaker, Tab
from visualizer.ui.theme.appearance import tr, words
from visualizer.ui.window.tab_registry import TABS


class Workspace(QObject):
    switched = Signal()  # Another document is on show.
    scratch_closed = Signal(object)
    status_changed = Signal()  # of any document
    solution_wanted = Signal(str)  # The solution of this tab is to be shown.

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.documents = {name: self._new(tab.examples[0][1]) for name, tab in TABS.items()}
        self.solutions = {name: SolutionDocument(name, self) for name in PROBLEMS}
        for solution in self.solutions.values():
            solution.status_changed.connect(self.status_changed)
        # All that the user would be sorry to lose, by the names of the recovery copies.
        self.work = self.documents | {f"{name}-solution": one for name, one in self.solutions.items()}
        self.name = preferences.problem if preferences.problem in TABS else next(iter(TABS))
        self._scratches: dict[str, Document] = {}
        self._page_makers: dict[Document, PageMaker] = {}  # of the scratch ones
        self._edited_with: dict[Document, Document] = {}  # the work that a scratch one's page edits

    @property
    def document(self) -> Document:
        """The one on show."""
        return self.shown_in(self.name)

    @property
    def own(self) -> Document:
        """The user's own in this tab, which is what Save acts on."""
        return self._edited_with.get(self.document, self.documents[self.name])

    @property
    def tab(self) -> Tab:
        return TABS[self.name]

    @property
    def unsaved(self) -> list[Document]:
        return [document for document in self.work.values() if document.unsaved]

    def shown_in(self, name: str) -> Document:
        return self._scratches.get(name, self.documents[name])

    def scratch_over(self, document: Document) -> Document | None:
        """The scratch copy that is on show in its place."""
        name = document.tab_name
        return self._scratches.get(name) if document is self.documents[name] else None

    def point_to(self, document: Document) -> None:
        """Bring it as near to the front as can be without closing a scratch copy."""
        name = document.tab_name
        self.switch_to(name)
        if document is not self.documents[name] and name not in self._scratches:
            self.solution_wanted.emit(name)

    def page_maker_of(self, document: Document) -> PageMaker:
        return self._page_makers.get(document) or TABS[document.case.problem.name].make_page

    def switch_to(self, name: str) -> None:
        if name != self.name:
            self.name = self.preferences.problem = name
            self.switched.emit()

    def show_own(self, name: str) -> None:
        self.switch_to(name)
        if scratch := self._scratches.pop(name, None):
            self.scratch_closed.emit(scratch)
            self.switched.emit()
            self._page_makers.pop(scratch, None)
            self._edited_with.pop(scratch, None)
            scratch.deleteLater()

    def open_scratch(
        self, saved: SavedDocument, make_page: PageMaker | None = None, edits: Document | None = None
    ) -> None:
        """In this tab, unless one is open already with that kind of page. `edits` is work on that page."""
        old, make_page = self._scratches.get(self.name), make_page or self.tab.make_page
        if old and self.page_maker_of(old) == make_page:
            return
        made = old.made if old else None
        self.show_own(self.name)
        self._scratches[self.name] = scratch = self._new(saved, scratch=True)
        self._page_makers[scratch] = make_page
        if edits:
            self._edited_with[scratch] = edits
        scratch.made = made  # It is still offered on closing.
        self.switched.emit()

    def _new(self, saved: SavedDocument, *, scratch: bool = False) -> Document:
        document = Document(saved, self, scratch=scratch)
        document.status_changed.connect(self.status_changed)
        return document


def name_of(document: Document) -> str:
    if document.path:
        return document.path.name
    return document.title or tr("Untitled ({problem})", problem=words(kind_of(document)))


def kind_of(document: Document) -> Words:
    """Which of the user's documents it is: a tab's, or the solution to a tab's problem."""
    title = TABS[document.tab_name].title
    return msg("{problem} solution", problem=title) if isinstance(document, SolutionDocument) else title
