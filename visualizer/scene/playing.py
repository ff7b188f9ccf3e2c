"""What is being played. The window and every export build their Show from this one value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from visualizer.formats.reading import SavedDocument
from visualizer.solver.subject import Case, method_of
from visualizer.solver.trace import Cell

TABLE = "table"  # the view that every subject has
TREE, BOTH = "tree", "both"  # of a recursion: its calls in place of the table, or beside it
INPUT_TREE = "input"  # of a recursion that goes down a tree: its work, written on that tree


class Simulation(NamedTuple):
    games: int
    seed: int
    estimates: int | None = None  # how many are on the chart, if the run has not ended


class LessonRoutes(NamedTuple):
    """Routes that a lesson draws, for as long as its input, method and step are on show."""

    case: Case
    method: str
    step: int | None
    routes: Sequence[Sequence[Cell]]


@dataclass(frozen=True, eq=False)
class Edit:
    """The latest edit, for as long as what it changed is on show."""

    before: Case
    path: Sequence[Cell] | None = None  # that was on show, if it was not the first


@dataclass(frozen=True)
class Playing:
    """A subject reads the fields that mean something to it."""

    method: str
    order: str | None = None  # kept while the method has no table, for the next that has
    step: int | None = 0  # None: the finished table
    compared: str | None = None  # a second method, beside the first
    path: int | None = None  # which optimal path; None is the first, if there is one
    view: str | None = None  # None is the subject's usual one
    hide_answer: bool = False
    show_survivors: bool = False
    routes: LessonRoutes | None = None
    cumulative: bool = False
    arithmetic: str = "decimal"
    simulation: Simulation | None = None
    table: str | None = None  # of a program; None is its main one
    unrolled: bool = True
    layer: int | None = None  # the slice of a table of three dimensions; None follows the step
    memo: bool = True  # False plays a recursion as it would run with none
    edit: Edit | None = None
    ripple: bool = False  # whether the steps are those of the edit spreading, in place of the fill's
    stops: tuple[int, ...] = ()  # in order. Those past the last step wait for a longer run.

    @classmethod
    def as_saved(cls, saved: SavedDocument) -> Playing:
        """What was on show when a document was saved."""
        method = method_of(saved.case.problem, saved.method)
        return cls(
            method,
            saved.order,
            saved.step,
            compared=None if saved.compare == method else saved.compare,
            path=int(saved.path) if saved.path else None,
            view=saved.view,
            show_survivors=saved.survivors,
            cumulative=saved.cumulative,
            arithmetic=saved.values,
            simulation=Simulation(saved.games, saved.seed),
            table=saved.table,
            unrolled=saved.unrolled,
            layer=saved.layer,
            memo=saved.memo,
            stops=saved.stops,
        )

    def saved_with(self, case: Case, title: str = "", notes: str = "") -> SavedDocument:
        """The document that opens on what is being played."""
        simulation = self.simulation or Simulation(SavedDocument.games, SavedDocument.seed)
        return SavedDocument(
            case,
            title,
            notes,
            self.method,
            self.order,
            None if self.ripple else self.step,
            self.table,
            self.unrolled,
            self.layer,
            compare=self.compared,
            path=str(self.path) if self.path else None,
            survivors=self.show_survivors,
            view=self.view,
            memo=self.memo,
            cumulative=self.cumulative,
            values=self.arithmetic,
            games=simulation.games,
            seed=simulation.seed,
            stops=self.stops,
        )

    @property
    def in_fractions(self) -> bool:
        return self.arithmetic == "fraction"

    @property
    def methods(self) -> list[str]:
        return [self.method, *([self.compared] if self.compared else [])]

    def solves_as(self, other: Playing) -> bool:
        """Whether only the showing differs, so that nothing need be solved again."""
        return (self.methods, self.order, self.arithmetic) == (other.methods, other.order, other.arithmetic)

    def changed(self, **changes: Any) -> Playing:
        new = replace(self, **changes)
        if new.compared == new.method:
            new = replace(new, compared=None)
        return new if new.solves_as(self) else replace(new, path=changes.get("path"))
