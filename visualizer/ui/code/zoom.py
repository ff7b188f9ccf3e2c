"""The size of the text in some boxes. It is apart from the tables' zoom, and kept between runs."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QWheelEvent

from visualizer.ui.code.text_box import TextBox
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.wheel import Notches
from visualizer.ui.theme.style_sheet import SIZES

_LEAST, _MOST = -3, 20
_ROOMY = 1700  # a window wide enough for larger code


@guarded
class TextZoom(QObject):
    def __init__(self, boxes: Sequence[TextBox], preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._boxes, self._preferences, self._notches = boxes, preferences, Notches()
        for box in boxes:
            box.viewport().installEventFilter(self)

    def handlers(self) -> dict[str, Callable[[], object]]:
        return {
            "zoom_in": partial(self._change, 1),
            "zoom_out": partial(self._change, -1),
            "fit": partial(self._change, -self._zoom),
        }

    def apply(self, window_width: int) -> None:
        size = SIZES["title" if window_width >= _ROOMY else "small"] + self._zoom
        sheet = f"QPlainTextEdit {{ font-size: {size}px; }}"
        for box in self._boxes:
            if box.styleSheet() != sheet:
                box.setStyleSheet(sheet)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent) and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._change(self._notches.add(event.angleDelta().y()))
            return True
        return False

    @property
    def _zoom(self) -> int:
        return min(max(self._preferences.code_zoom, _LEAST), _MOST)

    def _change(self, pixels: int) -> None:
        self._preferences.code_zoom = min(max(self._zoom + pixels, _LEAST), _MOST)
