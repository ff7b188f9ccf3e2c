"""Sugoroku's state table, step by step: a panel for each player's turn."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from visualizer.base.messages import Message, Words, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.scene.model import (
    AtCell,
    Axis,
    Chip,
    Flight,
    Mark,
    Panel,
    Role,
    Scene,
    Shade,
    StampedTexts,
    locator,
)
from visualizer.scene.playing import Playing
from visualizer.solver.sugoroku.arithmetic import share
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.states import GameState, state_table, table_fault
from visualizer.solver.trace import Array, Cell, Kind, Slot, Step, Window
from visualizer.teaching.explanation import Explanation, Headline
from visualizer.teaching.sugoroku.formulas import STATES, UNKNOWN, in_cell
from visualizer.teaching.sugoroku.steps import NARRATORS, title_of
from visualizer.teaching.sugoroku.words import percentage

_FAINTEST = 1e-30
_MOST_FACES, _FLOWING = 6, 2.0  # that are seen to carry a share; seconds
_TITLES = (msg("First player to move"), msg("Second player to move"))
_STEP_LEGEND = {
    Role.CURRENT: msg("this step"),
    Role.READ: msg("reads"),
    Role.READER: msg("pushes to"),
    Role.PATH: msg("the answer"),
}
_ASKED_LEGEND = {Role.CURRENT: msg("this state"), Role.READ: msg("reads"), Role.READER: msg("read by")}


def _against_the_ridge(finished: Array) -> Callable[[Array], Array]:
    """Chances to reach shrink as the track grows, so they are set against a row's usual greatest."""
    peaks = finished.max(axis=(0, 2))
    usual = float(np.median(peaks[peaks > 0]))
    return lambda chances: 1 - 1 / (1 + 2 * _root(chances / max(usual, _FAINTEST)))


def _root(chances: Array) -> Array:
    roots: Array = np.sqrt(np.maximum(chances, _FAINTEST).astype(np.float32))
    return roots


