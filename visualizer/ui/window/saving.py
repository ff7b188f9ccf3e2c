"""Save and Save As, and the question before unsaved work is lost."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from visualizer.base.clipping import truncated
from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.formats.atomic import atomic_write
from visualizer.formats.reading import SUFFIX, SavedDocument
from visualizer.formats.stamp import MISSING, stamp_of
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import Notice, fault_of
from visualizer.ui.tab.document import Document, Origin
from visualizer.ui.theme.appearance import tr
from visualizer.ui.window.workspace import Workspace, name_of

Then = Callable[[], object]
_Button = QMessageBox.StandardButton
_MOST_RECENT = 10
_MOST_LISTED, _LONGEST_QUESTION = 16, 500
_LONG_WORD = re.compile(r"\S{64}(?=\S)")  # A message box does not break one.


def write_document(saved: SavedDocument, path: Path, progress: Progress) -> Origin:
    from visualizer.formats.document import encode  # Late, so that the window starts sooner.

    data = encode(saved, progress)
    with atomic_write(path) as file:
        file.write(data)
    return Origin(path, stamp_of(path))


class Saving(QObject):
    noticed = Signal(object)

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        # One each, so that saving one tab never cancels the saving of another.
        self.lanes: dict[Document, Lane] = defaultdict(partial(Lane, self))
        self._waiting: dict[Document, list[Then]] = {}  # what follows each save that is under way

    def is_writing(self, document: Document) -> bool:
        return document in self._waiting and self.lanes[document].busy

    def after_writing(self, document: Document, then: Then) -> None:
        """Of one that `is_writing`."""
        self._waiting[document].append(then)

    def is_at_risk(self, document: Document) -> bool:
        """Whether `before_losing` has anything to ask or to wait for."""
        scratch = self._workspace.scratch_over(document)
        return document.unsaved or self.is_writing(document) or bool(scratch and scratch.made)

    def save(self, document: Document, then: Then | None = None) -> None:
        """Only a document is written over unasked: never a CSV, a workbook or a source file."""
        origin = document.origin
        if self.is_writing(document):
            self._waiting[document].append(partial(self.save, document, then))
        elif origin is None or origin.path.suffix.lower() != SUFFIX:
            self.save_as(document, then)
        elif stamp_of(origin.path) in (origin.stamp, MISSING):
            self._write(document, then, origin.path)
        else:
            question = tr("“{name}” was changed by another program. Write over it?", name=origin.path.name)
            self._ask_to_replace(question, document, then, origin.path)

    def save_as(self, document: Document, then: Then | None = None, suggested: Path | None = None) -> None:
        dialog = self.file_dialog(tr("Save As"), [tr("DP Visualizer documents") + f" (*{SUFFIX})"])
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX)
        dialog.selectFile(str((suggested or document.path or Path(document.tab_name)).with_suffix(SUFFIX)))
        dialog.fileSelected.connect(partial(self._write_as, document, then))
        dialog.open()

    def before_losing(self, document: Document, then: Then) -> None:
        """`then` runs once the work is saved or given up, and never if the user cancels or the save fails."""
        name, again = document.tab_name, partial(self.before_losing, document, then)
        scratch = self._workspace.scratch_over(document)
        if self.is_writing(document):
            self._waiting[document].append(again)
        elif scratch and scratch.made:

            def give_up() -> None:
                self._workspace.show_own(name)
                again()

            self._workspace.switch_to(name)
            question = tr("Discard the changes to the scratch copy? To keep them, close its pane first.")
            self.ask(tr("Unsaved Changes"), question, {_Button.Discard: give_up})
        elif document.unsaved:
            self._workspace.switch_to(name)
            question = tr("Save the changes to “{name}”?", name=name_of(document))
            if scratch:  # It stays open, so that Cancel loses nothing.
                question += " " + tr("That is your own work, not the scratch copy on show.")
            save = partial(self.save, document, then)
            self.ask(tr("Unsaved Changes"), question, {_Button.Save: save, _Button.Discard: then})
        else:
            then()

    def file_dialog(self, title: str, filters: list[str]) -> QFileDialog:
        from visualizer.ui.parts.dialogs import file_dialog

        return file_dialog(self._window, title, filters, self._workspace.preferences.recent_folder)

    def remember(self, path: Path) -> None:
        preferences = self._workspace.preferences
        preferences.recent_files = list(dict.fromkeys([str(path), *preferences.recent_files]))[:_MOST_RECENT]

    def ask(
        self, title: str, question: str, answers: Mapping[_Button | str, Then], listed: Sequence[str] = ()
    ) -> None:
        """Cancel is added. The first answer is the default, unless it discards work."""
        box = QMessageBox(self._window)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setIcon(QMessageBox.Icon.Warning)
        box.setWindowTitle(title)
        box.setTextFormat(Qt.TextFormat.PlainText)
        lines = [truncated(" ".join(question.split()), _LONGEST_QUESTION)]
        lines += ["", *listed[:_MOST_LISTED]] if listed else []
        if len(listed) > _MOST_LISTED:
            lines.append("…")
            box.setDetailedText("\n".join(listed))
        box.setText(_LONG_WORD.sub("\\g<0>\n", "\n".join(lines)))
        accept = QMessageBox.ButtonRole.AcceptRole
        buttons = [
            box.addButton(one, accept) if isinstance(one, str) else box.addButton(one) for one in answers
        ]
        cancel = box.addButton(_Button.Cancel)
        box.setDefaultButton(cancel if next(iter(answers)) == _Button.Discard else buttons[0])

        def act() -> None:
            for button, then in zip(buttons, answers.values(), strict=True):
                if button is box.clickedButton():
                    then()

        box.finished.connect(act)
        box.open()

    def _ask_to_replace(self, question: str, document: Document, then: Then | None, path: Path) -> None:
        answers: dict[_Button | str, Then] = {
            tr("Save As…"): partial(self.save_as, document, then),
            tr("Overwrite"): partial(self._write, document, then, path),
        }
        self.ask(tr("Overwrite"), question, answers)

    def _write_as(self, document: Document, then: Then | None, name: str) -> None:
        """The dialog takes the “.2” of “week 3.2” for an extension, so it has not asked about this file."""
        path = Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX)
        if path != Path(name) and stamp_of(path) != MISSING:
            self._ask_to_replace(tr("“{name}” exists. Write over it?", name=path.name), document, then, path)
        else:
            self._write(document, then, path)

    def _write(self, document: Document, then: Then | None, path: Path) -> None:
        if self.is_writing(document):
            self._waiting[document].append(partial(self._write, document, then, path))
            return
        saved, generation = document.snapshot(), document.generation
        # It may have been edited during the write.
        self._waiting[document] = [partial(self.before_losing, document, then)] if then else []

        def done(origin: Origin) -> None:
            self.remember(path)
            covered = self._workspace.scratch_over(document)
            self.noticed.emit(Notice(_without_the_scratch(path) if covered else ""))
            waiting = self._waiting.pop(document)
            if document.generation == generation:
                document.mark_saved(saved, origin)
            for action in waiting:
                action()

        def failed(error: Exception) -> None:
            kept = msg("“{name}” was not saved. Your work is still open.", name=path.name)
            self.noticed.emit(fault_of(error, kept))

        self.lanes[document].run(partial(write_document, saved, path), done, failed)


def _without_the_scratch(path: Path) -> Words:
    return msg("Your own work is saved in “{name}”. The scratch copy on show is not.", name=path.name)
