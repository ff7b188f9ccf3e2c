"""Compare a Printout: paste what your own program printed, and see where it first goes wrong."""

from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QFormLayout, QSizePolicy

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.diagnosis.problems.catalogue import profile_of
from visualizer.diagnosis.problems.meanings import AS_IT_IS
from visualizer.diagnosis.table_check.checker import Check, Checker, table_methods
from visualizer.diagnosis.table_check.conventions import LAYOUTS, PADDINGS, USUAL_STAND_INS, Convention
from visualizer.formats.grid.printout import read_printout
from visualizer.scene.grid.table_check import check_scene
from visualizer.solver.trace import Cell
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.catalogue import text_of
from visualizer.ui.grid.learn.hosts import GridHost
from visualizer.ui.grid.learn.table_box import TableBox
from visualizer.ui.grid.page import GridPage
from visualizer.ui.learn.view_activity import ViewActivity, announce
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import fault_of
from visualizer.ui.parts.widgets import Chooser, IconButton, Pane, column, holding, label, row
from visualizer.ui.player.explanation_view import ExplanationView
from visualizer.ui.tab.activity import Activity
from visualizer.ui.tab.document import Document
from visualizer.ui.theme.appearance import tr

# So that closing the pane, or changing the language, loses nothing.
_PASTED: WeakKeyDictionary[Document, str] = WeakKeyDictionary()
_INVITATION = msg(
    "Run your program on this grid, print its whole table, and paste that above. Lists, NumPy arrays and "
    "plain rows all work. To paste another grid instead, click the grid first."
)


class CheckTable(ViewActivity[GridHost]):
    title = msg("Compare a printout")
    allows_editing = True

    def __init__(self, page: GridPage) -> None:
        super().__init__(GridHost(page))
        self.page = page
        self.check: Check | None = None
        self.cell: Cell | None = None  # the one that is explained
        self._checker: Checker | None = None
        self._resumed: Convention | None = None  # the choices on the page that this one replaces
        self._fault: Words = ""
        self._lane = Lane(self)
        texts = text_of(page.problem).methods
        self.box = TableBox()
        self.direction = Chooser(
            tr("Direction"),
            [(method.name, texts[method.name].title) for method in table_methods(page.problem)],
        )
        self.padding = Chooser(tr("Padding"), PADDINGS.items())
        self.stand_in = Chooser(tr("Infinity"), [(one, one.title) for one in USUAL_STAND_INS])
        self.holds = Chooser(tr("Cells hold"))
        self.arrangement = Chooser(tr("Layout"), LAYOUTS.items())
        meanings = (AS_IT_IS, *profile_of(page.problem).meanings)
        self.meaning = Chooser(tr("Values"), [(one, one.title) for one in meanings])
        self._form = QFormLayout()
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(4)
        for chooser in (
            self.direction,
            self.arrangement,
            self.padding,
            self.stand_in,
            self.holds,
            self.meaning,
        ):
            chooser.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self._form.addRow(label(chooser.accessibleName()), chooser)
            chooser.activated.connect(self._follow_choices)
        self._choices = holding(self._form)
        self.summary, self.explanation = label(wrap=True), ExplanationView(sentence_first=True)
        self._stepper = holding(
            row(
                IconButton("first", tr("First difference"), partial(self._go, None)),
                IconButton("previous", tr("Previous difference"), partial(self._go, -1)),
                IconButton("next", tr("Next difference"), partial(self._go, 1)),
                spacing=2,
            )
        )
        verdict = row(self.summary, self._stepper)
        verdict.setStretch(0, 1)
        pane = Pane()
        pane.fill(self.box, self._choices, verdict, self.explanation, None)
        self.setLayout(column(pane))
        self.keys_go_to = self.box
        self.box.put(_PASTED.get(page.document, ""))
        self.box.changed.connect(self._follow_text)

    def take_text(self, text: str) -> bool:
        if self.page.editor.hasFocus():
            return False
        self.box.put(text)
        return True

    def moved_to(self, page: GridPage) -> Activity:
        moved = CheckTable(page)
        moved._resumed = self.check.convention if self.check else self._resumed
        return moved

    def verdict_in_words(self) -> Explanation:
        assert self.host.shown is not None
        cell = check_scene(self.host.shown, self.check, self.cell).explanation
        summary = self.check.summary() if self.check else self._fault
        return Explanation(cell.title or self.title, (summary, "\n", cell.sentence), cell.formula)

    def starts_afresh(self) -> bool:
        cancelled = not (self.check or self._fault or self._lane.busy)
        return cancelled or super().starts_afresh()

    def restart(self) -> None:
        assert self.host.shown is not None
        self.check, self.cell, self._checker, self._fault = None, None, None, ""
        text, board, document = self.box.text, self.host.shown.analysis.board, self.page.document
        method, order = document.playing.method, document.playing.order
        chosen, self._resumed = self._resumed, None

        def work(progress: Progress) -> tuple[Checker, Check]:
            checker = Checker(board, read_printout(text, progress), method, order)
            return checker, checker.check(chosen) if chosen else checker.likeliest(progress)

        if text.strip():
            self._lane.run(work, self._begin, self._refuse)
        else:
            self._lane.cancel()

    def draw(self) -> None:
        assert self.host.shown is not None
        check = self.check
        self._choices.setVisible(self._checker is not None)
        self._stepper.setVisible(bool(check and len(check.cells)))
        if check:
            right = not len(check.cells) and not check.table.method.wrong
            announce(self.summary, check.summary(), "good" if right else "error")
        elif self._fault:
            announce(self.summary, self._fault, "error")
        else:
            announce(self.summary, msg("Checking…") if self.box.text.strip() else _INVITATION)
        scene = check_scene(self.host.shown, check, self.cell)
        self.explanation.explain(scene.explanation if self.cell else None)
        self.host.present(scene)

    def choose(self, cell: Cell) -> None:
        if self.check:
            self.cell = cell
            self.draw()

    def _follow_text(self) -> None:
        _PASTED[self.page.document] = self.box.text
        if self.host.shown:
            self.restart()
            self.draw()

    def _begin(self, found: tuple[Checker, Check]) -> None:
        self._checker, check = found
        self.stand_in.offer([(one, one.title) for one in self._checker.stand_ins])
        self.holds.offer(list(self._checker.fields.items()) or [((0,), "")])
        self._form.setRowVisible(self.holds, bool(self._checker.fields))
        convention = check.convention
        self.direction.choose(convention.method)
        self.padding.choose(convention.padding)
        self.stand_in.choose(convention.stand_in)
        self.holds.choose(convention.fields)
        self.arrangement.choose(convention.layout)
        self.meaning.choose(convention.meaning)
        self._judge(check)

    def _follow_choices(self) -> None:
        if checker := self._checker:
            chosen = Convention(
                self.direction.value,
                self.padding.value,
                self.stand_in.value,
                self.holds.value,
                self.arrangement.value,
                self.meaning.value,
            )
            self._lane.run(lambda progress: checker.check(chosen), self._judge, self._refuse)

    def _judge(self, check: Check) -> None:
        self.check, self._fault = check, ""
        self.cell = check.cell(0) if len(check.cells) else None
        self.draw()
        if self.cell:
            self.host.zoom_to(self.cell)

    def _refuse(self, error: Exception) -> None:
        self.check, self.cell, self._fault = None, None, fault_of(error).words
        self.draw()

    def _go(self, onward: int | None) -> None:
        if self.check:
            self.cell = self.check.cell(0) if onward is None else self.check.beside(self.cell, onward)
            self.draw()
