"""Why Not…?: a wrong method beside the right one, and a search for a grid that it fails on."""

import random
from collections.abc import Callable
from functools import partial

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress
from visualizer.scene.grid.show import GridShow
from visualizer.solver.counterexample import counterexample
from visualizer.solver.grid.problem import Board
from visualizer.solver.subject import method_of
from visualizer.teaching.grid.catalogue import method_text
from visualizer.ui.grid.page import GridPage
from visualizer.ui.learn.view_activity import announce
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.widgets import button, column, label, row, set_kind, show_words
from visualizer.ui.tab.activity import Activity
from visualizer.ui.theme.appearance import tr

_SEEDS = 1_000_000


class WhyNot(Activity):
    title = msg("Why not…?")

    def __init__(self, page: GridPage, method: str, tell_the_story: Callable[[], None] | None) -> None:
        """`tell_the_story` opens the lesson that leads up to this method, if it has one."""
        super().__init__()
        self._page, self._method = page, method
        self._tell_the_story, self._resumed = tell_the_story, False
        self._lane = Lane(self)
        self._found: tuple[int, Board] | None = None
        self.verdict, self.note = label(wrap=True), label(kind="muted", wrap=True)
        self.find_button = button(tr("Find a counter-example"), self._search)
        self._story_of = method if tell_the_story else None
        self._story = button(tr("The idea…"), tell_the_story)
        self.setLayout(column(self.verdict, row(self.find_button, self._story, None), self.note))
        self.keys_go_to = page

    def start(self) -> None:
        document = self._page.document
        document.replaced.connect(self._compare)
        document.edited.connect(self._lane.cancel)
        self._page.solving.delayed.connect(self.verdict.clear)
        self._compare(**{} if self._resumed else {"step": None})

    def moved_to(self, page: GridPage) -> Activity:
        moved = WhyNot(page, self._method, self._tell_the_story)
        moved._found, moved._story_of, moved._resumed = self._found, self._story_of, True
        return moved

    def leave(self) -> None:
        page = self._page
        page.document.replaced.disconnect(self._compare)
        page.document.edited.disconnect(self._lane.cancel)
        page.solving.delayed.disconnect(self.verdict.clear)
        if page.playing.compared == self._method:
            page.document.play(compared=None)

    def take(self, show: GridShow) -> None:
        """It follows the Method and Compare with choices, for as long as one is right and one is wrong."""
        assert self._page.solving.solved is not None
        solutions = {
            analysis.solution.method.wrong: analysis.solution
            for analysis in self._page.solving.solved.analyses
        }
        if len(solutions) < 2:
            self.finished.emit()
            return
        self._method = solutions[True].method.name
        facts = {
            "method": method_text(solutions[True]).title,
            "wrong": solutions[True].answer(),
            "right": solutions[False].answer(),
        }
        lucky = facts["wrong"] == facts["right"] and not show.hide_answer
        verdict: Words = msg("{method} says {wrong} on this grid, but the answer is {right}.", **facts)
        if show.hide_answer:
            verdict = msg("The answers are hidden. Does {method} fail on this grid?", **facts)
        elif lucky:
            verdict = msg("{method} happens to get this grid right: {right}. It is still wrong.", **facts)
        announce(self.verdict, verdict)
        set_kind(self.find_button, "primary" if lucky else "")
        seed, board = self._found or (0, None)
        note = msg("From seed {seed}. Undo takes it back.", seed=seed)
        show_words(
            self.note,
            note if board == show.analysis.board else msg("Press Play to watch both methods at work."),
        )
        self._story.setVisible(self._method == self._story_of)

    def _compare(self, **playing: object) -> None:
        page, method = self._page, self._page.playing.method
        self._lane.cancel()
        right = method_of(page.problem, None) if method in page.wrong_methods() else method
        page.document.play(method=right, compared=self._method, **playing)

    def _search(self) -> None:
        self._lane.run(partial(_another, self._method, self._page.editor.board), self._show)

    def _show(self, found: tuple[int, Board]) -> None:
        self._found, document = found, self._page.document
        self._page.player.pause()
        document.play(step=None)
        document.edit(found[1])


def _another(method: str, board: Board, progress: Progress) -> tuple[int, Board]:
    while True:
        seed = random.randrange(_SEEDS)
        if (found := counterexample(method, seed, progress, board.problem)) != board:
            return seed, found
