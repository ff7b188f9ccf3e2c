"""Keeps a copy of unsaved work on disk, and offers what a window that died has left.

Each window has a folder of its own and holds its lock. A folder whose lock can be taken has lost its window.
"""

import os
import shutil
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.progress import Progress
from visualizer.formats.atomic import atomic_write
from visualizer.formats.program.fields import SOLUTION_COPIES, recovered
from visualizer.formats.reading import SUFFIX, SavedDocument
from visualizer.solver.program.program import PROGRAM, Program
from visualizer.solver.subject import Problem
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import Notice, fault_of
from visualizer.ui.tab.document import Origin
from visualizer.ui.theme.appearance import tr, words
from visualizer.ui.window.saving import Saving, write_document
from visualizer.ui.window.tab_registry import TABS
from visualizer.ui.window.workspace import Workspace

_INTERVAL_MS = 1000
_LOCK, _ORIGIN, _STAMP = "lock", ".origin", ".stamp"
# Earlier versions also kept a solution for each problem.
_TAB_OF_COPY = {name: name for name in TABS} | dict.fromkeys(SOLUTION_COPIES, PROGRAM.name)


@dataclass(frozen=True)
class _Copy:
    saved: SavedDocument
    origin: Origin | None  # the file that the work belongs in

    def is_as_good_as(self, other: "_Copy | None") -> bool:
        """The step alone is not worth a write: it changes all the time during playback."""
        return other is not None and self.saved.case is other.saved.case and self._details == other._details

    @property
    def _details(self) -> object:
        return vars(self.saved) | {"case": None, "step": None}, self.origin


