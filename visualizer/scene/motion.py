"""A step in beats, as data: what moves from where to where, and when, in a time from 0 to 1.

The cells that the step reads light up. Their numbers travel into the formula, the losers fade, and the rest
run together into the result. A formula with a second result, such as a count, does that again. Then the
results travel to their cells, which show their old contents until they land. Time 1 is the still picture.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from visualizer.base.formula import BestOf, Leaf, LineRole, TableCell, TextRun, leaves, nodes
from visualizer.scene.model import AtCall, AtCell, AtRun, Chip, Flight, Panel, Role, Scene, Shade
from visualizer.solver.trace import Array, Cell, Kind, Window
from visualizer.teaching.explanation import Explanation

LOSER_OPACITY = 0.42
# The beats, in seconds.
_LIGHT, _GATHER, _DECIDE, _COMBINE, _DELIVER, _FLOW, _CLIMB = 0.2, 0.85, 0.35, 0.45, 0.65, 1.2, 0.8
_PLAIN, _BLINK, _BREATH = 0.4, 0.12, 0.1
_STAGGER = 0.3  # the share of a beat over which its flights set off, one after another
_MOST_FLIGHTS = 12  # of a beat
_CONSTANT = Chip(Role.TESTED)  # for a number that no cell holds
_WRITTEN = (Role.CURRENT, Role.READER)
_NAMING = (LineRole.TARGET, LineRole.GENERAL)


class Fade(NamedTuple):
    """A run's opacity goes from `first` to `last`. Those of one run multiply."""

    start: float
    stop: float
    first: float = 0.0
    last: float = 1.0

    def at(self, time: float) -> float:
        return self.first + (self.last - self.first) * progress(time, self.start, self.stop)


class Held(NamedTuple):
    """What a cell shows until its new value lands."""

    cell: AtCell
    text: str
    shade: int
    until: float


@dataclass(frozen=True, eq=False)
class Motion:
    scene: Scene
    seconds: float  # its natural length
    chips: Mapping[AtRun, Chip]  # the formula's numbers that belong to a cell
    fades: Mapping[AtRun, Sequence[Fade]]
    rows: Mapping[tuple[int, int], Fade] = field(default_factory=dict)  # by side and row: those that wait
    flights: Sequence[Flight] = ()
    held: Sequence[Held] = ()
    lit: float = 1.0  # when the marks and the arrows have come in
    decided: float = 0.0  # until when the chosen arrows look like the others
    _phases: dict[tuple[int, int, bool], Panel] = field(default_factory=dict, init=False)

    def opacity(self, run: AtRun, time: float) -> float:
        return math.prod((one.at(time) for one in self.fades.get(run, ())), start=self.row_opacity(run, time))

    def row_opacity(self, run: AtRun, time: float) -> float:
        return self.rows[run[:2]].at(time) if run[:2] in self.rows else 1.0

    def fades_between(self, first: float, second: float) -> bool:
        """Whether the formula looks different at two times."""
        fades = chain(self.rows.values(), *self.fades.values())
        return any(one.at(first) != one.at(second) for one in fades)

    def flying(self, time: float) -> list[Flight]:
        return [flight for flight in self.flights if flight.start <= time < flight.stop]

    def panel_time(self, time: float) -> float:
        """What to give a panel's painter."""
        return progress(time, 0, self.lit)

    def scene_at(self, time: float) -> Scene:
        """A panel is the same object for as long as it looks the same, so its picture can be kept."""
        if time >= 1:
            return self.scene
        links = self.scene.links
        if time < self.decided:
            links = [one._replace(role=Role.READ) if one.role is Role.CHOSEN else one for one in links]
        panels = [self._panel_at(place, time) for place in range(len(self.scene.panels))]
        return replace(self.scene, panels=panels, links=links)

    def _panel_at(self, place: int, time: float) -> Panel:
        held = [one for one in self.held if one.cell.panel == place and time < one.until]
        panel = self.scene.panels[place]
        undecided = time < self.decided and any(one.role is Role.CHOSEN for one in panel.arrows)
        if (phase := (place, len(held), undecided)) not in self._phases:
            panel = _undecided(panel) if undecided else panel
            self._phases[phase] = _holding(panel, held) if held else panel
        return self._phases[phase]


def progress(time: float, start: float, stop: float) -> float:
    """How much of a span has passed, from 0 to 1."""
    return 1.0 if time >= stop else 0.0 if time <= start else (time - start) / (stop - start)


