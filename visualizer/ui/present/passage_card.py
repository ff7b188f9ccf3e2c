"""A lesson's page of words, for a room to read."""

from visualizer.ui.parts.widgets import Card, column, label, show_words
from visualizer.ui.tab.activity import Passage


class PassageCard(Card):
    def __init__(self) -> None:
        super().__init__(kind="passage")
        self.title, self.text = label(kind="prose-title", wrap=True), label(kind="prose", wrap=True)
        self.fill(column(self.title, self.text, spacing=0), vertical=6)

    def show_passage(self, passage: Passage | None) -> None:
        if passage:
            show_words(self.title, passage.title)
            show_words(self.text, passage.text)
        self.setVisible(passage is not None)
