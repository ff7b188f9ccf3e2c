"""File > Export Lecture: a format and a look, a preview of each document, and the writing of the file."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from visualizer.base.messages import LANGUAGES, Words, msg
from visualizer.base.progress import Progress
from visualizer.export.catalogue import FORMATS, LECTURE_FORMATS
from visualizer.export.job import Job
from visualizer.export.lecture import USUAL_PAGE, save_lecture
from visualizer.export.preview import Preview, preview_of
from visualizer.export.request import Options, Request
from visualizer.render.fonts import language_name
from visualizer.ui.export.writing_dialog import WritingDialog
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.notices import fault_of
from visualizer.ui.parts.widgets import (
    GAP,
    Chooser,
    captioned,
    column,
    holding,
    label,
    resize_within_the_screen,
)
from visualizer.ui.theme.appearance import look, tr, words

_SIZE, _FORM_WIDTH = (900, 520), 230


@guarded
class LectureExportDialog(WritingDialog):
    _cancelled = msg("The export was cancelled.")

    def __init__(self, parent: QWidget, name: str, requests: Sequence[Request], left_out: Words) -> None:
        super().__init__(parent, tr("Export Lecture"), tr("Export…"))
        self._name, self._requests, self._left_out, self._place = name, requests, left_out, 0
        self.formats = Chooser(tr("Format"), [(one, one.title) for one in LECTURE_FORMATS.values()])
        self.themes = Chooser(tr("Theme"), [("light", msg("Light")), ("dark", msg("Dark"))])
        self.languages = Chooser(tr("Language"), [(code, language_name(code)) for code in LANGUAGES])
        self.languages.choose(look().language)
        choosers = self.formats, self.themes, self.languages
        note = label(words(left_out), "error", wrap=True)
        self.form = holding(column(*map(captioned, choosers), note, None, spacing=GAP))
        self.form.setFixedWidth(_FORM_WIDTH)
        self.preview.slider.setAccessibleName(tr("Document to preview"))
        self._fill(self.form)
        resize_within_the_screen(self, *_SIZE)
        self.formats.setFocus()
        for chooser in (self.themes, self.languages):
            chooser.activated.connect(self._draw)
        self.preview.slider.valueChanged.connect(self._turn_to)
        self._allow(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._draw()

    @property
    def _options(self) -> Options:
        return Options(theme=self.themes.value, language=self.languages.value, page=USUAL_PAGE)

    def _turn_to(self, place: int) -> None:
        self._place = place
        self._draw()

    def _draw(self) -> None:
        """Each document is previewed by its finished picture."""
        place, count, room = self._place, len(self._requests), self.preview.room
        job = Job(self._requests[place], FORMATS[".png"], self._options)
        summary = msg("Document {number} of {count}", number=place + 1, count=count)

        def work(progress: Progress) -> Preview:
            return Preview(preview_of(replace(job, progress=progress), 0, room).sample, range(count), summary)

        def refuse(error: Exception) -> None:
            self._say(fault_of(error).words, fault=True)

        self._previewing.run(work, lambda preview: self.preview.show_preview(preview, place), refuse)

    def _choose_file(self) -> None:
        format_ = self.formats.value
        chooser = self._file_chooser(words(format_.title), format_.extension, self._name + format_.extension)
        chooser.fileSelected.connect(self._write)
        chooser.open()

    def _write(self, name: str) -> None:
        path, options = self._with_extension(name, self.formats.value.extension), self._options
        if path is None:
            return

        def work(progress: Progress) -> Words:
            notes = save_lecture(self._requests, path, options, progress, self._name)
            return (msg("Exported “{name}”.", name=path.name), self._left_out, *notes)

        self._begin_writing(path, work)
