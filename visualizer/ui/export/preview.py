"""The Export dialog's preview: a picture with a slider for its frames, or the start of a text."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from visualizer.base.messages import Words
from visualizer.export.preview import Preview
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import GAP, Card, Slider, column, label, set_kind, show_words
from visualizer.ui.theme.appearance import look, tr, words


@guarded
class PictureView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName(tr("Preview"))

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        size = QSizeF(self.image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        page = QRectF(room.topLeft(), size)
        page.moveCenter(room.center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(page.toRect().adjusted(-1, -1, 1, 1), QColor(look().theme.border))
            painter.drawImage(page.toRect(), self.image)


class PreviewPane(Card):
    def __init__(self) -> None:
        super().__init__()
        self.picture, self.text, self.message = PictureView(), QPlainTextEdit(), label(wrap=True)
        self.text.setReadOnly(True)
        self.text.setTabChangesFocus(True)
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setAccessibleName(tr("Preview"))
        set_kind(self.text, "code")
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.slider, self.summary = Slider(tr("Frame to preview")), label(kind="muted", wrap=True)
        self._stack = QStackedWidget()
        for view in (self.message, self.picture, self.text):
            self._stack.addWidget(view)
        self._frames: Sequence[int] = ()
        layout = column(self._stack, self.slider, self.summary, spacing=GAP // 2)
        layout.setStretch(0, 1)
        self.fill(layout)

    @property
    def room(self) -> QSize:
        """For a picture, in the screen's own pixels."""
        return (self._stack.size() - QSize(2, 2)).expandedTo(QSize(200, 200)) * self.devicePixelRatioF()

    def step_at(self, place: int) -> int:
        return self._frames[place]

    def show_preview(self, preview: Preview, step: int) -> None:
        if isinstance(preview.sample, str):
            # Markdown's and CSV's rows should stay whole, but one long line is better wrapped.
            modes, rows = QPlainTextEdit.LineWrapMode, "\n" in preview.sample.strip()
            self.text.setLineWrapMode(modes.NoWrap if rows else modes.WidgetWidth)
            self.text.setPlainText(preview.sample)
        else:
            self.picture.image = preview.sample
            self.picture.update()
        self._stack.setCurrentWidget(self.text if isinstance(preview.sample, str) else self.picture)
        self._frames = frames = preview.frames
        self.slider.setVisible(len(frames) > 1)
        if frames:
            nearest = min(range(len(frames)), key=lambda place: abs(frames[place] - step))
            self.slider.show_value(nearest, 0, len(frames) - 1)
        show_words(self.summary, preview.summary)

    def show_message(self, message: Words, *, fault: bool = False) -> None:
        set_kind(self.message, "error" if fault else "muted")
        self.message.setText(words(message))
        self._stack.setCurrentWidget(self.message)
        self.slider.hide()
        self.summary.hide()
