"""The one Export dialog: choices, a live preview, and the writing of the file."""

import os
import re
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileInfo, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QProgressBar, QWidget

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.export.content import Content, Run
from visualizer.export.job import Job
from visualizer.export.preview import Preview, preview_of
from visualizer.export.request import Request
from visualizer.export.saving import save
from visualizer.export.subjects import solved
from visualizer.export.writers.html import embed_snippet
from visualizer.ui.export.form import ExportForm
from visualizer.ui.export.preview import PreviewPane
from visualizer.ui.parts.dialogs import file_dialog
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane, stop_all
from visualizer.ui.parts.notices import fault_of
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import (
    GAP,
    PADDING,
    button,
    column,
    label,
    resize_within_the_screen,
    row,
    set_kind,
)
from visualizer.ui.theme.appearance import tr, words

_SIZE, _FORM_WIDTH = (1000, 620), 250
_POLL_MS = 100


@guarded
class ExportDialog(QDialog):
    exported = Signal(object)  # the Words that say what was written

    def __init__(self, parent: QWidget, request: Request) -> None:
        """The parent's `preferences` keep the choices."""
        super().__init__(parent)
        preferences = getattr(parent, "preferences", None)
        assert isinstance(preferences, Preferences)
        self._preferences, self._input = preferences, (request.case.problem.name, request.title)
        self.setWindowTitle(tr("Export"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._solving, self._previewing, self._writing = Lane(self), Lane(self), Lane(self)
        self._asked: Request | None = None  # without its title, which needs no solving
        self._content: Content | None = None
        self._possible = False  # whether the choices make a file
        self._previewed_step = request.playing.step or sys.maxsize
        self.form, self.preview = ExportForm(request, preferences.export_format), PreviewPane()
        self.status, self.bar = label(wrap=True), QProgressBar(textVisible=False)
        self.bar.setAccessibleName(tr("Progress"))
        self.cancel_button = button(tr("Cancel"), self.reject)
        self.export_button = button(tr("Export…"), self._choose_file, "primary")
        self.export_button.setDefault(True)
        self.embed_button = button(tr("Copy Embed Code"), self._copy_embed_code)
        self._lay_out()
        self.form.changed.connect(self._refresh)
        self.preview.slider.valueChanged.connect(self._preview_frame)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._show_progress)
        self._poll.start()
        self._refresh()

    @property
    def busy(self) -> bool:
        return any(lane.busy for lane in self.findChildren(Lane))

    def reject(self) -> None:
        """Cancel stops an export that is under way. Otherwise it closes the dialog."""
        if self._writing.busy:
            self._writing.cancel()
            self._end_writing(msg("The export was cancelled."))
        else:
            super().reject()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._writing.cancel()
        super().closeEvent(event)

    def done(self, result: int) -> None:
        self._poll.stop()
        stop_all(self)
        super().done(result)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.form.format.painted:
            self._draw_preview()

    def _lay_out(self) -> None:
        self.form.setFixedWidth(round(_FORM_WIDTH * max(1, self.fontMetrics().height() / 16)))
        self.bar.setFixedWidth(200)
        self.bar.hide()
        upper = row(self.form, self.preview, spacing=PADDING)
        lower = row(
            self.status, self.bar, self.embed_button, self.cancel_button, self.export_button, spacing=GAP
        )
        lower.setStretch(0, 1)
        layout = column(upper, lower, spacing=GAP)
        layout.setStretch(0, 1)
        layout.setContentsMargins(PADDING, PADDING, PADDING, PADDING)
        self.setLayout(layout)
        resize_within_the_screen(self, *_SIZE)
        self.form.formats.setFocus()

    def _job(self) -> Job:
        return Job(self.form.request, self.form.format, self.form.options, known=self._content)

    def _refresh(self) -> None:
        self._say("")
        self.embed_button.setVisible(self.form.format.extension == ".html")
        request = replace(self.form.request, title="")
        if request != self._asked:
            self._asked, self._content = request, None
            self._previewing.cancel()
            self.preview.show_message(msg("Solving…"))
            self._allow(False)
            self._solving.run(partial(solved, request), self._take_content, self._refuse)
        self._draw_preview()

    def _take_content(self, content: Content) -> None:
        self._content = content
        if isinstance(content, Run):
            self.form.set_steps(content.steps)
        self._draw_preview()

    def _preview_frame(self, place: int) -> None:
        self._previewed_step = self.preview.step_at(place)
        self._draw_preview()

    def _draw_preview(self) -> None:
        if self._content is None:
            return
        job, step, room = self._job(), self._previewed_step, self.preview.room

        def work(progress: Progress) -> Preview:
            return preview_of(replace(job, progress=progress), step, room)

        self._previewing.run(work, self._take_preview, self._refuse)

    def _take_preview(self, preview: Preview) -> None:
        self.preview.show_preview(preview, self._previewed_step)
        self._allow(True)

    def _refuse(self, error: Exception) -> None:
        self.preview.show_message(fault_of(error).words, fault=True)
        self._allow(False)

    def _allow(self, possible: bool) -> None:
        self._possible = possible
        self.export_button.setEnabled(possible and not self._writing.busy)

    def _usual_name(self) -> str:
        request, step = self.form.request, self.form.options.step
        stem = re.sub(r"\W+", "-", request.title).strip("-")[:60] or request.case.problem.name
        return stem + ("" if step is None else f"-{step}")

    def _offered_name(self) -> str:
        name = self._preferences.export_names.get(self._input) or self._usual_name()
        return name + self.form.format.extension

    def _copy_embed_code(self) -> None:
        name = self._offered_name()
        QGuiApplication.clipboard().setText(embed_snippet(name, self.form.request.title or Path(name).stem))
        self._say(msg("Copied. Paste it into your page, and put “{name}” in the same folder.", name=name))

    def _choose_file(self) -> None:
        format_, folder = self.form.format, self._preferences.export_folder
        filters = [f"{words(format_.title)} (*{format_.extension})"]
        chooser = file_dialog(self, tr("Export"), filters, folder if QFileInfo(folder).isDir() else "")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix(format_.extension)
        chooser.selectFile(self._offered_name())
        chooser.fileSelected.connect(self._write)
        chooser.open()

    def _remember(self, path: Path) -> None:
        """A name is kept only if the user made it up: the usual one follows the title and the step."""
        preferences, name = self._preferences, "" if path.stem == self._usual_name() else path.stem
        preferences.export_format, preferences.export_folder = self.form.format.extension, str(path.parent)
        preferences.export_names = {**preferences.export_names, self._input: name}

    def _write(self, name: str) -> None:
        job, path = self._job(), Path(name)
        if path.suffix.lower() != job.format.extension:
            path = path.with_name(path.name + job.format.extension)
            if os.path.lexists(path):  # The file dialog has not asked about this one.
                self._say(
                    msg("“{name}” exists. To replace it, choose it by its whole name.", name=path.name),
                    fault=True,
                )
                return
        self._remember(path)

        def work(progress: Progress) -> Words:
            job.progress = progress
            save(job, path)
            return (msg("Exported “{name}”.", name=path.name), *job.notes)

        self._writing.run(work, self._finish, self._fail)
        self._say(msg("Writing “{name}”…", name=path.name))
        self.cancel_button.setFocus()
        self.form.setEnabled(False)
        self.export_button.setEnabled(False)

    def _finish(self, news: Words) -> None:
        self.accept()
        self.exported.emit(news)

    def _fail(self, error: Exception) -> None:
        self._end_writing(fault_of(error, msg("Nothing was written.")).words, fault=True)

    def _end_writing(self, news: Words, *, fault: bool = False) -> None:
        self._say(news, fault=fault)
        self.form.setEnabled(True)
        self._allow(self._possible)
        self.export_button.setFocus()

    def _say(self, news: Words, *, fault: bool = False) -> None:
        set_kind(self.status, "error" if fault else "")
        self.status.setText(words(news))

    def _show_progress(self) -> None:
        lane = self._writing if self._writing.busy else self._solving
        self.bar.setVisible(lane.busy)
        self.bar.setValue(round(100 * lane.fraction))
