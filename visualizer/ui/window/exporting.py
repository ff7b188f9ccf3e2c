"""Export and Copy Picture. The exporters are imported on first use, so that the window starts sooner."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.ui.lecture.programs import Programs
from visualizer.ui.parts.jobs import Lane, right_of_way
from visualizer.ui.parts.notices import Notice, fault_of
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Page
from visualizer.ui.theme.appearance import look

if TYPE_CHECKING:
    from visualizer.formats.lecture import Lecture


def _load_exporters(progress: Progress) -> None:
    """Imports what the Export dialog needs, which is too slow for the UI thread."""
    import visualizer.export.lecture
    import visualizer.export.preview
    import visualizer.export.program.heading
    import visualizer.export.writers.html  # noqa: F401


def _load_worksheets(progress: Progress) -> None:
    import visualizer.export.worksheet_pdf  # noqa: F401


class Exporting(QObject):
    noticed = Signal(object)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.lane = Lane(self)

    def export(self, page: Page) -> None:
        if self._excused(page):
            return
        page.player.pause()
        request = page.request()

        @right_of_way()  # The dialog starts to solve before it is on show.
        def open_dialog(loaded: None) -> None:
            from visualizer.ui.export.dialog import ExportDialog

            dialog = ExportDialog(self._window, request)
            dialog.written.connect(self._tell)
            dialog.open()

        self.lane.run(_load_exporters, open_dialog)

    def worksheets(self, document: Document) -> None:
        on_show = document.case, document.playing.method, document.title

        def open_dialog(loaded: None) -> None:
            from visualizer.ui.export.worksheet_dialog import WorksheetDialog

            dialog = WorksheetDialog(self._window, *on_show)
            dialog.written.connect(self._tell)
            dialog.open()

        self.lane.run(_load_worksheets, open_dialog)

    def export_lecture(self, lecture: "Lecture", programs: Programs, *, hide_answer: bool) -> None:
        def open_dialog(loaded: None) -> None:
            from visualizer.export.lecture import request_of
            from visualizer.ui.lecture.export_dialog import LectureExportDialog

            requests, left_out = [], [one.message for one in lecture.skipped]
            for one in lecture.documents:
                recording = programs.recording_of(one.saved.case)
                if one.holds_a_program and recording is None:
                    left_out.append(
                        msg("“{name}” is left out, as its program has not run.", name=one.path.name)
                    )
                else:
                    request = request_of(one, recording)
                    requests.append(
                        replace(request, playing=replace(request.playing, hide_answer=hide_answer))
                    )
            if not requests:
                self.noticed.emit(Notice(tuple(left_out), fault=True))
                return
            dialog = LectureExportDialog(self._window, lecture.name, requests, tuple(left_out))
            dialog.written.connect(self._tell)
            dialog.open()

        self.lane.run(_load_exporters, open_dialog)

    def copy_picture(self, page: Page) -> None:
        if self._excused(page):
            return
        request, now = page.request(), look()

        def paint(progress: Progress) -> QImage:
            from visualizer.export.writers.png import picture_of

            return picture_of(request, now, progress)

        self.lane.run(paint, self._copy, self._refuse)

    def _excused(self, page: Page) -> bool:
        if excuse := page.why_no_export():
            self._tell(excuse)
        return bool(excuse)

    def _copy(self, picture: QImage) -> None:
        QGuiApplication.clipboard().setImage(picture)
        self._tell(msg("The picture is on the clipboard."))

    def _tell(self, news: Words) -> None:
        self.noticed.emit(Notice(news))

    def _refuse(self, error: Exception) -> None:
        self.noticed.emit(fault_of(error))
