"""The state tables as traces. A slot is (turn, i - 1, j - 1), and turn 0 is the first player's.

What no step computes is there from step 0: the forward table's starting 1, and the backward table's
finished states. `values_at` gives two fields: the float chance, and the same in the table's arithmetic.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from visualizer.base.messages import InputError, Message, msg
from visualizer.base.progress import Progress, portion, unwatched
from visualizer.solver.sugoroku.arithmetic import ARITHMETICS, Arithmetic, Chance, Decimals
from visualizer.solver.sugoroku.chances import ALMOST_SURE, winning_chances
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.pushes import Pushes
from visualizer.solver.sugoroku.tables import FIRST, SECOND, win_chances, win_table
from visualizer.solver.trace import EVERYTHING, Array, Kind, Slot, Step, StepValues, Window, check_step

LONGEST_TABLE_TRACK = 1_000
LONGEST_FRACTION_TABLE_TRACK = 100


class GameState(NamedTuple):
    """The players' squares, from 1, and whose turn it is."""

    i: int
    j: int
    turn: int

    @classmethod
    def of(cls, slot: Slot) -> "GameState":
        turn, row, column = slot
        return cls(row + 1, column + 1, turn)


class StateTable(ABC):
    """What both traces share. `finished` holds the float chances as [turn][i - 1][j - 1]."""

    finished: Array

    def __init__(self, game: Game) -> None:
        self.game = game
        self.start: Slot = (FIRST, game.a - 1, game.b - 1)

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def step(self, number: int) -> Step: ...

    @abstractmethod
    def values_at(self, number: int, window: Window = EVERYTHING, layer: int = 0) -> StepValues: ...

    @abstractmethod
    def chances_at(self, number: int, window: Window = EVERYTHING, layer: int = 0) -> StepValues:
        """`values_at` with the float field alone, which costs less."""

    @abstractmethod
    def front(self, number: int, layer: int) -> range:
        """The rows that may be partly done. On each side, all rows are finished or all are as at step 0."""

    @abstractmethod
    def step_of(self, slot: Slot) -> int | None: ...

    @abstractmethod
    def total_at(self, number: int) -> tuple[float, Chance] | None:
        """The first player's chance as far as it is known: as a float, and in the table's arithmetic."""

    @abstractmethod
    def answer_slots(self) -> list[Slot]:
        """The states whose values add up to the answer."""

    @abstractmethod
    def is_given(self, slot: Slot) -> bool:
        """Whether a state has its value before the first step."""

    def value_at(self, number: int, slot: Slot) -> tuple[float, Chance] | None:
        """One cell's two fields, if it is filled."""
        turn, row, column = slot
        (chances, values), filled = self.values_at(
            number, (slice(row, row + 1), slice(column, column + 1)), turn
        )
        return (chances.item(), values.item()) if filled.item() else None

    def faces(self, turn: int) -> int:
        return (self.game.p, self.game.q)[turn]

    def is_over(self, slot: Slot) -> bool:
        return self.game.n - 1 in slot[1:]

    def successors(self, slot: Slot) -> dict[Slot, int]:
        """The states that a roll leads to, nearest first, each with how many faces lead there."""
        if self.is_over(slot):
            return {}
        turn, square, goal = slot[0], slot[1 + slot[0]], self.game.n - 1
        return {
            _moved(slot, 1 - turn, turn, landing): self._faces_between(turn, square, landing)
            for landing in range(square + 1, min(square + self.faces(turn), goal) + 1)
        }

    def predecessors(self, slot: Slot) -> dict[Slot, int]:
        """The states with a roll that leads here, farthest first, each with how many faces do."""
        mover = 1 - slot[0]
        landing = slot[1 + mover]
        found = {
            _moved(slot, mover, mover, square): self._faces_between(mover, square, landing)
            for square in range(max(landing - self.faces(mover), 0), landing)
        }
        return {source: faces for source, faces in found.items() if not self.is_over(source)}

    def _faces_between(self, mover: int, square: int, landing: int) -> int:
        return self.faces(mover) - (landing - square) + 1 if landing == self.game.n - 1 else 1


def _moved(slot: Slot, turn: int, mover: int, square: int) -> Slot:
    return (turn, square, slot[2]) if mover == FIRST else (turn, slot[1], square)


