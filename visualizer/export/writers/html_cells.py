"""What the player knows of single cells: their texts, for a heat map's close-up, and why they hold them."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.scene.model import Panel, Role, Shade, StampedTexts
from visualizer.solver.trace import EVERYTHING, Array, Cell
from visualizer.teaching.explanation import Explanation

LONGEST_SIDE = 128
_MOST_ANSWERS = 12_000  # in a page. Each takes about a millisecond to word.
_MOST_VISITS = 12  # A cell's explanation gets slower with each write that leaves it as it was.
_UNASKED = {
    Shade.EMPTY.value: msg("It has no value at this step."),
    Shade.INITIAL.value: msg("It still has the value that it was made with."),
    Shade.ABSENT.value: msg("No such cell"),
}
_NO_ROOM = msg("The page has no room for this cell's working.")


class CellChange(NamedTuple):
    place: int  # counted along the rows
    text: str
    why: str  # as markup


def has_cells(panel: Panel) -> bool:
    return not (panel.diagram or panel.is_only_words) and max(panel.shape) <= LONGEST_SIDE


class Answers:
    """Words cells' explanations until the page has its fill of them."""

    def __init__(self, markup: Callable[[Explanation], str]) -> None:
        self._markup, self._left = markup, _MOST_ANSWERS
        self._plain = {shade: self._saying(words) for shade, words in _UNASKED.items()}
        self._no_room = self._saying(_NO_ROOM)

    def about(self, panel: Panel, cell: Cell, shade: int) -> str:
        if panel.ask is None:
            return ""
        if shade in self._plain:
            return self._plain[shade]
        self._left -= 1
        return self._markup(panel.ask(cell)) if self._left >= 0 else self._no_room

    def _saying(self, words: Words) -> str:
        return self._markup(Explanation("", words))


class CellFrames:
    """Follows a panel through the frames. A cell is explained again when it changes or is worked on."""

    def __init__(self, answers: Answers | None) -> None:
        self._answers = answers
        self._visits: Counter[Cell] = Counter()
        self._title: Words | None = None
        self._stamps: Array = np.zeros(0)
        self._states: Array = np.zeros(0)

    def changes(self, panel: Panel) -> list[CellChange]:
        texts = panel.texts
        stamps = (
            texts.stamps(EVERYTHING)
            if isinstance(texts, StampedTexts)
            else np.array(texts(EVERYTHING), object)
        )
        shades = panel.shades(EVERYTHING)
        states = np.where(shades < Shade.VALUE.value, shades, Shade.PLAIN.value)  # Colour alone is no change.
        changed = np.ones(panel.shape, bool)
        if panel.title == self._title and stamps.dtype == self._stamps.dtype:  # or else it is another slice
            changed = (stamps != self._stamps) | (states != self._states)
        for (row, column), role in panel.marks:
            inside = 0 <= row < panel.shape[0] and 0 <= column < panel.shape[1]
            if role is Role.CURRENT and inside and not panel.is_input:
                self._visits[row, column] = 0 if changed[row, column] else self._visits[row, column] + 1
                changed[row, column] = self._visits[row, column] <= _MOST_VISITS
        self._title, self._stamps, self._states = panel.title, stamps, states
        return list(self._told(panel, np.argwhere(changed).tolist()))

    def _told(self, panel: Panel, cells: list[list[int]]) -> Iterator[CellChange]:
        for row, group in groupby(cells, lambda cell: cell[0]):
            columns = [column for _, column in group]
            (texts,) = panel.texts((slice(row, row + 1, 1), slice(columns[0], columns[-1] + 1, 1)))
            for column in columns:
                state = self._states.item(row, column)
                why = self._answers.about(panel, (row, column), state) if self._answers else ""
                yield CellChange(row * panel.shape[1] + column, texts[column - columns[0]], why)
