"""What the Export and Worksheets dialogs share: choices beside a preview, and a file written meanwhile."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QFileInfo, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QLayout, QProgressBar, QWidget

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.ui.export.preview import PreviewPane
from visualizer.ui.parts.dialogs import file_dialog
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane, stop_all
from visualizer.ui.parts.notices import fault_of
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import GAP, PADDING, button, column, label, row, set_kind
from visualizer.ui.theme.appearance import tr, words

_POLL_MS = 100


@guarded
class WritingDialog(QDialog):
    written = Signal(object)  # the Words that say what was written
    form: QWidget
    _cancelled: Words  # what it says when the writing is cancelled

    def __init__(self, parent: QWidget, title: str, action: str) -> None:
        """The parent's `preferences` keep the choices. `action` is the caption of the main button."""
        super().__init__(parent)
        preferences = getattr(parent, "preferences", None)
        assert isinstance(preferences, Preferences)
        self._preferences = preferences
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._solving, self._previewing, self._writing = Lane(self), Lane(self), Lane(self)
        self._possible = False  # whether the choices make a file
        self.preview, self.status, self.bar = PreviewPane(), label(wrap=True), QProgressBar(textVisible=False)
        self.bar.setAccessibleName(tr("Progress"))
        self.bar.setFixedWidth(200)
        self.bar.hide()
        self.cancel_button = button(tr("Cancel"), self.reject)
        self.write_button = button(action, self._choose_file, "primary")
        self.write_button.setDefault(True)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._show_progress)
        self._poll.start()

    @property
    def busy(self) -> bool:
        return any(lane.busy for lane in self.findChildren(Lane))

    def reject(self) -> None:
        """Cancel stops the writing that is under way. Otherwise it closes the dialog."""
        if self._writing.busy:
            self._writing.cancel()
            self._end_writing(self._cancelled)
        else:
            super().reject()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._writing.cancel()
        super().closeEvent(event)

    def done(self, result: int) -> None:
        self._poll.stop()
        stop_all(self)
        super().done(result)

    def _fill(self, choices: QWidget | QLayout, *buttons: QWidget) -> None:
        upper = row(choices, self.preview, spacing=PADDING)
        upper.setStretch(1, 1)
        lower = row(self.status, self.bar, *buttons, self.cancel_button, self.write_button, spacing=GAP)
        lower.setStretch(0, 1)
        layout = column(upper, lower, spacing=GAP)
        layout.setStretch(0, 1)
        layout.setContentsMargins(PADDING, PADDING, PADDING, PADDING)
        self.setLayout(layout)

    def _await_solving(self, message: Words) -> None:
        self._previewing.cancel()
        self.preview.show_message(message)
        self._allow(False)

    def _refuse(self, error: Exception) -> None:
        self.preview.show_message(fault_of(error).words, fault=True)
        self._allow(False)

    def _allow(self, possible: bool) -> None:
        self._possible = possible
        self.write_button.setEnabled(possible and not self._writing.busy)

    def _choose_file(self) -> None:
        raise NotImplementedError

    def _file_chooser(self, kind: str, extension: str, name: str) -> QFileDialog:
        folder = self._preferences.export_folder or self._preferences.recent_folder
        filters = [f"{kind} (*{extension})"]
        chooser = file_dialog(self, self.windowTitle(), filters, folder if QFileInfo(folder).isDir() else "")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix(extension)
        chooser.selectFile(name)
        return chooser

    def _with_extension(self, name: str, extension: str) -> Path | None:
        """None if adding it names a file that exists, which the file dialog has not asked about."""
        path = Path(name if Path(name).suffix.lower() == extension else name + extension)
        if path != Path(name) and os.path.lexists(path):
            taken = msg("“{name}” exists. To replace it, choose it by its whole name.", name=path.name)
            self._say(taken, fault=True)
            return None
        return path

    def _begin_writing(self, path: Path, work: Callable[[Progress], Words]) -> None:
        """`work` writes the file, and returns the news of it."""
        self._preferences.export_folder = str(path.parent)
        self._writing.run(work, self._finish, self._fail)
        self._say(msg("Writing “{name}”…", name=path.name))
        self.cancel_button.setFocus()
        self.form.setEnabled(False)
        self.write_button.setEnabled(False)

    def _finish(self, news: Words) -> None:
        self.accept()
        self.written.emit(news)

    def _fail(self, error: Exception) -> None:
        self._end_writing(fault_of(error, msg("Nothing was written.")).words, fault=True)

    def _end_writing(self, news: Words, *, fault: bool = False) -> None:
        self._say(news, fault=fault)
        self.form.setEnabled(True)
        self._allow(self._possible)
        self.write_button.setFocus()

    def _say(self, news: Words, *, fault: bool = False) -> None:
        set_kind(self.status, "error" if fault else "")
        self.status.setText(words(news))

    def _show_progress(self) -> None:
        lane = self._writing if self._writing.busy else self._solving
        self.bar.setVisible(lane.busy)
        self.bar.setValue(round(100 * lane.fraction))