class Recovery(QObject):
    noticed = Signal(object)  # a fault
    offered = Signal(object)  # a notice that waits for an answer

    def __init__(self, workspace: Workspace, saving: Saving, listed: Callable[[], Collection[Path]]) -> None:
        """`listed` gives the open lecture's files."""
        super().__init__(saving)
        self._workspace, self._saving, self._listed = workspace, saving, listed
        self._root = workspace.preferences.folder / "recovery"
        self._folder = self._root / os.urandom(8).hex()
        self._lock = QLockFile(str(self._folder / _LOCK))
        self._orphan_lock: QLockFile | None = None  # held while its work is on offer; dropping it unlocks
        self._written: dict[str, _Copy] = {}
        self._failing = False
        self._lane, self._restoring = Lane(self), Lane(self)
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self._keep_copies)
        self._timer.start()

    def offer_lost_work(self) -> None:
        """One window's at a time, the newest first."""
        self._orphan_lock = None
        folders = {copy.parent for copy in self._root.glob(f"*/*{SUFFIX}")} - {self._folder}
        for folder in sorted(folders, key=os.path.getmtime, reverse=True):
            lock = QLockFile(str(folder / _LOCK))
            copies = sorted(copy.stem for copy in folder.glob(f"*{SUFFIX}"))
            names = [name for usual in _TAB_OF_COPY for name in copies if _usual_name(name) == usual]
            if names and lock.tryLock(0):
                self._orphan_lock = lock
                found = msg(
                    "A window closed unexpectedly and left unsaved work: {problems}.",
                    problems=tr(", ").join(
                        dict.fromkeys(words(TABS[_TAB_OF_COPY[_usual_name(name)]].title) for name in names)
                    ),
                )
                restore, discard = partial(self._restore, folder, names), partial(self._discard, folder)
                self.offered.emit(
                    Notice(found, choices=[(msg("Restore"), restore), (msg("Discard"), discard)])
                )
                return

    def close(self) -> None:
        """The user has saved everything or given it up. Work that was only offered is offered again."""
        self._timer.stop()
        self._lane.stop()
        self._orphan_lock = None
        self._lock.unlock()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _copies(self) -> dict[str, _Copy]:
        aside = {f"{one.tab_name}+{index}": one for index, one in enumerate(self._workspace.set_aside)}
        return {
            name: _Copy(document.snapshot(), document.origin)
            for name, document in (self._workspace.documents | aside).items()
            if document.unsaved
        }

    def _keep_copies(self) -> None:
        if self._lane.busy:
            return  # Starting again at every edit would never finish a large grid.
        wanted = self._copies()
        changes: dict[str, _Copy | None] = {
            name: copy for name, copy in wanted.items() if not copy.is_as_good_as(self._written.get(name))
        }
        # Removals come last, since work that has moved must have its new copy first.
        changes |= dict.fromkeys(self._written.keys() - wanted.keys())
        if changes:
            self._lane.run(partial(self._write, changes), partial(self._note_written, wanted), self._warn)

    def _claim_folder(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)

    def _write(self, changes: Mapping[str, _Copy | None], progress: Progress) -> None:
        self._claim_folder()
        for name, copy in changes.items():
            path = _copy_in(self._folder, name)
            if copy is None:
                path.unlink(missing_ok=True)
                continue
            write_document(copy.saved, path, progress)
            for suffix, fact in zip((_ORIGIN, _STAMP), copy.origin or ("", ""), strict=True):
                with atomic_write(path.with_suffix(suffix)) as file:
                    file.write(os.fsencode(str(fact)))

    def _note_written(self, copies: dict[str, _Copy], _: None) -> None:
        self._written, self._failing = copies, False

    def _warn(self, error: Exception) -> None:
        if not self._failing:
            self._failing = True
            self.noticed.emit(
                fault_of(error, msg("No recovery copy can be kept, so save your work yourself."))
            )

    def _restore(self, folder: Path, names: list[str], faults: tuple[Words, ...] = ()) -> None:
        if not names:
            self._discard(folder)
            if faults:
                self.noticed.emit(Notice(faults, fault=True))
            return
        path, name = _copy_in(folder, names[0]), _TAB_OF_COPY[_usual_name(names[0])]
        document = self._workspace.documents[name]

        def make_room(copy: _Copy) -> None:
            """Unsaved changes to another of the lecture's documents can wait in its list."""
            is_other = document.path in self._listed() and (copy.origin and copy.origin.path) != document.path
            is_busy = self._saving.is_writing(document) or self._workspace.scratch_over(document)
            if document.unsaved and is_other and not is_busy:
                self._workspace.put_aside(document)
                take(copy)
            else:
                self._saving.before_losing(document, partial(take, copy))

        def take(copy: _Copy) -> None:
            document.replace(copy.saved, copy.origin, unsaved=True)
            self._workspace.show_own(name)
            # The old copy goes only once this window has its own.
            copies = {one: kept for one, kept in self._copies().items() if _usual_name(one) == name}
            self._restoring.run(partial(self._write, copies), lambda _: go_on(copies), self._keep_the_rest)

        def go_on(copies: Mapping[str, _Copy]) -> None:
            self._written |= copies
            path.unlink()
            self._restore(folder, names[1:], faults)

        def set_aside(error: Exception) -> None:
            """It may still be mended by hand, and must not stand in the way of the others."""
            kept = self._root / f"damaged-{folder.name}-{path.name}"
            where = msg("That copy is now {file}.", file=str(kept))
            fault = fault_of(error, where).words
            try:
                path.replace(kept)
            except OSError as refusal:
                self._keep_the_rest(refusal)
                return
            lost = msg("{problem} could not be restored.", problem=TABS[name].title)
            self._restore(folder, names[1:], (*faults, lost, fault))

        self._restoring.run(partial(_read, path, document.case.problem), make_room, set_aside)

    def _keep_the_rest(self, error: Exception) -> None:
        self.noticed.emit(fault_of(error, msg("The copies stay in {folder}.", folder=str(self._root))))

    def _discard(self, folder: Path) -> None:
        self._orphan_lock = None
        shutil.rmtree(folder, ignore_errors=True)
        self.offer_lost_work()


def _usual_name(name: str) -> str:
    """The copy of a document that was set aside has a number after its tab's name."""
    return name.partition("+")[0]


def _copy_in(folder: Path, name: str) -> Path:
    return folder / f"{name}{SUFFIX}"


def _read(path: Path, problem: Problem, progress: Progress) -> _Copy:
    """With no stamp, Save asks before it writes over the file."""
    from visualizer.formats.document import decode  # Late, so that the window starts sooner.

    saved = decode(path.read_bytes(), progress)
    if saved.case.problem is not problem:
        raise InputError(msg("It holds another problem's input."))
    if isinstance(saved.case, Program):
        saved = replace(saved, case=recovered(saved.case, path.stem))
    name, stamp = (
        os.fsdecode(file.read_bytes()) if file.is_file() else ""
        for file in map(path.with_suffix, (_ORIGIN, _STAMP))
    )
    return _Copy(saved, Origin(Path(name), stamp) if name else None)
