"""Small widgets and layout helpers. A `kind` picks a rule in resources/window.qss."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import (
    QGuiApplication,
    QIcon,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from visualizer.base.messages import Words
from visualizer.base.resources import resource
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.wheel import Notches
from visualizer.ui.parts.wrapping_label import WrappingLabel
from visualizer.ui.theme.appearance import look, words

LayoutT = TypeVar("LayoutT", bound=QBoxLayout)
Part = QWidget | QLayout | None  # None is a stretch
GAP, PADDING = 10, 14
_FRAME = QSize(16, 48)  # A window's title bar and borders cannot be measured until it is on show.


def set_kind(widget: QWidget, kind: str) -> None:
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def label(text: str = "", kind: str = "", *, wrap: bool = False) -> QLabel:
    """Always plain text, so that what a user typed is never taken for markup."""
    made = WrappingLabel() if wrap else QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("kind", kind)
    return made


def show_words(target: QLabel, what: Words) -> None:
    """An empty label takes no room."""
    target.setText(words(what))
    target.setVisible(bool(target.text()))


def alert(target: QLabel) -> None:
    """Have a screen reader say it now."""
    from PySide6.QtGui import QAccessible, QAccessibleEvent  # Late, so that the window starts sooner.

    QAccessible.updateAccessibility(QAccessibleEvent(target, QAccessible.Event.Alert))


def button(text: str, action: Callable[[], object] | None = None, kind: str = "") -> QPushButton:
    """A click leaves the focus where it was, so the grid keeps its keys and Space still plays."""
    made = QPushButton(text.replace("&", "&&"))
    made.setProperty("kind", kind)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(False)
    if action:
        made.clicked.connect(action)
    return made


def resize_within_the_screen(window: QWidget, width: int, height: int) -> None:
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() - _FRAME))


def copy_text(text: str) -> None:
    QGuiApplication.clipboard().setText(text)


def row(*parts: Part, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def _filled(layout: LayoutT, parts: Iterable[Part], spacing: int) -> LayoutT:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Card(QFrame):
    def __init__(self, layout: QLayout | None = None, kind: str = "card") -> None:
        super().__init__()
        self.setProperty("kind", kind)
        if layout:
            self.fill(layout)

    def fill(self, layout: QLayout, vertical: int = GAP) -> None:
        layout.setContentsMargins(PADDING, vertical, PADDING, vertical)
        self.setLayout(layout)


class Pane(QScrollArea):
    """A column that scrolls when a small window cannot hold it."""

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def fill(self, *parts: Part) -> None:
        layout = column(*parts, spacing=8)
        layout.setContentsMargins(0, 8, 2, 0)
        content = holding(layout)
        content.setProperty("kind", "pane")
        self.setWidget(content)


@guarded
class IconButton(QToolButton):
    def __init__(self, icon: str, name: str, action: Callable[[], object], kind: str = "") -> None:
        super().__init__()
        self.setProperty("kind", kind)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setIconSize(QSize(18, 18))
        self.clicked.connect(action)
        self.become(icon, name)

    def become(self, icon: str, name: str) -> None:
        self._icon = icon
        self.setAccessibleName(name)
        self.setToolTip(name)
        self._tint()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._tint()
        super().changeEvent(event)

    def _tint(self) -> None:
        theme = look().theme
        colour = theme.on_accent if self.property("kind") == "play" else theme.text
        self.setIcon(icon_in(self._icon, colour))


def icon_in(name: str, colour: str) -> QIcon:
    return QIcon(QPixmap.fromImage(_icon_picture(name, colour)))


@cache
def _icon_picture(name: str, colour: str) -> QImage:
    drawing = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    picture = QImage(72, 72, QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(drawing).render(painter)
    return picture


@guarded
class Chooser(QComboBox):
    """Picks one of some values. Connect to `activated`, which only the user causes."""

    def __init__(self, name: str, options: Iterable[tuple[Any, Words]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._values: list[Any] = []
        self._notches = Notches()
        self.offer(options)

    def offer(self, options: Iterable[tuple[Any, Words]]) -> None:
        self.clear()
        self._values = []
        for value, title in options:
            self._values.append(value)
            self.addItem(words(title))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]

    def choose(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value))

    def sizeHint(self) -> QSize:
        """Qt measures the letters' ink, but a full-width bracket takes more room than that."""
        metrics, titles = self.fontMetrics(), [self.itemText(index) for index in range(self.count())]
        blank = (metrics.horizontalAdvance(title) - metrics.boundingRect(title).width() for title in titles)
        return super().sizeHint() + QSize(max([0, *blank]), 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Qt would move on by one choice for each of a touchpad's many small events."""
        if self._notches.add(event.angleDelta().y()):
            super().wheelEvent(event)

    def showPopup(self) -> None:
        """The list is as wide as its items, however narrow the box has become."""
        self.view().setMinimumWidth(max(self.sizeHint().width(), self.view().sizeHintForColumn(0)))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A choice too long for the box ends in an ellipsis, where Qt would cut a letter in half."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


def captioned(control: QWidget) -> QWidget:
    """A control under its accessible name."""
    return holding(column(label(control.accessibleName(), "muted"), control, spacing=2))


@guarded
class Slider(QSlider):
    """A press anywhere on the groove takes the handle there and drags it."""

    def __init__(self, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setSliderPosition(self.value_at(event.position().x()))

    def value_at(self, x: float) -> int:
        handle = 18
        along = min(max((x - handle / 2) / (self.width() - handle), 0), 1)
        return self.minimum() + round(along * (self.maximum() - self.minimum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def show_value(self, value: int, lowest: int, highest: int) -> None:
        """Without a signal."""
        with QSignalBlocker(self):
            self.setRange(lowest, highest)
            self.setValue(value)
