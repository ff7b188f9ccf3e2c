"""The user's documents, one for each tab; the scratch ones; and which tab is in front."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from visualizer.formats.reading import SavedDocument
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.tab import Tab
from visualizer.ui.theme.appearance import tr, words
from visualizer.ui.window.tab_registry import TABS


class Workspace(QObject):
    switched = Signal()  # Another document is on show.
    scratch_closed = Signal(object)
    status_changed = Signal()  # of any document

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.documents = {name: self._new(tab.examples[0][1]) for name, tab in TABS.items()}
        self.name = preferences.problem if preferences.problem in TABS else next(iter(TABS))
        self._scratches: dict[str, Document] = {}
        self.set_aside: list[Document] = []  # a lecture's, with unsaved changes, whose tab holds another

    @property
    def document(self) -> Document:
        """The one on show."""
        return self.shown_in(self.name)

    @property
    def own(self) -> Document:
        """The user's own in this tab, which is what Save acts on."""
        return self.documents[self.name]

    @property
    def tab(self) -> Tab:
        return TABS[self.name]

    @property
    def unsaved(self) -> list[Document]:
        return [document for document in self.documents.values() if document.unsaved]

    @property
    def every_document(self) -> list[Document]:
        """Of the user's own, with those in tabs first."""
        return [*self.documents.values(), *self.set_aside]

    def document_of(self, file: Path) -> Document | None:
        return next((document for document in self.every_document if document.path == file), None)

    def put_aside(self, document: Document) -> None:
        """Keeps its work, so that its tab can take another."""
        kept = self._new(document.snapshot())
        kept.take_over(document)
        self.set_aside.append(kept)

    def bring_back(self, kept: Document) -> None:
        self.documents[kept.tab_name].take_over(kept)
        self.drop(kept)

    def drop(self, kept: Document) -> None:
        self.set_aside.remove(kept)
        kept.deleteLater()
        self.status_changed.emit()

    def shown_in(self, name: str) -> Document:
        return self._scratches.get(name, self.documents[name])

    def scratch_over(self, document: Document) -> Document | None:
        """The scratch copy that is on show in its place."""
        name = document.tab_name
        return self._scratches.get(name) if document is self.documents[name] else None

    def switch_to(self, name: str) -> None:
        if name != self.name:
            self.name = self.preferences.problem = name
            self.switched.emit()

    def show_own(self, name: str) -> None:
        self.switch_to(name)
        if scratch := self._scratches.pop(name, None):
            self.scratch_closed.emit(scratch)
            self.switched.emit()
            scratch.deleteLater()

    def open_scratch(self, saved: SavedDocument) -> None:
        """In this tab, unless one is open already."""
        if self.name not in self._scratches:
            self._scratches[self.name] = self._new(saved, scratch=True)
            self.switched.emit()

    def _new(self, saved: SavedDocument, *, scratch: bool = False) -> Document:
        document = Document(saved, self, scratch=scratch)
        document.status_changed.connect(self.status_changed)
        return document


def name_of(document: Document) -> str:
    if document.path:
        return document.path.name
    return document.title or tr("Untitled ({problem})", problem=words(TABS[document.tab_name].title))
