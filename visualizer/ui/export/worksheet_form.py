"""The Worksheets dialog's choices."""

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QLineEdit, QRadioButton, QSpinBox, QWidget

from visualizer.export.catalogue import MOST_SHEETS, PAPERS
from visualizer.export.job import LONGEST_TITLE
from visualizer.export.worksheet import USUAL_SHAPE, ClassSet, fits_a_sheet, right_methods
from visualizer.solver.catalogue import GRID_PROBLEMS
from visualizer.solver.grid.problem import Board, GridProblem
from visualizer.solver.grid.worthwhile import SIDES
from visualizer.solver.subject import Case
from visualizer.teaching.grid.catalogue import text_of
from visualizer.ui.parts.number_typing import for_numbers
from visualizer.ui.parts.widgets import GAP, Chooser, captioned, column, holding, row
from visualizer.ui.theme.appearance import look, tr

_USUAL_CLASS, _LARGEST_SEED = 30, 999_999_999


class WorksheetForm(QWidget):
    changed = Signal()

    def __init__(self, case: Case, method: str, title: str) -> None:
        """It starts on what the tab has on show, if that is a grid that fits a sheet."""
        super().__init__()
        problem, self._grid = case.problem, case if isinstance(case, Board) else None
        self.this_grid, self.random_grids = QRadioButton(tr("This grid")), QRadioButton(tr("Random grids"))
        self.this_grid.setEnabled(self._grid is not None)
        fits = self._grid is not None and fits_a_sheet(self._grid)
        (self.this_grid if fits else self.random_grids).setChecked(True)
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
        self.title = QLineEdit(
            title if fits else "", maxLength=LONGEST_TITLE, placeholderText=tr("The problem's name")
        )
        self.title.setAccessibleName(tr("Title"))
        size = row(captioned(self.rows), captioned(self.columns))
        random = captioned(self.problems), size, captioned(self.count), captioned(self.seed)
        self._of_random_grids = holding(column(*random, spacing=GAP))
        grids = row(self.this_grid, self.random_grids, None, spacing=GAP)
        rest = map(captioned, (self.methods, self.papers, self.title))
        self.setLayout(column(grids, self._of_random_grids, *rest, None, spacing=GAP))
        self._suit_the_grids()
        if fits and method in right_methods(self._problem):
            self.methods.choose(method)
        self.this_grid.toggled.connect(self._suit_the_grids)
        self.this_grid.toggled.connect(self.changed)
        self.problems.activated.connect(self._offer_methods)
        for chooser in (self.problems, self.methods, self.papers):
            chooser.activated.connect(self.changed)
        self.title.textChanged.connect(self.changed)

    @property
    def wanted(self) -> ClassSet:
        return ClassSet(
            self._problem,
            self.count.value(),
            (self.rows.value(), self.columns.value()),
            self.seed.value(),
            self.methods.value,
            self.papers.value,
            self.title.text(),
            look().language,
            self._chosen_grid,
        )

    @property
    def _chosen_grid(self) -> Board | None:
        return self._grid if self.this_grid.isChecked() else None

    @property
    def _problem(self) -> GridProblem:
        chosen: GridProblem = self.problems.value
        return chosen if self._chosen_grid is None else self._chosen_grid.problem

    def _suit_the_grids(self) -> None:
        self._of_random_grids.setVisible(self._chosen_grid is None)
        self._offer_methods()

    def _box(self, name: str, values: range, value: int) -> QSpinBox:
        box = for_numbers(QSpinBox(minimum=values[0], maximum=values[-1]))
        box.setValue(value)
        box.setAccessibleName(name)
        box.valueChanged.connect(self.changed)
        return box

    def _offer_methods(self) -> None:
        problem = self._problem
        self.methods.offer((name, text_of(problem).methods[name].title) for name in right_methods(problem))
