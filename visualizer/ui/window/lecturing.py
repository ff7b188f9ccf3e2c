"""Opens and closes a lecture, and gets it ready to present. It wires the lecture's parts together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from visualizer.ui.lecture.contents import Contents, read
from visualizer.ui.lecture.pane import LecturePane
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import UNCHANGED, Notice, fault_of
from visualizer.ui.present.place import LecturePlace
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Handlers, Page
from visualizer.ui.theme.appearance import tr
from visualizer.ui.window.lecture_editing import LectureEditing
from visualizer.ui.window.lecture_moving import LectureMoving
from visualizer.ui.window.lecture_running import LectureRunning
from visualizer.ui.window.opening import Opening
from visualizer.ui.window.saving import Saving, Then
from visualizer.ui.window.tab_registry import TABS
from visualizer.ui.window.workspace import Workspace

if TYPE_CHECKING:
    from visualizer.formats.lecture import Lecture, LectureDocument


class Lecturing(QObject):
    changed = Signal()
    noticed = Signal(object)
    export_wanted = Signal(object, object)  # the Lecture as it stands, and its Programs

    def __init__(
        self,
        workspace: Workspace,
        saving: Saving,
        opening: Opening,
        window: QWidget,
        page_of: Callable[[Document], Page],
    ) -> None:
        super().__init__(window)
        self._workspace, self._saving, self._opening = workspace, saving, opening
        self._preferences = workspace.preferences
        self.starts_over = True  # False if the window was started on something else
        self.contents = contents = Contents(self)
        self._editing = LectureEditing(contents, workspace, saving, window)
        self._moving = LectureMoving(contents, workspace, saving, page_of)
        self._running = LectureRunning(contents, workspace, saving, page_of)
        self._reading = Lane(self)
        for part in (contents, self._running.programs, self._editing):
            part.noticed.connect(self.noticed)
        for change in (contents.changed, self._running.programs.changed, self._moving.arrived):
            change.connect(self.changed)
        contents.changed.connect(self._remember)
        self._moving.leaving.connect(self._running.borrow_the_run)
        self._moving.loaded.connect(self._running.lend_the_run)
        opening.lecture_wanted.connect(self.open)

    @property
    def lanes(self) -> Sequence[Lane]:
        return self._reading, self._moving.lane, self._running.programs.lane, self._editing.lane

    @property
    def place(self) -> LecturePlace | None:
        """None if the document on show is not the lecture's."""
        documents, index = self.contents.documents, self.contents.index_of(self._workspace.document.path)
        if index is None:
            return None
        following = self._now(documents[index + 1]) if index + 1 < len(documents) else None
        next_title = (following.saved.title.strip() or following.path.stem) if following else ""
        return LecturePlace(index + 1, len(documents), documents[index].path.stem, next_title)

    def handlers(self) -> Handlers:
        found: dict[str, Then] = {"open_lecture": self._ask_for_a_folder}
        if self.contents.sources:
            found["close_lecture"] = partial(self._before_leaving, self._close)
            found["add_document"] = self._editing.add_document
            found["add_files"] = partial(self._opening.ask_for_files, self._editing.add)
        if self.contents.documents:
            found["present_lecture"] = partial(self._moving.go, 0, then=self._present)
            found["export_lecture"] = partial(self._running.settle, self._export)
        if self.contents.is_reordered:
            found["keep_order"] = self._editing.ask_to_keep_the_order
        if self._running.not_run():
            found["run_lecture"] = self._running.ask
        return found

    def make_pane(self, run: Callable[[str], object]) -> LecturePane:
        pane = LecturePane(self.contents, run)
        pane.chosen.connect(self._choose)
        pane.rename_wanted.connect(self._editing.ask_to_rename)
        pane.dropped.connect(self._editing.add)
        return pane

    def refresh(self, pane: LecturePane) -> None:
        pane.setVisible(bool(self.contents.sources) and self._preferences.lecture_list)
        unsaved = {document.path for document in self._workspace.every_document if document.unsaved}
        not_run, programs = self._running.not_run(), self._running.programs
        pane.refresh(self._workspace.own.path, unsaved, list(not_run), running=programs.is_running(not_run))

    def open(self, sources: Sequence[Path]) -> None:
        def begin(lecture: "Lecture") -> None:
            self._close()
            self.contents.begin(sources, lecture)
            self._preferences.lecture_list = True
            if self.contents.folder:
                self._saving.remember(self.contents.folder)
            self._start()

        self._reading.run(
            partial(read, sources),
            lambda lecture: self._before_leaving(partial(begin, lecture)),
            lambda error: self.noticed.emit(fault_of(error, UNCHANGED)),
        )

    def reopen(self) -> None:
        """The last lecture. It starts over if it was on show, unless the user gets there first."""
        sources = [path for path in map(Path, self._preferences.lecture) if path.exists()]
        tab, left_open = self._workspace.name, self._preferences.open_files

        def begin(lecture: "Lecture") -> None:
            self.contents.begin(sources, lecture)
            was_on_show = any(f"{tab}:{file}" in left_open for file in self.contents.files)
            if (
                self.starts_over
                and was_on_show
                and self._workspace.name == tab
                and not self._workspace.unsaved
            ):
                self._start()

        if sources and not self._reading.busy:
            self._reading.run(partial(read, sources), begin, lambda why: self.noticed.emit(fault_of(why)))

    def turn(self, way: int) -> None:
        """To the start of the next document, or to the end of the one before."""
        if place := self.place:
            self._moving.go(place.number - 1 + way, way)

    def holds_up_presenting(self) -> bool:
        """Every question is asked before the full screen opens. If there is one, it opens afterwards."""
        if self.place is None or not (self._in_the_way() or self._running.has_a_question()):
            return False
        self._preferences.presenting = False
        self._get_ready(self._workspace.name)
        return True

    def before_losing(self, document: Document, then: Then) -> None:
        """One that was set aside is put on show for the question, unless other work is in the way."""
        in_tab, index = self._workspace.documents[document.tab_name], self.contents.index_of(document.path)
        is_free = in_tab.path in self.contents.files and not self._workspace.scratch_over(in_tab)
        # Its file may have been opened again, and going there would show that instead.
        is_reached = document.path is not None and self._workspace.document_of(document.path) is document
        if document is not in_tab and index is not None and is_free and is_reached:
            self._moving.go(index, then=partial(self._saving.before_losing, in_tab, then))
        else:
            self._saving.before_losing(document, then)

    def lend_the_run(self) -> None:
        """Your Code forgets its run when its file is read again."""
        self._running.lend_the_run()

    def _get_ready(self, tab: str) -> None:
        def clear(document: Document) -> None:
            self._workspace.show_own(document.tab_name)
            if document.unsaved:
                document.replace(TABS[document.tab_name].examples[0][1])
            self._get_ready(tab)

        if documents := self._in_the_way():
            self._saving.before_losing(documents[0], partial(clear, documents[0]))
        else:
            self._workspace.switch_to(tab)
            self._running.settle(self._present)

    def _present(self) -> None:
        self._preferences.presenting = True

    def _in_the_way(self) -> list[Document]:
        """Unsaved work that is not the lecture's, in a tab that the lecture needs."""
        tabs = dict.fromkeys(one.saved.case.problem.name for one in self.contents.documents)
        documents, files = (self._workspace.documents[tab] for tab in tabs), self.contents.files
        return [one for one in documents if one.path not in files and self._saving.is_at_risk(one)]

    def _now(self, listed: "LectureDocument") -> "LectureDocument":
        """With its unsaved changes."""
        document = self._workspace.document_of(listed.path)
        return replace(listed, saved=document.snapshot()) if document else listed

    def _remember(self) -> None:
        self._preferences.lecture = list(map(str, self.contents.sources))

    def _ask_for_a_folder(self) -> None:
        dialog = self._saving.file_dialog(tr("Open Lecture"), [])
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.fileSelected.connect(self._opening.open)
        dialog.open()

    def _start(self) -> None:
        """What was skipped is told again, since a change of document clears the bar."""
        skipped = Notice(tuple(one.message for one in self.contents.skipped), fault=True)
        self._moving.go(0, then=partial(self.noticed.emit, skipped))

    def _before_leaving(self, then: Then) -> None:
        """Work that was set aside could not be reached without the list."""

        def drop(document: Document) -> None:
            in_tab, again = self._workspace.documents[document.tab_name], partial(self._before_leaving, then)
            if document in self._workspace.set_aside:
                self._workspace.drop(document)
            elif in_tab.unsaved:  # It was put on show, and given up. Its file takes its place.
                index = self.contents.index_of(in_tab.path)
                in_tab.replace(TABS[in_tab.tab_name].examples[0][1])
                if index is not None:
                    self._moving.go(index, then=again)
                    return
            again()

        if aside := self._workspace.set_aside:
            self.before_losing(aside[0], partial(drop, aside[0]))
        else:
            then()

    def _close(self) -> None:
        self._moving.lane.cancel()
        self._running.forget()
        self.contents.close()

    def _choose(self, index: int) -> None:
        if self._workspace.document_of(self.contents.files[index]) is not self._workspace.document:
            self._moving.go(index)

    def _export(self) -> None:
        from visualizer.formats.lecture import Lecture

        contents = self.contents
        lecture = Lecture(contents.name, tuple(map(self._now, contents.documents)), tuple(contents.skipped))
        self.export_wanted.emit(lecture, self._running.programs)