class ForwardTable(StateTable):
    """The chance of reaching each state. A step pushes one state's chance to its successors."""

    def __init__(self, game: Game, arithmetic: Arithmetic, progress: Progress) -> None:
        super().__init__(game)
        self._floats = self._own = Pushes(game, Decimals(), portion(progress, 0, 2))
        if not isinstance(arithmetic, Decimals):
            self._own = Pushes(game, arithmetic, portion(progress, 1, 2))
        self.finished = self._floats.finished
        self._order = np.flatnonzero(np.moveaxis(self.finished[:, :-1, :-1], 0, -1) > 0)

    def __len__(self) -> int:
        return len(self._order)

    def step(self, number: int) -> Step:
        focus = self._focus(number)
        return Step(Kind.PUSH, focus, writes=tuple(self.successors(focus)))

    def step_of(self, slot: Slot) -> int | None:
        if self.is_over(slot) or not self.finished[slot]:
            return None
        turn, row, column = slot
        return int(np.searchsorted(self._order, (row * (self.game.n - 1) + column) * 2 + turn)) + 1

    def front(self, number: int, layer: int) -> range:
        row = self._last(number)[1]
        return range(row, row + 1) if layer == FIRST else range(row + 1, row + 1 + self.game.p)

    def chances_at(self, number: int, window: Window = EVERYTHING, layer: int = 0) -> StepValues:
        chances = self._floats.after(self._last(number), window, layer)
        return StepValues((chances,), chances > 0)

    def values_at(self, number: int, window: Window = EVERYTHING, layer: int = 0) -> StepValues:
        (chances,), filled = self.chances_at(number, window, layer)
        own = chances if self._own is self._floats else self._own.after(self._last(number), window, layer)
        return StepValues((chances, own), filled)

    def value_at(self, number: int, slot: Slot) -> tuple[float, Chance] | None:
        if slot[1:] > self._last(number)[1:]:
            return super().value_at(number, slot)
        chance = self.finished.item(slot)  # Everything that pushes to it has done so.
        return (chance, self._own.finished.item(slot)) if chance else None

    def total_at(self, number: int) -> tuple[float, Chance]:
        chance = float(self._won(self._floats, number))
        if number == len(self):
            chance = winning_chances(self.game, chance, 1 - chance)[0]
        else:
            chance = min(chance, ALMOST_SURE)
        return chance, chance if self._own is self._floats else self._won(self._own, number)

    def answer_slots(self) -> list[Slot]:
        goal = self.game.n - 1
        return [(SECOND, goal, int(column)) for column in np.flatnonzero(self.finished[SECOND, goal])]

    def is_given(self, slot: Slot) -> bool:
        return slot == self.start

    def _won(self, pushes: Pushes, number: int) -> Chance:
        last = self._last(number)
        entries: Array = np.zeros((1, 1), pushes.arithmetic.dtype)
        if last[1] + self.game.p >= self.game.n - 1:
            entries = pushes.below(last, slice(None))[-1:]
        total: Chance = pushes.arithmetic.chances(entries.sum(axis=1)).item()
        return total

    def _focus(self, number: int) -> Slot:
        check_step(self, number)
        cell, turn = divmod(self._order.item(number - 1), 2)
        return (turn, *divmod(cell, self.game.n - 1))

    def _last(self, number: int) -> Slot:
        """The last state to have pushed; at step 0, a place just before the start."""
        return self._focus(number) if number else (FIRST, self.game.a - 1, -1)


class BackwardTable(StateTable):
    """The first player's chance of winning from each state. A step pulls one state from its successors."""

    def __init__(self, game: Game, arithmetic: Arithmetic, progress: Progress) -> None:
        super().__init__(game)
        self.finished = self._own = win_chances(game, portion(progress, 0, 2))
        if not isinstance(arithmetic, Decimals):
            self._own = arithmetic.chances(win_table(game, arithmetic, portion(progress, 1, 2)))

    def __len__(self) -> int:
        return 2 * (self.game.n - 1) ** 2

    def step(self, number: int) -> Step:
        check_step(self, number)
        cell, turn = divmod(len(self) - number, 2)
        focus = (turn, *divmod(cell, self.game.n - 1))
        return Step(Kind.PULL, focus, reads=tuple(self.successors(focus)))

    def step_of(self, slot: Slot) -> int | None:
        turn, row, column = slot
        return None if self.is_over(slot) else len(self) - (row * (self.game.n - 1) + column) * 2 - turn

    def front(self, number: int, layer: int) -> range:
        row = (len(self) - number) // 2 // (self.game.n - 1)
        return range(row, row + 1)

    def chances_at(self, number: int, window: Window = EVERYTHING, layer: int = 0) -> StepValues:
        goal = self.game.n - 1
        rows, columns = (np.arange(self.game.n)[part] for part in window)
        first_done = (len(self) - number - layer + 1) // 2
        filled = columns[None, :] >= (first_done - rows * goal)[:, None]
        filled[rows == goal] = filled[:, columns == goal] = True
        return StepValues((self.finished[layer][window],), filled)

    def values_at(self, number: int, window: Window = EVERYTHING, layer: int = 0) -> StepValues:
        (chances,), filled = self.chances_at(number, window, layer)
        return StepValues((chances, self._own[layer][window]), filled)

    def total_at(self, number: int) -> tuple[float, Chance] | None:
        return self.value_at(number, self.start)

    def answer_slots(self) -> list[Slot]:
        return [self.start]

    def is_given(self, slot: Slot) -> bool:
        return self.is_over(slot)


def table_fault(game: Game, arithmetic: str = "decimal") -> Message | None:
    """Why this game has no state table, if it has none."""
    if game.n > LONGEST_TABLE_TRACK:
        return msg("The state table has a limit of N = {limit:,}.", limit=LONGEST_TABLE_TRACK)
    if arithmetic == "fraction" and game.n > LONGEST_FRACTION_TABLE_TRACK:
        return msg(
            "Fractions in the state table have a limit of N = {limit:,}.", limit=LONGEST_FRACTION_TABLE_TRACK
        )
    return None


def state_table(
    game: Game, method: str, arithmetic: str = "decimal", progress: Progress = unwatched
) -> StateTable:
    if fault := table_fault(game, arithmetic):
        raise InputError(fault)
    kinds: dict[str, type[ForwardTable | BackwardTable]] = {
        "forward": ForwardTable,
        "backward": BackwardTable,
    }
    return kinds[method](game, ARITHMETICS[arithmetic](game), progress)
