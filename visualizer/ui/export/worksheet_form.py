"""The Worksheets dialog's choices."""

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from visualizer.export.job import LONGEST_TITLE
from visualizer.export.worksheet import MOST_SHEETS, PAPERS, USUAL_SHAPE, ClassSet, right_methods
from visualizer.solver.catalogue import GRID_PROBLEMS
from visualizer.solver.grid.worthwhile import SIDES
from visualizer.solver.subject import Problem
from visualizer.teaching.grid.catalogue import text_of
from visualizer.ui.parts.number_typing import for_numbers
from visualizer.ui.parts.widgets import GAP, Chooser, captioned, column, row
from visualizer.ui.theme.appearance import look, tr

_USUAL_CLASS, _LARGEST_SEED = 30, 999_999_999


class WorksheetForm(QWidget):
    changed = Signal()

    def __init__(self, problem: Problem) -> None:
        """It starts on this problem, if that is a grid problem."""
        super().__init__()
        self.problems = Chooser(
            tr("Problem"), [(one, text_of(one).introduction.title) for one in GRID_PROBLEMS]
        )
        self.problems.choose(problem if problem in GRID_PROBLEMS else GRID_PROBLEMS[0])
        self.methods, self.papers = Chooser(tr("Method")), Chooser(tr("Paper"), PAPERS.items())
        if QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem:
            self.papers.choose("letter")
        self.rows = self._box(tr("Rows"), SIDES, USUAL_SHAPE[0])
        self.columns = self._box(tr("Columns"), SIDES, USUAL_SHAPE[1])
        self.count = self._box(tr("Sheets"), range(1, MOST_SHEETS + 1), _USUAL_CLASS)
        self.seed = self._box(tr("Seed"), range(-_LARGEST_SEED, _LARGEST_SEED + 1), 0)
        self.seed.setToolTip(tr("Another seed gives another set."))
        self.title = QLineEdit(maxLength=LONGEST_TITLE, placeholderText=tr("The problem's name"))
        self.title.setAccessibleName(tr("Title"))
        size = row(captioned(self.rows), captioned(self.columns))
        first = map(captioned, (self.problems, self.methods))
        rest = map(captioned, (self.count, self.seed, self.papers, self.title))
        self.setLayout(column(*first, size, *rest, None, spacing=GAP))
        self._offer_methods()
        self.problems.activated.connect(self._offer_methods)
        for chooser in (self.problems, self.methods, self.papers):
            chooser.activated.connect(self.changed)
        self.title.textChanged.connect(self.changed)

    @property
    def wanted(self) -> ClassSet:
        return ClassSet(
            self.problems.value,
            self.count.value(),
            (self.rows.value(), self.columns.value()),
            self.seed.value(),
            self.methods.value,
            self.papers.value,
            self.title.text(),
            look().language,
        )

    def _box(self, name: str, values: range, value: int) -> QSpinBox:
        box = for_numbers(QSpinBox(minimum=values[0], maximum=values[-1]))
        box.setValue(value)
        box.setAccessibleName(name)
        box.valueChanged.connect(self.changed)
        return box

    def _offer_methods(self) -> None:
        problem = self.problems.value
        self.methods.offer((name, text_of(problem).methods[name].title) for name in right_methods(problem))
