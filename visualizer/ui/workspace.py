"""The open documents, one for each problem, and which of them is in front."""

from PySide6.QtCore import QObject, Signal

from visualizer.ui.appearance import tr, words
from visualizer.ui.document import Document
from visualizer.ui.preferences import Preferences
from visualizer.ui.tabs import TABS, Tab


class Workspace(QObject):
    switched = Signal()
    status_changed = Signal()  # of any document

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.documents = {name: Document(tab.examples[0][1], self) for name, tab in TABS.items()}
        self.name = preferences.problem if preferences.problem in TABS else next(iter(TABS))
        for document in self.documents.values():
            document.status_changed.connect(self.status_changed)

    @property
    def document(self) -> Document:
        return self.documents[self.name]

    @property
    def tab(self) -> Tab:
        return TABS[self.name]

    @property
    def unsaved(self) -> list[Document]:
        return [document for document in self.documents.values() if document.unsaved]

    def switch_to(self, name: str) -> Document:
        if name != self.name:
            self.name = self.preferences.problem = name
            self.switched.emit()
        return self.document


def name_of(document: Document) -> str:
    if document.path:
        return document.path.name
    return document.title or tr("Untitled ({problem})", problem=words(TABS[document.case.problem.name].title))