def without_beats(scene: Scene, language: str = "en") -> Motion:
    """Only the marks and the arrows come in. Its time 1 is that of the step's whole motion."""
    chips: dict[AtRun, Chip] = {}
    fades: dict[AtRun, list[Fade]] = {}
    for side, explanation in _sides(scene):
        for term in _terms(scene, side, explanation, language):
            if term.cell and not term.is_name:
                chips[term.at] = _chip(scene, term.cell)
            elif term.run.leaf and term.run.leaf.cell and not term.is_name:  # of a table that is not on show
                chips[term.at] = Chip(Role.CURRENT if term.is_result else Role.READ)
            if term.run.losing and not term.is_name:
                fades[term.at] = [Fade(0, 0, 1, LOSER_OPACITY)]
    return Motion(scene, (not scene.flights and scene.seconds) or _PLAIN, chips, fades)


def motion_of(before: Scene | None, scene: Scene, language: str = "en") -> Motion:
    """The step that leads to a scene. The language is that in which its formula's runs are counted."""
    plain = without_beats(scene, language)
    script = _Script(before, scene, plain.chips)
    if not scene.counter:  # A step after the fill only quotes working that has been seen.
        for side, explanation in _sides(scene):
            script.work_out(list(_terms(scene, side, explanation, language)))
    script.finish()
    return script.motion(plain) if script.flights else plain


def _result_of(term: _Term, results: Sequence[_Term]) -> AtRun:
    """Where a row gives two numbers, each takes in the terms of its own kind."""
    fields = {one.run.leaf.field: one.at for one in reversed(results) if one.run.leaf}
    return fields.get(term.run.leaf.field if term.run.leaf else 0, results[0].at)


class _Term(NamedTuple):
    at: AtRun
    run: TextRun
    cell: AtCell | None  # where its leaf's cell is drawn
    is_name: bool
    is_spare: bool  # It lies in an option that only tied with the winner.

    @property
    def is_result(self) -> bool:
        return bool(self.run.leaf and self.run.leaf.is_result)


def _sides(scene: Scene) -> Iterator[tuple[int, Explanation]]:
    return enumerate(filter(None, (scene.explanation, scene.compared)))


def _terms(scene: Scene, side: int, explanation: Explanation, language: str) -> Iterator[_Term]:
    choices = (node for node in nodes(explanation.formula.expression or "") if isinstance(node, BestOf))
    spare = {id(leaf) for choice in choices for tie in choice.ties for leaf in leaves(choice.operands[tie])}
    for row, (role, runs) in enumerate(explanation.rows(language)):
        for index, run in enumerate(runs):
            is_name = role in _NAMING or bool(run.leaf and not run.leaf.value)
            yield _Term(
                AtRun(side, row, index), run, _drawn_at(scene, run.leaf), is_name, id(run.leaf) in spare
            )


def _drawn_at(scene: Scene, leaf: Leaf | None) -> AtCell | None:
    if leaf is None or leaf.cell is None or (slot := scene.slot_of(leaf.cell)) is None:
        return None
    height, width = scene.panels[slot[0]].shape
    return AtCell(*slot, leaf.field) if 0 <= slot[1] < height and 0 <= slot[2] < width else None


def _role(scene: Scene, cell: AtCell) -> Role | None:
    """Of the topmost mark on a cell."""
    marks = reversed(scene.panels[cell.panel].marks)
    return next((mark.role for mark in marks if mark.cell == cell[1:3]), None)


def _chip(scene: Scene, cell: AtCell) -> Chip:
    panel, role = scene.panels[cell.panel], _role(scene, cell) or Role.READ
    is_lit = role is Role.CURRENT and not panel.is_input
    return Chip(role) if is_lit else Chip(role, panel.shades(_window_of(cell)).item())


def _window_of(cell: AtCell) -> Window:
    return slice(cell.row, cell.row + 1, 1), slice(cell.column, cell.column + 1, 1)


def _text(scene: Scene, cell: AtCell) -> str:
    return scene.panels[cell.panel].texts(_window_of(cell))[0][0]


def _count(scene: Scene, cell: AtCell) -> str:
    """It is under a cell's number, and above any old value in brackets."""
    _, second, *_ = *_text(scene, cell).split("\n"), ""
    return "" if second.startswith("(") else second


def _rounds(terms: Sequence[_Term]) -> Iterator[list[_Term]]:
    """The rows up to each that has a result, so that a score is worked out before its count."""
    start = 0
    ends = {term.at.row for term in terms if term.is_result}
    for index, term in enumerate(terms, 1):
        if index == len(terms) or (term.at.row in ends and terms[index].at.row != term.at.row):
            yield list(terms[start:index])
            start = index


