"""Says, before Check is pressed, where its inputs and right answers will come from, and names the problem."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from visualizer.base.messages import Words, counted, msg
from visualizer.formats.classics import classics
from visualizer.languages.source import BadSource
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.grid.problem import GridProblem
from visualizer.teaching.grid.catalogue import text_of
from visualizer.teaching.program.gallery import PATTERNS, gallery, text_in
from visualizer.teaching.sugoroku.words import INTRODUCTION
from visualizer.ui.parts.widgets import GAP, button, label, row, set_kind
from visualizer.ui.program.planning import Prospect, problem_of
from visualizer.ui.theme.appearance import look, tr, words


def problem_title(name: str) -> str:
    """With the judge's number, by which people know it."""
    if problem := PROBLEMS.get(name):
        return words(
            (text_of(problem).introduction if isinstance(problem, GridProblem) else INTRODUCTION).title
        )
    if classic := classics().get(name):
        title = text_in(classic.about["title"], look().language)
        return f"{title} ({classic.judge})" if classic.judge else title
    return name


def _short_title(name: str) -> str:
    classic = None if name in PROBLEMS else classics().get(name)
    return classic.judge if classic and classic.judge else problem_title(name)


class PlanLine(QWidget):
    problem_chosen = Signal(object)  # a name, or None to tell it from the code
    removal_wanted = Signal()  # of the cases that are left out

    def __init__(self) -> None:
        super().__init__()
        self.text = label(kind="muted", wrap=True)
        self._offers: list[QPushButton] = []
        self._offer_row = row(spacing=GAP)
        self.problem = button(tr("Name the problem…"), self._open_the_menu, "link")
        self.problem.setAccessibleName(tr("Problem"))
        self.menu = QMenu(self)
        self._remove = button("", self.removal_wanted.emit, "link")
        self._remove.hide()
        layout = row(self.text, self._remove, self._offer_row, self.problem, spacing=2 * GAP)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_prospect(self, prospect: Prospect, *, has_code: bool) -> None:
        """Code is often unfinished while it is typed, so a syntax error leaves the line as it was."""
        plan = prospect.plan
        if isinstance(plan.obstacle, BadSource) and self.text.text():
            return
        said: list[Words] = [plan.summary]
        offers = [(name, _short_title(name)) for name, _ in plan.choices]
        if prospect.rival:
            rival = problem_title(prospect.rival)
            said.append(msg("This looks like a solution to {problem}.", problem=rival))
            offers.append((prospect.rival, tr("Check it as {problem}", problem=rival)))
        if numbers := [str(index + 1) for index in prospect.left_out]:
            left_out = counted(
                "Case {numbers} does not fit this code, and is left out.",
                "Cases {numbers} do not fit this code, and are left out.",
                len(numbers),
                numbers=tr(", ").join(numbers),
            )
            said.append(left_out)
        self.text.setText(words(tuple(said)) if has_code else tr("Check needs some code."))
        set_kind(self.text, "" if has_code and (plan.obstacle or prospect.rival) else "muted")
        self._remove.setText(words(counted("Remove {count} case", "Remove {count} cases", len(numbers))))
        self._remove.setVisible(bool(numbers))
        name = prospect.program.checked_as or problem_of(plan)
        title = tr("Problem: {name}", name=_short_title(name)) if name else tr("Name the problem…")
        self.problem.setText(title.replace("&", "&&"))
        self._offer(offers)

    def _offer(self, offers: list[tuple[str, str]]) -> None:
        for old in self._offers:
            old.hide()
            old.deleteLater()
        self._offers = [
            button(title, partial(self.problem_chosen.emit, name), "link") for name, title in offers
        ]
        for offer in self._offers:
            offer.setCursor(Qt.CursorShape.PointingHandCursor)
            self._offer_row.addWidget(offer)

    def _open_the_menu(self) -> None:
        if self.menu.isEmpty():
            self._add(self.menu, None, tr("Tell it from the code"))
            self.menu.addSeparator()
            for name in PROBLEMS:
                self._add(self.menu, name, problem_title(name))
            self.menu.addSeparator()
            submenus = {pattern: self.menu.addMenu(words(title)) for pattern, title in PATTERNS.items()}
            for classic in dict.fromkeys(entry.classic for entry in gallery()):
                if classic.name not in PROBLEMS:
                    self._add(submenus[classic.pattern], classic.name, problem_title(classic.name))
        self.menu.popup(self.problem.mapToGlobal(self.problem.rect().bottomLeft()))

    def _add(self, menu: QMenu, name: str | None, title: str) -> None:
        menu.addAction(title.replace("&", "&&")).triggered.connect(lambda: self.problem_chosen.emit(name))
