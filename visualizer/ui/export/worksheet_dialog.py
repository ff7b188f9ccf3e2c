"""File > Worksheets: choices, a preview of each sheet and its key, and the writing of both files."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileInfo, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QImage
from PySide6.QtWidgets import QCheckBox, QDialog, QFileDialog, QMessageBox, QProgressBar, QWidget

from visualizer.base.messages import Words, msg
from visualizer.export.preview import Preview
from visualizer.export.worksheet import ClassSet, key_path
from visualizer.export.worksheet_page import key_page, sheet_page
from visualizer.export.worksheet_pdf import picture_of, save
from visualizer.solver.grid.solution import Solution
from visualizer.solver.subject import Problem
from visualizer.ui.export.preview import PreviewPane
from visualizer.ui.export.worksheet_form import WorksheetForm
from visualizer.ui.parts import widgets
from visualizer.ui.parts.dialogs import file_dialog
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane, stop_all
from visualizer.ui.parts.notices import fault_of
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import GAP, PADDING, button, column, label, row
from visualizer.ui.theme.appearance import tr, words

_SIZE, _POLL_MS = (860, 780), 100
_Button = QMessageBox.StandardButton


@guarded
class WorksheetDialog(QDialog):
    written = Signal(object)  # the Words that say what was written

    def __init__(self, parent: QWidget, problem: Problem) -> None:
        super().__init__(parent)
        preferences = getattr(parent, "preferences", None)
        assert isinstance(preferences, Preferences)
        self._preferences = preferences
        self._solving, self._drawing, self._writing = Lane(self), Lane(self), Lane(self)
        self._asked: ClassSet | None = None  # without the title and the paper, which change no grid
        self._solutions: list[Solution] = []
        self._place = 0
        self.form, self.preview, self.key = (
            WorksheetForm(problem),
            PreviewPane(),
            QCheckBox(tr("Show the key")),
        )
        self.status, self.bar = label(wrap=True), QProgressBar(textVisible=False)
        self.save_button = button(tr("Save…"), self._choose_file, "primary")
        self.cancel_button = button(tr("Cancel"), self.reject)
        self._lay_out()
        self.form.changed.connect(self._refresh)
        self.key.toggled.connect(self._draw)
        self.preview.slider.valueChanged.connect(self._turn_to)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._show_progress)
        self._poll.start()
        self._refresh()

    @property
    def busy(self) -> bool:
        return self._solving.busy or self._drawing.busy or self._writing.busy

    def reject(self) -> None:
        """While the files are being written, Cancel stops only that."""
        if not self._writing.busy:
            super().reject()
            return
        self._writing.cancel()
        self._tell(msg("Cancelled."))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.done(QDialog.DialogCode.Rejected)

    def done(self, result: int) -> None:
        self._poll.stop()
        stop_all(self)
        super().done(result)

    def _lay_out(self) -> None:
        self.setWindowTitle(tr("Worksheets"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.bar.setAccessibleName(tr("Progress"))
        self.bar.setMaximumWidth(200)
        self.bar.hide()
        self.preview.slider.setAccessibleName(tr("Sheet to preview"))
        self.save_button.setDefault(True)
        choices = row(column(self.form, self.key), self.preview, spacing=PADDING)
        choices.setStretch(1, 1)
        ending = row(self.status, self.bar, self.cancel_button, self.save_button, spacing=GAP)
        ending.setStretch(0, 1)
        whole = column(choices, ending, spacing=GAP)
        whole.setContentsMargins(*[PADDING] * 4)
        whole.setStretch(0, 1)
        self.setLayout(whole)
        widgets.resize_within_the_screen(self, *_SIZE)
        self.form.problems.setFocus()

    def _refresh(self) -> None:
        asked = replace(self.form.wanted, title="", paper="a4")
        if asked != self._asked:
            self._asked, self._solutions = asked, []
            self._drawing.cancel()
            self.preview.show_message(msg("Finding grids…"))
            self._solving.run(asked.solved, self._take, self._refuse)
        self._tell("")
        self._draw()

    def _take(self, solutions: list[Solution]) -> None:
        self._solutions, self._place = solutions, min(self._place, len(solutions) - 1)
        self._tell("")
        self._draw()

    def _refuse(self, error: Exception) -> None:
        self.preview.show_message(fault_of(error).words, fault=True)

    def _turn_to(self, place: int) -> None:
        self._place = place
        self._draw()

    def _draw(self) -> None:
        if self._solutions:
            wanted, place, page_of = (
                self.form.wanted,
                self._place,
                key_page if self.key.isChecked() else sheet_page,
            )
            # As large as the screen, so that it stays sharp at any size of the dialog.
            solution, room = self._solutions[place], self.screen().size() * self.devicePixelRatioF()
            self._drawing.run(
                lambda _: picture_of(wanted, page_of(wanted, solution, place + 1), room), self._show
            )

    def _show(self, picture: QImage) -> None:
        count = len(self._solutions)
        summary = msg("Sheet {number} of {count}", number=self._place + 1, count=count)
        self.preview.show_preview(Preview(picture, range(count), summary), self._place)

    def _choose_file(self) -> None:
        folder = self._preferences.export_folder
        chooser = file_dialog(
            self, tr("Worksheets"), ["PDF (*.pdf)"], folder if QFileInfo(folder).isDir() else ""
        )
        chooser.setDefaultSuffix("pdf")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)  # One question covers both files.
        chooser.selectFile(f"{self.form.wanted.problem.name}-worksheets.pdf")
        chooser.fileSelected.connect(self._confirm, Qt.ConnectionType.QueuedConnection)
        chooser.open()

    def _confirm(self, name: str) -> None:
        path = Path(name if name.lower().endswith(".pdf") else f"{name}.pdf")
        taken = [one.name for one in (path, key_path(path)) if os.path.lexists(one)]
        if not taken:
            self._write(path)
            return
        question = words(msg("Replace what is already in this folder?\n\n{names}", names="\n".join(taken)))
        box = QMessageBox(
            QMessageBox.Icon.Warning, tr("Worksheets"), question, _Button.Yes | _Button.No, self
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setDefaultButton(_Button.No)
        box.button(_Button.Yes).clicked.connect(lambda: self._write(path))
        box.open()

    def _write(self, path: Path) -> None:
        self._preferences.export_folder = str(path.parent)
        news = msg("Wrote “{name}” and its key, “{key}”.", name=path.name, key=key_path(path).name)
        work = partial(save, self.form.wanted, self._solutions, path)
        self._writing.run(work, lambda _: self._finish(news), self._fail)
        self.cancel_button.setFocus()
        self._tell(msg("Writing “{name}”…", name=path.name))

    def _finish(self, news: Words) -> None:
        self.accept()
        self.written.emit(news)

    def _fail(self, error: Exception) -> None:
        self._tell(fault_of(error, msg("Nothing was written.")).words, "error")

    def _tell(self, news: Words, kind: str = "") -> None:
        """The controls follow what is under way."""
        self.status.setText(words(news))
        widgets.set_kind(self.status, kind)
        self.form.setEnabled(not self._writing.busy)
        self.save_button.setEnabled(bool(self._solutions) and not self._writing.busy)

    def _show_progress(self) -> None:
        working = [lane for lane in (self._writing, self._solving) if lane.busy]
        self.bar.setVisible(bool(working))
        if working:
            self.bar.setValue(round(100 * working[0].fraction))
