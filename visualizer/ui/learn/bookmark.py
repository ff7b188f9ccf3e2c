"""Where the player stood when Practise opened."""

from typing import Any

from visualizer.teaching.practice.session import Practice
from visualizer.ui.tab.document import Document


class Bookmark:
    def __init__(self, document: Document, *, shares_steps: bool) -> None:
        """A tree with no memo has steps of its own, in which a step of practice means nothing."""
        self._document, self._shares_steps = document, shares_steps
        self._case, self._playing = document.case, document.playing
        self._answered = False

    def watch(self, practice: Practice[Any]) -> None:
        self._answered |= bool(practice.results)

    def go_back(self) -> None:
        """Unless the learner has moved the run on, or it is another run by now."""
        document = self._document
        same_run = document.case is self._case and document.playing.solves_as(self._playing)
        if same_run and not (self._answered and self._shares_steps):
            document.play(step=self._playing.step)
