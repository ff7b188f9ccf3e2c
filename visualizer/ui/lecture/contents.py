"""The lecture that is open: its documents in order, kept up to date with their folder."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from visualizer.base.progress import Progress
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import Notice, fault_of

if TYPE_CHECKING:
    from visualizer.formats.lecture import Lecture, LectureDocument, SkippedDocument

_SETTLING_MS = 250


def read(sources: Sequence[Path], progress: Progress) -> "Lecture":
    from visualizer.formats.lecture import read_lecture  # Late, so that the window starts sooner.

    return read_lecture(sources, progress)


class Contents(QObject):
    changed = Signal()
    noticed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.sources: list[Path] = []  # folders and files; none while no lecture is open
        self.name = ""
        self.documents: list[LectureDocument] = []
        self.skipped: Sequence[SkippedDocument] = ()
        self.is_reordered = False  # whether the order differs from that of the names
        self._lane, self._watcher = Lane(self), QFileSystemWatcher(self)
        self._timer = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._timer.timeout.connect(self.read_again)
        for signal in (self._watcher.directoryChanged, self._watcher.fileChanged):
            signal.connect(lambda: self._timer.start())

    @property
    def files(self) -> list[Path]:
        return [one.path for one in self.documents]

    @property
    def folder(self) -> Path | None:
        """None if the lecture was opened as several files."""
        return self.sources[0] if len(self.sources) == 1 and self.sources[0].is_dir() else None

    def index_of(self, path: Path | None) -> int | None:
        return self.files.index(path) if path in self.files else None

    def begin(self, sources: Sequence[Path], lecture: "Lecture") -> None:
        self.stop_watching()
        self.sources, self.skipped, self.is_reordered = list(sources), (), False
        self._take(lecture)

    def close(self) -> None:
        self.stop_watching()
        self.sources, self.documents, self.skipped, self.is_reordered = [], [], (), False
        self.changed.emit()

    def stop_watching(self) -> None:
        self._lane.cancel()
        self._timer.stop()
        if watched := self._watched:
            self._watcher.removePaths(watched)

    def read_again(self) -> None:
        if self.sources:
            self._timer.stop()
            reading = partial(read, [*self.sources])
            self._lane.run(reading, self._take, lambda why: self.noticed.emit(fault_of(why)))

    def include(self, files: Sequence[Path]) -> None:
        self.sources += [file for file in files if not {file, file.parent} & {*self.sources}]
        self.read_again()

    def move(self, index: int, to: int) -> None:
        """In the list only. No file is renamed."""
        self.documents.insert(to, self.documents.pop(index))
        self._note_the_order()

    def follow_rename(self, old: Path, new: Path) -> None:
        self.sources = [new if source == old else source for source in self.sources]
        self.documents = [replace(one, path=new) if one.path == old else one for one in self.documents]

    @property
    def _watched(self) -> list[str]:
        return [*self._watcher.directories(), *self._watcher.files()]

    def _take(self, lecture: "Lecture") -> None:
        places = {file: place for place, file in enumerate(self.files)} if self.is_reordered else {}
        news = [one.message for one in lecture.skipped if one.path not in {old.path for old in self.skipped}]
        self.name, self.skipped = lecture.name, lecture.skipped
        self.documents = sorted(lecture.documents, key=lambda one: places.get(one.path, len(places)))
        folders = {str(source if source.is_dir() else source.parent) for source in self.sources}
        # A folder tells nothing of a file that is written over in place.
        wanted, watched = folders | {*map(str, self.files)}, {*self._watched}
        for path in watched - wanted:
            self._watcher.removePath(path)
        for path in wanted - watched:
            self._watcher.addPath(path)
        self._note_the_order()
        if news:
            self.noticed.emit(Notice(tuple(news), fault=True))

    def _note_the_order(self) -> None:
        from visualizer.formats.lecture import natural_order

        self.is_reordered = self.files != sorted(self.files, key=natural_order)
        self.changed.emit()
