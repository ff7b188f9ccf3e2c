"""A game's five numbers. Typing that makes no game is explained beside its box and changes nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QLabel

from visualizer.base.messages import InputError, Words, msg
from visualizer.formats.reader import Reading, read_text
from visualizer.solver.sugoroku.game import LETTERS, SUGOROKU, Game, faults
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.widgets import Card, button, column, holding, label, row, set_kind, show_words
from visualizer.ui.sugoroku.editing import Dial
from visualizer.ui.sugoroku.number_controls import NumberBox, NumberSlider
from visualizer.ui.tab.document import Document
from visualizer.ui.theme.appearance import tr, words

_PAUSE_MS = 600  # in typing, after which the number counts
_INPUTS = {
    "N": (msg("Goal N"), ""),
    "A": (msg("First player starts on A"), "first"),
    "P": (msg("First player's die P"), "first"),
    "B": (msg("Second player starts on B"), "second"),
    "Q": (msg("Second player's die Q"), "second"),
}
_NOT_A_NUMBER = msg("Type one whole number, or all five as N A B P Q.")
_UNCHANGED = msg("The game has not changed.")


@dataclass(frozen=True)
class Input:
    name: QLabel
    letter: QLabel  # stands in for the name in a compact card
    slider: NumberSlider
    box: NumberBox
    fault: QLabel


class GameCard(Card):
    def __init__(self, document: Document, make_fair: Callable[[], None]) -> None:
        super().__init__()
        self._document, self._lane = document, Lane(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._take_numbers)
        self._compact: bool | None = None
        self.fair_button = button(tr("Make it fair"), make_fair)
        self.fair_button.setToolTip(tr("Move B to the square that brings the chance closest to 50%."))
        self.inputs = {letter: self._input(letter) for letter in _INPUTS}
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        header = row(label(tr("Game"), "title"), None, self.fair_button)
        self.fill(column(header, holding(self._grid), spacing=2), vertical=8)
        self.arrange(compact=False)
        self.refresh()

    def _input(self, letter: str) -> Input:
        (title, kind), dial = _INPUTS[letter], Dial(self._document, letter)
        name = words(title)
        slider, box = NumberSlider(name, dial, logarithmic=letter not in "AB"), NumberBox(name, dial)
        set_kind(slider, kind)
        box.setToolTip(name)
        box.textEdited.connect(self._typed)
        box.editingFinished.connect(self._finish_typing)
        box.stepped.connect(self._take_numbers)
        box.escaped.connect(self.refresh)
        box.pasted.connect(self._read_whole_game)
        return Input(label(name), label(letter, "muted"), slider, box, label(kind="error", wrap=True))

    def arrange(self, *, compact: bool, roomy: bool = False) -> None:
        """A compact card has the boxes in one row, and no sliders."""
        self._grid.setVerticalSpacing(7 if roomy else 1)
        widest = self.fontMetrics().horizontalAdvance("00000") + 26
        for one in self.inputs.values():
            one.box.setMaximumWidth(widest)
        if compact == self._compact:
            return
        self._compact, grid = compact, self._grid
        grid.setHorizontalSpacing(3 if compact else 10)
        while grid.takeAt(0):
            pass
        for index, (letter, one) in enumerate(self.inputs.items()):
            if compact:
                grid.addWidget(one.letter, 0, LETTERS.index(letter), Qt.AlignmentFlag.AlignCenter)
                grid.addWidget(one.box, 1, LETTERS.index(letter))
                grid.addWidget(one.fault, 2 + index, 0, 1, len(LETTERS))
            else:
                grid.addWidget(one.name, 3 * index, 0)
                grid.addWidget(one.slider, 3 * index + 1, 0)
                grid.addWidget(one.box, 3 * index, 1, 2, 1)
                grid.addWidget(one.fault, 3 * index + 2, 0, 1, 2)
            one.letter.setVisible(compact)
            one.name.setVisible(not compact)
            one.slider.setVisible(not compact)
        order = [self.inputs[letter] for letter in (LETTERS if compact else _INPUTS)]
        chain = [self.fair_button, *(control for one in order for control in (one.slider, one.box))]
        for index, control in enumerate(chain[1:]):
            self.setTabOrder(chain[index], control)

    def refresh(self) -> None:
        self._pause.stop()
        self._lane.cancel()
        for one in self.inputs.values():
            one.slider.refresh()
            one.box.refresh()
        self._explain({})

    def settle(self) -> None:
        if self._pause.isActive():
            self._take_numbers()

    def _typed(self) -> None:
        self._pause.start()

    def _finish_typing(self) -> None:
        box = self.sender()
        assert isinstance(box, NumberBox)
        if box.number is None and len(box.text().replace(",", " ").split()) == len(LETTERS):
            self._read_whole_game(box.text())
        else:
            self._take_numbers()

    def _take_numbers(self) -> None:
        self._pause.stop()
        typed = {letter: self.inputs[letter].box.number for letter in LETTERS}
        numbers = [number for number in typed.values() if number is not None]
        if len(numbers) < len(typed):
            self._explain({letter: _NOT_A_NUMBER for letter in typed if typed[letter] is None})
        elif found := faults(*numbers):
            self._explain({"N": found["N"]} if "N" in found else found)
        else:
            self._take(Game(*numbers))

    def _read_whole_game(self, text: str) -> None:
        self._pause.stop()
        letter = next(letter for letter, one in self.inputs.items() if one.box is self.sender())
        self._lane.run(
            lambda progress: read_text(text, SUGOROKU, progress=progress),
            self._take_reading,
            partial(self._refuse, letter),
        )

    def _take_reading(self, reading: Reading) -> None:
        self._take(cast(Game, reading.case))

    def _take(self, game: Game) -> None:
        if game == self._document.case:
            self.refresh()
        else:
            self._document.edit(game)

    def _refuse(self, letter: str, error: Exception) -> None:
        if not isinstance(error, InputError):
            raise error
        self._explain({letter: error.message})

    def _explain(self, found: Mapping[str, Words]) -> None:
        last = next((letter for letter in reversed(self.inputs) if letter in found), None)
        for letter, one in self.inputs.items():
            show_words(one.fault, (found.get(letter, ""), _UNCHANGED if letter == last else ""))
            one.box.setAccessibleDescription(one.fault.text())
            set_kind(one.box, "wrong" if letter in found else "")
