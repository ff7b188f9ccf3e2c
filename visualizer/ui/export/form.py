"""The Export dialog's choices. It shows only those that the chosen format takes."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from visualizer.base.messages import msg
from visualizer.export.catalogue import FIT, FORMATS, LAYOUTS, SPEEDS, TABLE_ALONE, Format, speed_title
from visualizer.export.job import LONGEST_TITLE
from visualizer.export.program.heading import gallery_title
from visualizer.export.request import Options, Request
from visualizer.export.subjects import subject_of
from visualizer.scene.playing import TABLE, TREE
from visualizer.scene.recursion import VIEWS
from visualizer.ui.parts.number_typing import for_numbers
from visualizer.ui.parts.widgets import Chooser, captioned, column, holding, label, row
from visualizer.ui.theme.appearance import look, tr, words

FINISHED, ONE, EVERY, RANGE = "finished", "one", "every", "range"
_WHEN = {
    FINISHED: ("step", msg("The finished table")),
    ONE: ("step", msg("One step")),
    EVERY: ("steps", msg("Every step")),
    RANGE: ("steps", msg("A range of steps")),
}
_AUTOMATIC = None, msg("Automatic")
_PAGES = {
    FIT: msg("Cropped to fit"),
    "16:9": msg("16:9 slide"),
    "4:3": msg("4:3 slide"),
    "a4": msg("A4 paper"),
    "letter": msg("Letter paper"),
}
_FIELD_GAP = 6  # With a tall font, the longest form must still fit a screen of 720 pixels.
_SCALES = (1, 1.5, 2, 3, 4)
_BOX_LIMIT = 2**31 - 1  # A spin box holds 32 bits, and a document may name any step.


class ExportForm(QWidget):
    changed = Signal()

    def __init__(self, request: Request, extension: str = "") -> None:
        """It starts on the format with this extension, if there is one."""
        super().__init__()
        self._request, step, subject = request, request.playing.step, subject_of(request.case.problem)
        self._moving, views = subject.moving, {} if request.work else subject.views(request.playing)
        self._recursion = () if request.work else subject.recursion_views(request)
        self._wanted_plot = request.playing.view or next(iter(views), None)
        if self._recursion:
            self._moving, views = self._recursion, {view: VIEWS[view] for view in self._recursion}
            self._wanted_plot = _view_on_show(request, self._recursion)
        self._wanted = ONE if step else FINISHED  # The wish outlasts a format that does not offer it.
        self.formats = Chooser(tr("Format"), [(one, one.title) for one in FORMATS.values()])
        self.formats.choose(
            next((one for one in FORMATS.values() if one.extension == extension), self.format)
        )
        self.plots = Chooser(tr("What to show"), views.items())
        self.when = Chooser(tr("Steps"))
        self.step, self.first, self.last = map(_step_box, (tr("Step"), tr("From step"), tr("To step")))
        self.step.setMaximum(min(step or 0, _BOX_LIMIT))  # until `set_steps` gives the true one
        self.step.setValue(self.step.maximum())
        self.scales = Chooser(tr("Scale"), [_AUTOMATIC, *((scale, f"{scale}×") for scale in _SCALES)])
        self.speeds = Chooser(tr("Speed"), [_AUTOMATIC, *((one, speed_title(one)) for one in SPEEDS)])
        self.pages = Chooser(tr("Page"), _PAGES.items())
        self._wanted_page: str | None = None
        self.layouts = Chooser(tr("Panels"))
        self.themes = Chooser(tr("Theme"), [("light", msg("Light")), ("dark", msg("Dark"))])
        self.themes.choose(look().theme.name)
        title = request.title or gallery_title(request.case, look().language)
        self.title = QLineEdit(title, maxLength=LONGEST_TITLE, placeholderText=tr("The problem's name"))
        self.title.setAccessibleName(tr("Title"))
        self.hide_answer = QCheckBox(tr("Hide answer"))
        self.hide_answer.setChecked(request.playing.hide_answer)
        self._purpose = label(kind="muted", wrap=True)
        self._lay_out()
        self._suit_the_plot()
        self._suit_the_page()
        self._show_what_applies()
        self.formats.activated.connect(self._suit_the_plot)
        self.formats.activated.connect(self._suit_the_page)
        self.pages.activated.connect(self._remember_page)
        self.plots.activated.connect(self._remember_plot)
        self.when.activated.connect(self._remember_when)
        for chooser in (
            self.formats,
            self.plots,
            self.when,
            self.scales,
            self.speeds,
            self.themes,
            self.pages,
            self.layouts,
        ):
            chooser.activated.connect(self._change)
        for box in (self.step, self.first, self.last):
            box.valueChanged.connect(self._change)
        self.title.textChanged.connect(self._change)
        self.hide_answer.toggled.connect(self._change)

    @property
    def format(self) -> Format:
        chosen: Format = self.formats.value
        return chosen

    @property
    def request(self) -> Request:
        view = self.plots.value if self._has_plots else None
        playing = replace(self._request.playing, view=view, hide_answer=self.hide_answer.isChecked())
        playing = replace(playing, memo=playing.memo or view != TREE)
        return replace(self._request, title=self.title.text(), playing=playing)

    @property
    def options(self) -> Options:
        when, ends = self._when, (self.first.value(), self.last.value())
        return Options(
            step=self.step.value() if when == ONE else None,
            steps=(min(ends), max(ends)) if when == RANGE else None,
            every_step=when == EVERY,
            past_the_fill=True,
            scale=self.scales.value,
            speed=self.speeds.value,
            theme=self.themes.value,
            language=look().language,
            page=self.pages.value,
            layout=self.layouts.value,
        )

    def set_steps(self, steps: int) -> None:
        """The run's length, which is known once it is solved."""
        to_the_end = self.last.value() == self.last.maximum()
        for box in (self.step, self.first, self.last):
            with QSignalBlocker(box):
                box.setMaximum(steps)
                if box is self.last and to_the_end:
                    box.setValue(steps)

    @property
    def _has_plots(self) -> bool:
        return self.plots.count() > 0

    @property
    def _when(self) -> str | None:
        return self.when.value if self.when.count() else None

    def _lay_out(self) -> None:
        controls = (self.formats, self.plots, self.when, self.step, self.first, self.last)
        self._fields = {
            control: captioned(control)
            for control in (
                *controls,
                self.scales,
                self.speeds,
                self.themes,
                self.title,
                self.pages,
                self.layouts,
            )
        }
        formats, plots, when, step, first, last, scales, speeds, themes, title, pages, layouts = (
            self._fields.values()
        )
        self._range = holding(row(first, last))
        self._shape = holding(column(pages, layouts, spacing=_FIELD_GAP))
        looks = row(scales, themes)
        parts = (plots, when, step, self._range, self._shape, speeds, looks, title, self.hide_answer)
        self.setLayout(column(column(formats, self._purpose, spacing=4), *parts, None, spacing=_FIELD_GAP))

    def _suit_the_plot(self) -> None:
        """An animation starts with a view that moves."""
        if self._has_plots:
            still = self.format.animated and self._wanted_plot not in self._moving
            played = subject_of(self._request.case.problem).played.get(self._wanted_plot or "", TABLE)
            self.plots.choose(played if still else self._wanted_plot)

    def _suit_the_page(self) -> None:
        self.pages.choose(self._wanted_page or self.format.usual_page)

    def _remember_page(self) -> None:
        self._wanted_page = self.pages.value

    def _remember_plot(self) -> None:
        self._wanted_plot = self.plots.value

    def _remember_when(self) -> None:
        self._wanted = self.when.value

    def _change(self) -> None:
        self._show_what_applies()
        self.changed.emit()

    def _show_what_applies(self) -> None:
        takes, moves = self.format.takes, not self._has_plots or self.plots.value in self._moving
        moves = moves and not self._request.work
        offered = {when: title for when, (flag, title) in _WHEN.items() if moves and flag in takes}
        if FINISHED in offered and self._has_plots and self.plots.value == TREE:
            offered[FINISHED] = msg("The finished tree")
        self.when.offer(offered.items())
        if self._wanted in offered:
            self.when.choose(self._wanted)
        self._purpose.setText(words(self.format.purpose))
        for control, shown in (
            (self.plots, self._has_plots and "plot" in takes),
            (self.when, bool(offered)),
            (self.step, self._when == ONE),
            (self.scales, "scale" in takes),
            (self.speeds, moves and "speed" in takes),
            (self.themes, "theme" in takes),
            (self.title, "title" in takes),
        ):
            self._fields[control].setVisible(shown)
        chart, chosen = (
            self._has_plots and self.plots.value not in self._moving,
            self.layouts.value if self.layouts.count() else None,
        )
        layouts = {name: title for name, title in LAYOUTS.items() if not (chart and name == TABLE_ALONE)}
        self.layouts.offer([_AUTOMATIC, *layouts.items()])
        if chosen in layouts:
            self.layouts.choose(chosen)
        self._shape.setVisible("page" in takes)
        self._range.setVisible(self._when == RANGE)
        # Left on, it refuses a format that would give the answer away.
        hides = "hide-answer" in takes or self.hide_answer.isChecked()
        self.hide_answer.setVisible(hides and not self._request.work)


def _view_on_show(request: Request, views: Sequence[str]) -> str:
    view = request.playing.view if request.playing.memo else TREE
    return view if view is not None and view in views else views[0]


def _step_box(name: str) -> QSpinBox:
    box = for_numbers(QSpinBox(maximum=0))
    box.setAccessibleName(name)
    return box
