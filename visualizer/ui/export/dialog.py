"""The one Export dialog: choices, a live preview, and the writing of the file."""

import re
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QWidget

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
from visualizer.ui.export.writing_dialog import WritingDialog
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import (
    button,
    resize_within_the_screen,
)
from visualizer.ui.theme.appearance import tr, words

_SIZE, _FORM_WIDTH = (1000, 620), 250


@guarded
class ExportDialog(WritingDialog):
    form: ExportForm
    _cancelled = msg("The export was cancelled.")

    def __init__(self, parent: QWidget, request: Request) -> None:
        super().__init__(parent, tr("Export"), tr("Export…"))
        self._input = request.case.problem.name, request.title
        self._asked: Request | None = None  # without its title, which needs no solving
        self._content: Content | None = None
        self._previewed_step = request.playing.step or sys.maxsize
        self.form = ExportForm(request, self._preferences.export_format)
        self.form.setFixedWidth(round(_FORM_WIDTH * max(1, self.fontMetrics().height() / 16)))
        self.embed_button = button(tr("Copy Embed Code"), self._copy_embed_code)
        self._fill(self.form, self.embed_button)
        resize_within_the_screen(self, *_SIZE)
        self.form.formats.setFocus()
        self.form.changed.connect(self._refresh)
        self.preview.slider.valueChanged.connect(self._preview_frame)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.form.format.painted:
            self._draw_preview()

    def _job(self) -> Job:
        return Job(self.form.request, self.form.format, self.form.options, known=self._content)

    def _refresh(self) -> None:
        self._say("")
        self.embed_button.setVisible(self.form.format.extension == ".html")
        request = replace(self.form.request, title="")
        if request != self._asked:
            self._asked, self._content = request, None
            self._await_solving(msg("Solving…"))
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
        format_ = self.form.format
        chooser = self._file_chooser(words(format_.title), format_.extension, self._offered_name())
        chooser.fileSelected.connect(self._write)
        chooser.open()

    def _remember(self, path: Path) -> None:
        """A name is kept only if the user made it up: the usual one follows the title and the step."""
        preferences, name = self._preferences, "" if path.stem == self._usual_name() else path.stem
        preferences.export_format = self.form.format.extension
        preferences.export_names = {**preferences.export_names, self._input: name}

    def _write(self, name: str) -> None:
        job = self._job()
        if (path := self._with_extension(name, job.format.extension)) is None:
            return
        self._remember(path)

        def work(progress: Progress) -> Words:
            job.progress = progress
            save(job, path)
            return (msg("Exported “{name}”.", name=path.name), *job.notes)

        self._begin_writing(path, work)