class _Script:
    """Writes the beats down in seconds. Two formulas that are compared are worked out side by side."""

    def __init__(self, before: Scene | None, scene: Scene, chips: Mapping[AtRun, Chip]) -> None:
        self._before, self._scene, self._chips = before, scene, chips
        self.flights: list[Flight] = []
        self._fades: dict[AtRun, list[Fade]] = {}
        self._rows: dict[tuple[int, int], Fade] = {}
        self._held: dict[AtCell, Held] = {}
        self._results: list[_Term] = []
        self._now = self._end = self._decided = 0.0

    def work_out(self, terms: Sequence[_Term]) -> None:
        self._now = _LIGHT
        earlier: list[_Term] = []
        for terms_of_a_round in _rounds(terms):
            self._round(terms_of_a_round, earlier)
            earlier += terms_of_a_round
        self._end = max(self._end, self._now)

    def finish(self) -> None:
        """The last beat: results go to their cells, and a call's value up its edge."""
        scene = self._scene
        start = self._now = (
            max((self._end, *(one.stop for one in self.flights))) + _BREATH if self.flights else _LIGHT
        )
        if scene.flights:
            self._own_flights()
        else:
            self._deliver()
        self._end, self._now = self._now, start
        if scene.tree and not scene.counter and (up := scene.tree.returning) and up.head >= 0:
            flight = Flight(AtCall(up.tail), AtCall(up.head), up.value, Chip(Role.CURRENT), merges=True)
            self._beat([flight], _CLIMB)
        self._end = max(self._end, self._now)

    def motion(self, plain: Motion) -> Motion:
        whole = self._end
        fades = {
            run: [one._replace(start=one.start / whole, stop=one.stop / whole) for one in some]
            for run, some in self._fades.items()
        }
        return replace(
            plain,
            seconds=whole,
            fades={**plain.fades, **fades},
            rows={row: Fade(one.start / whole, one.stop / whole) for row, one in self._rows.items()},
            flights=[one._replace(start=one.start / whole, stop=one.stop / whole) for one in self.flights],
            held=[one._replace(until=one.until / whole) for one in self._held.values()],
            lit=_LIGHT / whole,
            decided=self._decided / whole,
        )

    def _round(self, terms: Sequence[_Term], earlier: Sequence[_Term]) -> None:
        begun, values = self._now, [term for term in terms if not term.is_name]
        results = [term for term in values if term.is_result]
        sources = [term for term in values if term.cell and not term.is_result][:_MOST_FLIGHTS]
        self._results += results
        inward = [Flight(one.cell, one.at, one.run.text, self._chips[one.at]) for one in sources if one.cell]
        for term, flight in zip(sources, self._beat(inward, _GATHER), strict=True):
            self._fade(term, Fade(flight.stop, flight.stop))
        if losers := [term for term in values if term.run.losing]:
            self._decided = self._decided or self._now + _BREATH
            for term in losers:
                self._fade(term, Fade(self._now + _BREATH, self._now + _DECIDE, 1, LOSER_OPACITY))
            self._now += _DECIDE
        decided, gathering = self._now, {term.at.row for term in sources}
        if results and sources:
            numbers = (
                one for one in values if one.run.leaf and one.at.row in gathering and not one.is_result
            )
            kept = [one for one in numbers if not (one.run.losing or one.is_spare)][:_MOST_FLIGHTS]
            joining = [
                Flight(
                    one.at,
                    _result_of(one, results),
                    one.run.text,
                    self._chips.get(one.at, _CONSTANT),
                    merges=True,
                )
                for one in kept
            ]
            self._beat(joining, _COMBINE, stagger=0)
        elif results:
            self._carry(results[0], [*earlier, *terms])
        if not self.flights:
            return
        # A row is not seen before its turn, which for a row of further working is after the choice.
        for term in terms:
            if term.is_result:
                self._fade(term, Fade(self._now - _BLINK * bool(sources), self._now))
            if earlier or (sources and term.at.row > max(gathering)):
                turn = begun if earlier else decided
                self._rows[term.at[:2]] = Fade(turn - _BLINK, turn)

    def _carry(self, result: _Term, terms: Sequence[_Term]) -> None:
        """A result with no numbers of its own before it comes straight from the cells that are named above.

        A cell's second number goes with its first: the count of an option that lost is knocked out by the
        count of the one that won.
        """
        assert result.run.leaf
        scene, field = self._scene, result.run.leaf.field
        read = [
            (term.cell._replace(field=field), term.run)
            for term in terms
            if term.cell and term.at.row and not term.is_result and (field or term.is_name)
        ]
        if not field:
            read = [(cell, run) for cell, run in read if not run.losing]
            if len(read) == 1 and read[0][1].leaf and read[0][1].leaf.value == result.run.text:
                cell = read[0][0]
                self._beat([Flight(cell, result.at, result.run.text, _chip(scene, cell))], _GATHER)
            return
        counts = [(cell, run.losing, _count(scene, cell)) for cell, run in read]
        won = [(cell, count) for cell, losing, count in counts if count and not losing]
        lost = [(cell, count) for cell, losing, count in counts if count and losing]
        if len(won) != 1:
            return
        for cell, count in lost[:1]:
            (dropped,) = self._beat([Flight(cell, result.at, count, _chip(scene, cell))], _GATHER * 0.8)
            waits = dropped._replace(tail=result.at, start=self._now, stop=self._now + _GATHER * 0.7)
            falls = waits._replace(head=None, start=waits.stop, stop=waits.stop + _DECIDE)
            self.flights += [waits, falls._replace(chip=Chip(Role.WRONG))]
        cell, count = won[0]
        self._beat([Flight(cell, result.at, count, _chip(scene, cell))], _GATHER * 0.8)

    def _deliver(self) -> None:
        scene = self._scene
        if scene.kind in (Kind.CALL, Kind.MEMO_HIT):
            return
        written = [
            (term, term.cell)
            for term in self._results[:_MOST_FLIGHTS]
            if term.cell and _role(scene, term.cell) in _WRITTEN and _text(scene, term.cell)
        ]
        outward = [Flight(term.at, cell, term.run.text, self._chips[term.at]) for term, cell in written]
        self._beat(outward, _DELIVER, landing_together=True)
        for term, cell in written:
            self._hold(cell, self._now, term.run.leaf.cell if term.run.leaf else None)

    def _own_flights(self) -> None:
        start, length = self._now, self._scene.seconds or _FLOW
        for one in self._scene.flights:
            self.flights.append(
                one._replace(start=start + one.start * length, stop=start + one.stop * length)
            )
            if isinstance(one.head, AtCell):
                self._hold(one.head, self.flights[-1].stop)
        self._now += length

    def _beat(
        self,
        flights: Sequence[Flight],
        seconds: float,
        stagger: float = _STAGGER,
        *,
        landing_together: bool = False,
    ) -> list[Flight]:
        """Sends them off, and moves on to when the last has landed."""
        if not flights:
            return []
        gaps = len(flights) - 1
        delay = seconds * stagger / gaps if gaps else 0
        early = 0 if landing_together else delay
        timed = [
            one._replace(start=self._now + index * delay, stop=self._now + seconds - (gaps - index) * early)
            for index, one in enumerate(flights)
        ]
        self.flights += timed
        self._now += seconds
        return timed

    def _fade(self, term: _Term, fade: Fade) -> None:
        self._fades.setdefault(term.at, []).append(fade)

    def _hold(self, cell: AtCell, until: float, named: TableCell | None = None) -> None:
        """`named` finds the cell in the scene before, whose panels may be other slices."""
        cell, before = cell._replace(field=0), self._before
        was = before and (_drawn_at(before, Leaf(cell=named)) if named else self._same_cell(before, cell))
        if cell in self._held:
            self._held[cell] = self._held[cell]._replace(until=max(until, self._held[cell].until))
        elif before and was:
            shade = before.panels[was.panel].shades(_window_of(was)).item()
            self._held[cell] = Held(cell, _text(before, was), shade, until)
        else:
            self._held[cell] = Held(cell, "", Shade.EMPTY, until)

    def _same_cell(self, before: Scene, cell: AtCell) -> AtCell | None:
        shapes = [[panel.shape for panel in one.panels] for one in (before, self._scene)]
        return cell if shapes[0] == shapes[1] else None


def _undecided(panel: Panel) -> Panel:
    weight = min(arrow.weight for arrow in panel.arrows)
    arrows = [
        arrow._replace(role=Role.READ, weight=weight) if arrow.role is Role.CHOSEN else arrow
        for arrow in panel.arrows
    ]
    return replace(panel, arrows=arrows)


def _holding(panel: Panel, held: Sequence[Held]) -> Panel:
    def places(window: Window) -> Iterator[tuple[Cell, Held]]:
        rows, columns = (range(size)[part] for size, part in zip(panel.shape, window, strict=True))
        for one in held:
            if one.cell.row in rows and one.cell.column in columns:
                yield (rows.index(one.cell.row), columns.index(one.cell.column)), one

    def texts(window: Window) -> list[list[str]]:
        found = [list(line) for line in panel.texts(window)]
        for (row, column), one in places(window):
            found[row][column] = one.text
        return found

    def shades(window: Window) -> Array:
        found = panel.shades(window).copy()
        for place, one in places(window):
            found[place] = Shade.EMPTY if one.shade == Shade.ABSENT else one.shade
        return found

    return replace(panel, texts=texts, shades=shades)
