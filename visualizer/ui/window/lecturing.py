"""Opens a lecture, moves between its documents, and gets it ready to present or to export."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.formats.stamp import stamp_of
from visualizer.solver.program.program import PROGRAM, Program
from visualizer.ui.lecture.contents import Contents, read
from visualizer.ui.lecture.pane import LecturePane
from visualizer.ui.lecture.programs import Programs
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import UNCHANGED, Notice, fault_of
from visualizer.ui.present.place import LecturePlace
from visualizer.ui.tab.document import Document, Origin
from visualizer.ui.tab.page import Handlers, Page
from visualizer.ui.theme.appearance import tr
from visualizer.ui.window.lecture_editing import LectureEditing
from visualizer.ui.window.opening import Opening
from visualizer.ui.window.saving import Saving, Then
from visualizer.ui.window.tab_registry import TABS
from visualizer.ui.window.workspace import Workspace

if TYPE_CHECKING:
    from visualizer.formats.lecture import Lecture, LectureDocument


_REST_MS = 400


def _load_exporters(progress: Progress) -> None:
    import visualizer.export.lecture
    import visualizer.export.preview  # noqa: F401


class Lecturing(QObject):
    changed = Signal()
    noticed = Signal(object)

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
        self._window, self._page_of, self._preferences = window, page_of, workspace.preferences
        self.contents, self.programs = Contents(self), Programs(self)
        self.editing = LectureEditing(self.contents, workspace, saving, window)
        self._reading, self._moving, self._loading = Lane(self), Lane(self), Lane(self)
        self._declined: set[Program] = set()
        for part in (self.contents, self.programs, self.editing):
            part.noticed.connect(self.noticed)
        self.contents.changed.connect(self._follow_contents)
        self.programs.changed.connect(self._lend_the_run)
        opening.lecture_wanted.connect(self.open)

    @property
    def lanes(self) -> Sequence[Lane]:
        return self._reading, self._moving, self._loading, self.programs.lane, self.editing.lane

    @property
    def place(self) -> LecturePlace | None:
        """None if the document on show is not the lecture's."""
        documents, index = self.contents.documents, self.contents.index_of(self._workspace.document.path)
        if index is None:
            return None
        titles = [
            one.saved.title.strip() or one.path.stem for one in map(self._now, documents[index + 1 :][:1])
        ]
        return LecturePlace(index + 1, len(documents), documents[index].path.stem, "".join(titles))

    def handlers(self) -> Handlers:
        found: dict[str, Then] = {"open_lecture": self._ask_for_a_folder}
        if self.contents.sources:
            found["close_lecture"] = partial(self._before_leaving, self._close)
            found["add_document"] = self.editing.add_document
            found["add_files"] = partial(self._opening.ask_for_files, self.editing.add)
        if self.contents.documents:
            found["present_lecture"] = partial(self._go, 0, 1, self._present)
            found["export_lecture"] = partial(self._with_programs_run, self._export)
        if self.contents.is_reordered:
            found["keep_order"] = self.editing.ask_to_keep_the_order
        if self._not_run():
            found["run_lecture"] = partial(self._with_programs_run, None, insist=True)
        return found

    def make_pane(self, run: Callable[[str], object]) -> LecturePane:
        pane = LecturePane(self.contents, run)
        pane.chosen.connect(self._choose)
        pane.rename_wanted.connect(self.editing.ask_to_rename)
        pane.dropped.connect(self.editing.add)
        return pane

    def refresh(self, pane: LecturePane) -> None:
        unsaved = {document.path for document in self._workspace.every_document if document.unsaved}
        pane.refresh(self._workspace.own.path, unsaved, list(self._not_run()))

    def open(self, sources: Sequence[Path]) -> None:
        def begin(lecture: "Lecture") -> None:
            self._close()
            self.contents.begin(sources, lecture)
            if self.contents.folder:
                self._saving.remember(self.contents.folder)
            self._go(0, 1, partial(self._introduce, lecture))

        self._reading.run(
            partial(read, sources),
            lambda lecture: self._before_leaving(partial(begin, lecture)),
            lambda error: self.noticed.emit(fault_of(error, UNCHANGED)),
        )

    def reopen(self) -> None:
        """The last lecture. It starts over if it was on show, unless the user gets there first."""
        sources = [path for path in map(Path, self._preferences.lecture) if path.exists()]
        front, tab = self._workspace.own, self._workspace.name
        left_open = [] if self._opening.lane.busy else self._preferences.open_files

        def begin(lecture: "Lecture") -> None:
            self.contents.begin(sources, lecture)
            was_on_show = any(f"{tab}:{file}" in left_open for file in self.contents.files)
            if was_on_show and self._workspace.document is front and not self._workspace.unsaved:
                self._go(0, 1, partial(self._introduce, lecture))

        if sources and not self._reading.busy:
            self._reading.run(partial(read, sources), begin, lambda why: self.noticed.emit(fault_of(why)))

    def turn(self, way: int) -> None:
        """To the start of the next document, or to the end of the one before."""
        if place := self.place:
            self._go(place.number - 1 + way, way)

    def holds_up_presenting(self) -> bool:
        """Every question is asked before the full screen opens. If there is one, it opens afterwards."""
        if self.place is None or not (self._in_the_way() or self._to_ask_about()):
            return False
        self._preferences.presenting = False
        self._get_ready(self._workspace.name)
        return True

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
            self._with_programs_run(self._present)

    def _present(self) -> None:
        self._preferences.presenting = True

    def _in_the_way(self) -> list[Document]:
        """Unsaved work that is not the lecture's, in a tab that the lecture needs."""
        tabs = dict.fromkeys(one.saved.case.problem.name for one in self.contents.documents)
        documents = [self._workspace.documents[tab] for tab in tabs]
        return [
            one for one in documents if one.path not in self.contents.files and self._saving.is_at_risk(one)
        ]

    def _now(self, listed: "LectureDocument") -> "LectureDocument":
        """With its unsaved changes."""
        document = self._workspace.document_of(listed.path)
        return replace(listed, saved=document.snapshot()) if document else listed

    def _programs(self) -> dict[Path, Program]:
        cases = {
            one.path: (self._workspace.document_of(one.path) or one.saved).case
            for one in self.contents.documents
        }
        return {file: case for file, case in cases.items() if isinstance(case, Program)}

    def _not_run(self) -> dict[Path, Program]:
        if page := self._program_page():
            self.programs.borrow_from(page)
        self.programs.keep_only(programs := self._programs())
        return self.programs.not_run(programs)

    def _to_ask_about(self) -> bool:
        return any(program.bare not in self._declined for program in self._not_run().values())

    def _program_page(self) -> Page | None:
        document = self._workspace.documents[PROGRAM.name]
        return self._page_of(document) if document.path in self.contents.files else None

    def _with_programs_run(self, then: Then | None, *, insist: bool = False) -> None:
        programs = self._not_run()

        def decline() -> None:
            self._declined |= {program.bare for program in programs.values()}
            if then:
                then()

        if not (insist or self._to_ask_about()):
            decline()
        elif self.programs.lane.busy and programs.items() <= self.programs.agreed.items():
            self.programs.then = then
        else:
            question = tr(
                "Run the programs in these documents? This is no sandbox: run only code that you trust."
            )
            run = partial(self.programs.run, programs, then)
            self._saving.ask(
                tr("Run the Lecture's Programs"),
                question,
                {tr("Run Them"): run, tr("Do Not Run"): decline},
                [f.name for f in programs],
            )

    def _lend_the_run(self) -> None:
        if page := self._program_page():
            self.programs.lend_to(page)
        self.changed.emit()

    def _follow_contents(self) -> None:
        self._preferences.lecture = list(map(str, self.contents.sources))
        self.changed.emit()

    def _ask_for_a_folder(self) -> None:
        dialog = self._saving.file_dialog(tr("Open Lecture"), [])
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.fileSelected.connect(self._opening.open)
        dialog.open()

    def _introduce(self, lecture: "Lecture") -> None:
        """Again, since a change of document clears the bar."""
        if lecture.skipped:
            self.noticed.emit(Notice(tuple(one.message for one in lecture.skipped), fault=True))

    def _before_leaving(self, then: Then) -> None:
        """Work that was set aside could not be reached without the list."""

        def drop(document: Document) -> None:
            self._workspace.drop(document)
            self._before_leaving(then)

        if aside := self._workspace.set_aside:
            self._saving.before_losing(aside[0], partial(drop, aside[0]))
        else:
            then()

    def _close(self) -> None:
        for lane in (self._moving, self._loading, self.programs.lane):
            lane.cancel()
        self._declined = set()
        self.contents.close()

    def _choose(self, index: int) -> None:
        if self.contents.files[index] != self._workspace.document.path:
            self._go(index, 1)

    def _go(self, index: int, way: int, then: Then | None = None) -> None:
        """A file that has been damaged meanwhile is passed over, in the direction of `way`."""
        self._moving.cancel()
        if not 0 <= index < len(self.contents.documents):
            return
        file = self.contents.files[index]
        origin = Origin(file, stamp_of(file))

        def take(lecture: "Lecture") -> None:
            if lecture.documents:
                fresh = partial(Document.replace, saved=lecture.documents[0].saved, origin=origin)
                self._show(lecture.documents[0].saved.case.problem.name, fresh, way, then)
            else:
                self.contents.read_again()
                self._go(index + way, way, then)

        held = self._workspace.document_of(file)
        if held is None:
            self._moving.run(partial(read, [file]), take)
        elif self._saving.is_writing(held):
            self._saving.after_writing(held, partial(self._go, index, way, then))
        elif held in self._workspace.set_aside:
            self._show(held.tab_name, lambda _: self._workspace.bring_back(held), way, then)
        else:
            self._show(held.tab_name, None, way, then)

    def _show(self, tab: str, load: Callable[[Document], object] | None, way: int, then: Then | None) -> None:
        """Unsaved changes to one of the lecture's documents are set aside. Any others are asked about."""
        workspace = self._workspace
        document = workspace.documents[tab]
        self._page_of(workspace.document).settle()
        self._not_run()  # A run that the teacher made is kept.

        def arrive() -> None:
            if load:
                load(document)
            page = self._page_of(document)
            self._lend_the_run()
            page.open_at(end=way < 0)
            workspace.show_own(tab)
            page.take_focus()
            self.changed.emit()
            QTimer.singleShot(_REST_MS, self, self._prepare_the_next_tab)
            if then:
                then()

        scratch = workspace.scratch_over(document)
        is_free = not (scratch and scratch.made) and not self._saving.is_writing(document)
        if is_free and (load is None or not document.unsaved):
            arrive()
        elif is_free and document.path in self.contents.files:
            workspace.put_aside(document)
            arrive()
        else:
            if not self._saving.is_writing(document):
                self._preferences.presenting = False  # It would cover the question.
            self._saving.before_losing(document, arrive)

    def _prepare_the_next_tab(self) -> None:
        """A tab's first showing is slow, since it loads its libraries, and a class should not wait for that."""
        if self._preferences.presenting and (place := self.place) and place.number < place.total:
            tab = self.contents.documents[place.number].saved.case.problem.name
            self._page_of(self._workspace.documents[tab])

    def _export(self) -> None:
        documents = [self._now(one) for one in self.contents.documents]
        left_out: list[Words] = [one.message for one in self.contents.skipped]

        def open_dialog(loaded: None) -> None:
            from visualizer.export.lecture import request_of
            from visualizer.ui.lecture.export_dialog import LectureExportDialog

            requests = []
            for one in documents:
                case = one.saved.case
                recording = self.programs.recording_of(case) if isinstance(case, Program) else None
                if one.holds_a_program and recording is None:
                    left_out.append(
                        msg("“{name}” is left out, as its program has not run.", name=one.path.name)
                    )
                else:
                    request = request_of(one, recording)
                    playing = replace(request.playing, hide_answer=self._preferences.hide_answer)
                    requests.append(replace(request, playing=playing))
            if requests:
                dialog = LectureExportDialog(self._window, self.contents.name, requests, tuple(left_out))
                dialog.written.connect(lambda news: self.noticed.emit(Notice(news)))
                dialog.open()
            else:
                self.noticed.emit(Notice(tuple(left_out), fault=True))

        self._loading.run(_load_exporters, open_dialog)