class StateShow:
    """Making one is slow, and its scenes are instant."""

    def __init__(
        self,
        game: Game,
        method: str = "forward",
        arithmetic: str = "decimal",
        hide_answer: bool = False,
        progress: Progress = unwatched,
    ) -> None:
        self.game = game
        self.method = method
        self.hide_answer = hide_answer
        self._exact = arithmetic != "decimal"  # A decimal can lose figures to fit its cell.
        self.trace = state_table(game, method, arithmetic, progress)
        self._narrator = NARRATORS[method](self.trace)
        self._strengths = _against_the_ridge(self.trace.finished) if method == "forward" else _root
        self._last_shaded: dict[int, tuple[Window, range, Array]] = {}  # by turn
        answer = self.trace.total_at(self.steps)
        figure = percentage(answer[0]) if answer and not hide_answer else UNKNOWN
        self._headline = Headline(figure, msg("is the first player's chance"))

    @property
    def steps(self) -> int:
        return len(self.trace)

    @property
    def fill_steps(self) -> int:
        return self.steps

    def state_at(self, step: int) -> GameState:
        """The state that a step deals with; at step 0, the start."""
        return GameState.of(self.trace.step(step).focus if step else self.trace.start)

    def scene(self, step: int) -> Scene:
        if step == 0:
            return self._summed(
                self._scene(0, self._narrator.opening(), {}, _STEP_LEGEND, None, Kind.BASE), 0
            )
        done = self.trace.step(step)
        scene = self._summed(self._of_step(step, done, self._narrator.step(step, self.hide_answer)), step)
        return (
            scene if done.reads else replace(scene, flights=self._shares(step, done.focus), seconds=_FLOWING)
        )

    def glimpse(self, step: int) -> Scene:
        """Of a step after the first, for a frame that is gone before its words could be read."""
        done = self.trace.step(step)
        return self._of_step(step, done, Explanation(title_of(done.focus)))

    def _of_step(self, step: int, done: Step, explanation: Explanation) -> Scene:
        marked: dict[Role, Iterable[Slot]] = {Role.CURRENT: [done.focus]}
        marked |= {Role.READ: done.reads} if done.reads else {Role.READER: done.writes}
        if step == self.steps:
            marked = {Role.PATH: self.trace.answer_slots(), **marked}
        return self._scene(step, explanation, marked, _STEP_LEGEND, done.focus[1:], done.kind)

    def _summed(self, scene: Scene, step: int) -> Scene:
        return replace(scene, summary=self._narrator.summary(step, self.hide_answer))

    def _shares(self, step: int, slot: Slot) -> list[Flight]:
        """A state's chance splits, and a share flows along each face of the die. Of many faces, a few."""
        targets, faces = list(self.trace.successors(slot)), self.trace.faces(slot[0])
        if not targets or (found := self.trace.value_at(step, slot)) is None:
            return []
        text, shown = in_cell(share(found[1], faces)).replace("\n", ""), min(faces, _MOST_FACES)
        return [
            Flight(
                AtCell(*slot),
                AtCell(*targets[min(face, len(targets)) - 1]),
                text,
                Chip(Role.READER),
                start=index / (shown + 3),
                stop=(index + 4) / (shown + 3),
                merges=True,
                face=face,
            )
            for index, face in enumerate([*range(1, shown), faces])
        ]

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        """The scene of a step, explaining one state in place of the step."""
        slot = (panel, *cell)
        marked: dict[Role, Iterable[Slot]] = {
            Role.CURRENT: [slot],
            Role.READ: self._narrator.reads(slot, self.hide_answer),
            Role.READER: self._narrator.readers(slot, self.hide_answer),
        }
        kind = Kind.BASE if self.trace.is_given(slot) else self.trace.step(1).kind
        explanation = self._ask(step, panel, cell)
        return self._summed(self._scene(step, explanation, marked, _ASKED_LEGEND, cell, kind), step)

    def step_of(self, panel: int, cell: Cell) -> int | None:
        return self.trace.step_of((panel, *cell))

    def _scene(
        self,
        step: int,
        explanation: Explanation,
        marked: dict[Role, Iterable[Slot]],
        meanings: dict[Role, Message],
        focus: Cell | None,
        kind: Kind,
    ) -> Scene:
        marks: tuple[list[Mark], list[Mark]] = ([], [])
        for role, slots in marked.items():
            for turn, row, column in slots:
                marks[turn].append(Mark((row, column), role))
        legend: list[tuple[Role | Shade, Words]] = [
            (role, meanings[role]) for role in meanings if role in marked
        ]
        legend.append((Shade.VALUE, msg("more colour: a higher chance")))
        panels = [self._panel(step, turn, marks[turn]) for turn in (0, 1)]
        return Scene(panels, explanation, self._headline, legend, focus, kind)

    def _panel(self, step: int, turn: int, marks: list[Mark]) -> Panel:
        start = self.trace.start
        return Panel(
            title=_TITLES[turn],
            caption=self._narrator.caption,
            shape=(self.game.n, self.game.n),
            shades=partial(self._shades, step, turn),
            texts=StampedTexts(partial(self._texts, step, turn), partial(self._stamps, step, turn)),
            marks=marks,
            tags=[(start[1:], msg("START"))] if turn == start[0] else [],
            ask=partial(self._ask, step, turn),
            rows=Axis("i", origin=1),
            columns=Axis("j", origin=1),
            exact=self._exact,
            locate=locator(STATES, turn),
        )

    def _shades(self, step: int, turn: int, window: Window) -> Array:
        """Only the rows that the front has crossed since the last call are worked out again."""
        if len(range(self.game.n)[window[0]]) == 1:  # A look at one cell must not cost the kept rows.
            return self._fresh_shades(step, turn, window)
        front, last = self.trace.front(step, turn), self._last_shaded.get(turn)
        if last is None or last[0] != window:
            shades = self._fresh_shades(step, turn, window)
        else:
            rows, shades = range(self.game.n)[window[0]], last[2].copy()
            low = bisect_left(rows, min(front.start, last[1].start))
            high = bisect_left(rows, max(front.stop, last[1].stop))
            if crossed := rows[low:high]:
                part = slice(crossed.start, crossed.stop, crossed.step)
                shades[low:high] = self._fresh_shades(step, turn, (part, window[1]))
        shades.flags.writeable = False
        self._last_shaded[turn] = window, front, shades
        return shades

    def _fresh_shades(self, step: int, turn: int, window: Window) -> Array:
        (chances,), filled = self.trace.chances_at(step, window, turn)
        shades = Shade.VALUE.at(self._strengths(chances))
        shades[chances == 0] = Shade.PLAIN
        shades[~filled | self._secrets(turn, window) if self.hide_answer else ~filled] = Shade.EMPTY
        return shades

    def _texts(self, step: int, turn: int, window: Window) -> list[list[str]]:
        (_, values), filled = self.trace.values_at(step, window, turn)
        texts = [
            [in_cell(value) if is_filled else "" for value, is_filled in zip(*row, strict=True)]
            for row in zip(values.tolist(), filled.tolist(), strict=True)
        ]
        for row, column in np.argwhere(filled & self._secrets(turn, window)).tolist():
            texts[row][column] = UNKNOWN
        return texts

    def _stamps(self, step: int, turn: int, window: Window) -> Array:
        (_, values), filled = self.trace.values_at(step, window, turn)
        return np.where(filled, values, -1)

    def _secrets(self, turn: int, window: Window) -> Array:
        """Which cells hold the answer, or a part of it, while it is hidden."""
        rows, columns = (np.arange(self.game.n)[part] for part in window)
        hidden = [slot for slot in self._narrator.answer_slots if self.hide_answer and slot[0] == turn]
        # They are always in one row.
        in_row = np.isin(rows, [slot[1] for slot in hidden[:1]])
        return np.outer(in_row, np.isin(columns, [slot[2] for slot in hidden]))

    def _ask(self, step: int, turn: int, cell: Cell) -> Explanation:
        return self._narrator.state((turn, *cell), step, self.hide_answer)


def arithmetic_of(game: Game, playing: Playing) -> str:
    """The one that was chosen, if this game allows it."""
    return "decimal" if table_fault(game, playing.arithmetic) else playing.arithmetic


def state_show(game: Game, playing: Playing, progress: Progress = unwatched) -> StateShow:
    """The one way from what is being played to the Show, for the window and every export."""
    return StateShow(game, playing.method, arithmetic_of(game, playing), playing.hide_answer, progress)
