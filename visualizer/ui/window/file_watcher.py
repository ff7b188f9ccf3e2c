"""Notices when another program changes or deletes an open file."""

from functools import partial

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.formats.reading import Reading, SavedDocument
from visualizer.formats.stamp import MISSING, stamp_of
from visualizer.formats.subjects import subject_of
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import Notice, fault_of
from visualizer.ui.tab.document import Document, Origin
from visualizer.ui.window.opening import Opening
from visualizer.ui.window.saving import Saving
from visualizer.ui.window.workspace import Workspace

_SETTLING_MS = 250  # An editor may delete a file, and then write it in pieces.
_KEPT = msg("Your work is still open.")


class FileWatcher(QObject):
    noticed = Signal(object)

    def __init__(self, workspace: Workspace, saving: Saving, opening: Opening) -> None:
        super().__init__(saving)
        self._workspace, self._saving, self._opening = workspace, saving, opening
        self._lanes = {document: Lane(self) for document in workspace.documents.values()}
        self._seen: dict[Document, tuple[Origin, Origin]] = {}  # so that one change is told once
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._timer.timeout.connect(self._look)
        for signal in (self._watcher.fileChanged, self._watcher.directoryChanged, workspace.status_changed):
            signal.connect(self._look_soon)

    def close(self) -> None:
        self._timer.blockSignals(True)

    def _look_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _look(self) -> None:
        self._watch()
        for document in self._lanes:
            if document.origin is None or not document.origin.stamp:
                continue
            if self._saving.is_writing(document):
                self._look_soon()
                continue
            now = Origin(document.origin.path, stamp_of(document.origin.path))
            if now != document.origin and self._seen.get(document) != (document.origin, now):
                self._seen[document] = document.origin, now
                self._follow(document, now)

    def _watch(self) -> None:
        """With their folders, since a file that is replaced by a rename drops out of the watch."""
        files = [document.path for document in self._lanes if document.path]
        wanted = {str(path) for file in files for path in (file, file.parent) if stamp_of(path) != MISSING}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        for path in watched - wanted:
            self._watcher.removePath(path)
        for path in wanted - watched:
            self._watcher.addPath(path)

    def _follow(self, document: Document, now: Origin) -> None:
        from visualizer.formats.reader import read_file  # Late, so that the window starts sooner.

        if now.stamp == MISSING:
            self._keep(document, msg("“{name}” was deleted or moved.", name=now.path.name))
            return
        problem = document.case.problem

        def read(progress: Progress) -> Reading:
            return read_file(now.path, problem, progress=progress)

        before = document.origin
        self._lanes[document].run(
            read, partial(self._take, document, before, now), partial(self._refuse, document, before, now)
        )

    def _take(self, document: Document, before: Origin | None, now: Origin, reading: Reading) -> None:
        if document.origin != before:
            return
        saved = reading.saved or document.playing.changed(path=None, stops=()).saved_with(reading.case)
        source = None if reading.saved else subject_of(document.case.problem).source
        if source and source.reread(document.case, document.given) == document.case != document.given:
            # Only what the file does not hold was changed here, such as a program's input. That stays.
            changed = source.reread(document.case, reading.case)
            document.origin, document.given = now, reading.case
            if changed != document.case:
                document.edit(changed)
                self.noticed.emit(Notice(_reloaded(now)))
        elif _work_in(saved) == _work_in(document.snapshot()):
            document.mark_saved(document.snapshot(), now)
        elif document.unsaved:
            reopen = msg("Open the changed file"), partial(self._opening.open, now.path)
            self._keep(document, _changed(now), reopen)
        else:
            document.replace(saved, now)
            self.noticed.emit(Notice((_reloaded(now), *reading.notes)))

    def _refuse(self, document: Document, before: Origin | None, now: Origin, error: Exception) -> None:
        if document.origin == before:
            self._keep(document, (_changed(now), fault_of(error).words))

    def _keep(self, document: Document, cause: Words, *choices: tuple[Words, partial[None]]) -> None:
        """No file holds the work now, so it is unsaved."""
        document.history.mark(clean=False)
        self.noticed.emit(Notice((cause, _KEPT), fault=True, choices=choices))


def _work_in(saved: SavedDocument) -> object:
    return saved.case, saved.title, saved.notes, saved.stops


def _reloaded(origin: Origin) -> Words:
    return msg("“{name}” was changed by another program, so it was read again.", name=origin.path.name)


def _changed(origin: Origin) -> Words:
    return msg("“{name}” was changed by another program.", name=origin.path.name)
