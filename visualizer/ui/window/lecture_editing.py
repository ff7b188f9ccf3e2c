"""Adds to the open lecture, and renames its files. Nothing is renamed or written over unasked."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from visualizer.base.messages import InputError, Words
from visualizer.base.progress import Progress
from visualizer.formats.atomic import atomic_write
from visualizer.formats.lecture_naming import (
    name_to_add,
    numbered,
    rename_all,
    stem_of_title,
    stem_without_place,
)
from visualizer.formats.reading import SUFFIX
from visualizer.ui.lecture.contents import Contents, read
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import Notice, fault_of
from visualizer.ui.theme.appearance import tr
from visualizer.ui.window.saving import Saving
from visualizer.ui.window.workspace import Workspace


def _copy_in(folder: Path, files: list[Path], added: Sequence[Path], progress: Progress) -> Iterator[Words]:
    """Yields what was skipped. A table or a source file becomes a document, as only those are listed."""
    from visualizer.formats.document import encode  # Late, so that the window starts sooner.

    lecture = read(added, progress)
    for one in lecture.documents:
        is_document = one.path.suffix.lower() == SUFFIX
        if not (is_document and one.path.parent == folder):
            files.append(name_to_add(folder, files, one.path.stem + SUFFIX))
            with atomic_write(files[-1]) as copy:
                copy.write(one.path.read_bytes() if is_document else encode(one.saved))
    yield tuple(one.message for one in lecture.skipped)


class LectureEditing(QObject):
    noticed = Signal(object)

    def __init__(self, contents: Contents, workspace: Workspace, saving: Saving, window: QWidget) -> None:
        super().__init__(window)
        self._contents, self._workspace, self._saving, self._window = contents, workspace, saving, window
        self.lane = Lane(self)

    def add_document(self) -> None:
        """The one on show, by Save As."""
        document, contents = self._workspace.own, self._contents
        folder = contents.folder or contents.sources[0].parent
        name = stem_without_place(document.path, contents.files) if document.path else ""
        if not name or document.path in contents.files:  # The next document is often made from the last.
            name = stem_of_title(document.title) or name or document.tab_name
        suggested = name_to_add(folder, contents.files, name + SUFFIX)
        self._saving.save_as(document, lambda: self.add([document.path or suggested]), suggested)

    def add(self, names: Sequence[Path | str]) -> None:
        """A folder gets copies. Among several files, they stay where they are."""
        contents, added = self._contents, [Path(name).absolute() for name in names]
        if contents.folder is None:
            contents.include(added)
            return

        def done(skipped: Words) -> None:
            contents.read_again()
            self.noticed.emit(Notice(skipped, fault=True))

        self.lane.stream(partial(_copy_in, contents.folder, contents.files, added), done, self._refuse)

    def ask_to_rename(self, index: int) -> None:
        from visualizer.ui.lecture.rename_dialog import RenameDialog

        file = self._contents.files[index]
        dialog = RenameDialog(self._window, file)
        dialog.chosen.connect(lambda new: self._rename({file: new}))
        dialog.open()

    def ask_to_keep_the_order(self) -> None:
        names = numbered(self._contents.files)
        self._saving.ask(
            tr("Keep This Order"),
            tr("A lecture's order is that of its files' names. Rename these files?"),
            {tr("Rename"): partial(self._rename, names)},
            [f"{old.name} → {new.name}" for old, new in names.items()],
        )

    def _rename(self, names: Mapping[Path, Path]) -> None:
        """On this thread, so that nothing sees a file gone before its document has followed it."""
        documents = self._workspace.every_document
        if writing := next(filter(self._saving.is_writing, documents), None):
            self._saving.after_writing(writing, partial(self._rename, names))
            return
        try:
            for old, new in rename_all(names):
                self._contents.follow_rename(old, new)
                for document in documents:
                    document.follow_rename(old, new)
        except (InputError, OSError) as error:
            self._refuse(error)
        self._contents.read_again()

    def _refuse(self, error: Exception) -> None:
        self.noticed.emit(fault_of(error))
