"""File > Worksheets: choices, a preview of each sheet and its key, and the writing of both files."""

import os
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QCheckBox, QFileDialog, QMessageBox, QWidget

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.export.preview import Preview
from visualizer.export.worksheet import ClassSet, key_path
from visualizer.export.worksheet_page import key_page, sheet_page
from visualizer.export.worksheet_pdf import picture_of, save
from visualizer.solver.grid.solution import Solution
from visualizer.solver.subject import Case
from visualizer.ui.export.worksheet_form import WorksheetForm
from visualizer.ui.export.writing_dialog import WritingDialog
from visualizer.ui.parts.widgets import column, resize_within_the_screen
from visualizer.ui.theme.appearance import tr, words

_SIZE = 860, 780
_Button = QMessageBox.StandardButton


class WorksheetDialog(WritingDialog):
    form: WorksheetForm
    _cancelled = msg("Cancelled.")

    def __init__(self, parent: QWidget, case: Case, method: str, title: str) -> None:
        super().__init__(parent, tr("Worksheets"), tr("Save…"))
        self._asked: ClassSet | None = None  # without the title and the paper, which change no grid
        self._solutions: list[Solution] = []
        self._place = 0
        self.form, self.key = WorksheetForm(case, method, title), QCheckBox(tr("Show the key"))
        self.preview.slider.setAccessibleName(tr("Sheet to preview"))
        self._fill(column(self.form, self.key))
        resize_within_the_screen(self, *_SIZE)
        (self.form.this_grid if self.form.this_grid.isChecked() else self.form.random_grids).setFocus()
        self.form.changed.connect(self._refresh)
        self.key.toggled.connect(self._draw)
        self.preview.slider.valueChanged.connect(self._turn_to)
        self._refresh()

    def _refresh(self) -> None:
        asked = replace(self.form.wanted, title="", paper="a4")
        if asked != self._asked:
            self._asked, self._solutions = asked, []
            self._await_solving(msg("Finding grids…"))
            self._solving.run(asked.solved, self._take, self._refuse)
        self._say("")
        self._draw()

    def _take(self, solutions: list[Solution]) -> None:
        self._solutions, self._place = solutions, min(self._place, len(solutions) - 1)
        self._allow(True)
        self._draw()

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
            self._previewing.run(
                lambda _: picture_of(wanted, page_of(wanted, solution, place + 1), room), self._show
            )

    def _show(self, picture: QImage) -> None:
        count = len(self._solutions)
        summary = msg("Sheet {number} of {count}", number=self._place + 1, count=count)
        self.preview.show_preview(Preview(picture, range(count), summary), self._place)

    def _choose_file(self) -> None:
        chooser = self._file_chooser("PDF", ".pdf", f"{self.form.wanted.problem.name}-worksheets.pdf")
        chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)  # One question covers both files.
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
        wanted, solutions = self.form.wanted, self._solutions

        def work(progress: Progress) -> Words:
            save(wanted, solutions, path, progress)
            return msg("Wrote “{name}” and its key, “{key}”.", name=path.name, key=key_path(path).name)

        self._begin_writing(path, work)
