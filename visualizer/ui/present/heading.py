"""What is being presented and how far it has got, over a thin line that shows the same."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from visualizer.export.program.heading import gallery_title
from visualizer.formats.lecture import unnumbered
from visualizer.scene.landmarks import Landmark
from visualizer.solver.subject import Case
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.widgets import GAP, column, label, row
from visualizer.ui.player.timeline import paint_landmark
from visualizer.ui.present.place import LecturePlace
from visualizer.ui.tab.page import Page
from visualizer.ui.theme.appearance import look, tr, words

_LINE, _STOP_SCALE = 3, 0.65
_ROOM = 10  # across the line, and at its ends, for a stop
_LONGEST_TITLE = 300  # More than any screen holds.


@guarded
class ProgressLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(_ROOM)
        self.done = 0.0
        self.stops: Sequence[float] = ()

    def show_progress(self, done: int, total: int, stops: Sequence[int] = ()) -> None:
        shares = done / max(1, total), [stop / total for stop in stops if 0 < stop <= total]
        if shares != (self.done, self.stops):
            self.done, self.stops = shares
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width = look().theme, self.width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, share in ((theme.border, 1.0), (theme.accent, self.done)):
                painter.setBrush(QColor(colour))
                line = QRectF(0, (_ROOM - _LINE) / 2, share * width, _LINE)
                painter.drawRoundedRect(line, _LINE / 2, _LINE / 2)
            for share in self.stops:
                place = QPointF(min(max(share * width, _ROOM / 2), width - _ROOM / 2), _ROOM / 2)
                paint_landmark(painter, Landmark.STOP, place, _STOP_SCALE)


@guarded
class Heading(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._whole_title = ""
        self._from_the_gallery: tuple[Case | None, str] = None, ""
        self.title, self.place, self.line = label(kind="heading"), label(kind="place"), ProgressLine()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._row = row(self.title, self.place, spacing=2 * GAP)
        self._row.setStretch(0, 1)
        self.setLayout(column(self._row, self.line, spacing=0))

    def follow(self, page: Page, place: LecturePlace | None, *, with_steps: bool) -> None:
        activity, player = page.activity, page.player
        title = self._title_of(page, place)
        parts = [page.bar.position.text()] if with_steps else []
        if activity and (passage := activity.passage()):
            title = words(activity.title)
            parts.append(tr("Page {number} of {count}", number=passage.number, count=passage.total))
            self.line.show_progress(passage.number, passage.total)
        elif with_steps:
            self.line.show_progress(player.step, player.steps, player.stops)
        else:
            self.line.show_progress(0, 0)
        if place:
            parts.append(tr("Part {number} of {count}", number=place.number, count=place.total))
        self.place.setText(" · ".join(parts))
        self._whole_title = " ".join(title[:_LONGEST_TITLE].split())
        self._fit_the_title()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_the_title()

    def _title_of(self, page: Page, place: LecturePlace | None) -> str:
        """As in the published lecture."""
        document = page.document
        if self._from_the_gallery[0] is not document.case:
            self._from_the_gallery = document.case, gallery_title(document.case, look().language)
        named = unnumbered(place.name) if place else ""
        return document.title.strip() or self._from_the_gallery[1] or named or words(page.introduction.title)

    def _fit_the_title(self) -> None:
        self.title.ensurePolished()
        room = self.width() - self.place.sizeHint().width() - self._row.spacing()
        metrics = self.title.fontMetrics()
        self.title.setText(metrics.elidedText(self._whole_title, Qt.TextElideMode.ElideRight, room))
