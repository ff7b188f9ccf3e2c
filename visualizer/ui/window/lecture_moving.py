"""Puts one of the open lecture's documents on show, without losing the work in its tab."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from visualizer.formats.stamp import stamp_of
from visualizer.ui.lecture.contents import Contents, read
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.tab.document import Document, Origin
from visualizer.ui.tab.page import Page
from visualizer.ui.window.saving import Saving, Then
from visualizer.ui.window.workspace import Workspace

if TYPE_CHECKING:
    from visualizer.formats.lecture import Lecture

_REST_MS = 400


class LectureMoving(QObject):
    leaving = Signal()
    loaded = Signal()  # The document is in its tab, which is not in front yet.
    arrived = Signal()

    def __init__(
        self, contents: Contents, workspace: Workspace, saving: Saving, page_of: Callable[[Document], Page]
    ) -> None:
        super().__init__(contents)
        self._contents, self._workspace, self._saving, self._page_of = contents, workspace, saving, page_of
        self.lane = Lane(self)

    def go(self, index: int, way: int = 1, then: Then | None = None) -> None:
        """To its start, or to its end if `way` is -1. A file that was damaged meanwhile is passed over."""
        self.lane.cancel()
        if not 0 <= index < len(self._contents.documents):
            return
        file = self._contents.files[index]
        origin = Origin(file, stamp_of(file))

        def take(lecture: "Lecture") -> None:
            if lecture.documents:
                saved = lecture.documents[0].saved
                self._show(saved.case.problem.name, lambda into: into.replace(saved, origin), way, then)
            else:
                self._contents.read_again()
                self.go(index + way, way, then)

        held = self._workspace.document_of(file)
        if held is None:
            self.lane.run(partial(read, [file]), take)
        elif self._saving.is_writing(held):
            self._saving.after_writing(held, partial(self.go, index, way, then))
        elif held in self._workspace.set_aside:
            self._show(held.tab_name, lambda _: self._workspace.bring_back(held), way, then)
        else:
            self._show(held.tab_name, None, way, then)

    def _show(self, tab: str, load: Callable[[Document], object] | None, way: int, then: Then | None) -> None:
        """Unsaved changes to one of the lecture's documents are set aside. Any others are asked about."""
        workspace, saving = self._workspace, self._saving
        document = workspace.documents[tab]
        self._page_of(workspace.document).settle()
        self.leaving.emit()

        def arrive() -> None:
            if load:
                self._page_of(document).activity_card.withdraw()
                load(document)
            self.loaded.emit()
            self._page_of(document).open_at(end=way < 0)
            workspace.show_own(tab)
            self._page_of(document).take_focus()
            self.arrived.emit()
            QTimer.singleShot(_REST_MS, self, self._prepare_the_next_tab)
            if then:
                then()

        scratch = workspace.scratch_over(document)
        is_free = not (scratch and scratch.made)
        if saving.is_writing(document):
            saving.after_writing(document, partial(self._show, tab, load, way, then))
        elif is_free and (load is None or not document.unsaved):
            arrive()
        elif is_free and document.path in self._contents.files:
            workspace.put_aside(document)
            arrive()
        else:
            workspace.preferences.presenting = False  # It would cover the question.
            saving.before_losing(document, arrive)

    def _prepare_the_next_tab(self) -> None:
        """A tab's first showing loads its libraries, and a class should not wait for that."""
        index = self._contents.index_of(self._workspace.document.path)
        if self._workspace.preferences.presenting and index is not None:
            for following in self._contents.documents[index + 1 :][:1]:
                self._page_of(self._workspace.documents[following.saved.case.problem.name])
