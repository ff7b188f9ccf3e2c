"""What comes of reading: a case with notes, a saved document, or a question."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from visualizer.base.messages import InputError, Message, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.solver.subject import Case, Problem

SUFFIX = ".dpviz"  # of a saved document
MOST_CHOICES = 8


@dataclass(frozen=True)
class SavedDocument:
    case: Case
    title: str = ""
    notes: str = ""
    method: str | None = None
    order: str | None = None
    step: int | None = 0  # None: the finished table
    table: str | None = None  # the one on show, where there are several
    unrolled: bool = True
    layer: int | None = None
    compare: str | None = None  # a second method
    path: str | None = None  # the number of the optimal path
    survivors: bool = False
    view: str | None = None  # None is the subject's usual one
    memo: bool = True
    cumulative: bool = False
    values: str = "decimal"
    games: int = 100_000  # of a simulation
    seed: int = 1
    stops: tuple[int, ...] = ()  # steps, in order, at which playing waits


@dataclass(frozen=True)
class Reading:
    case: Case
    notes: tuple[Message, ...] = ()  # what was skipped
    saved: SavedDocument | None = None
    instead: Choice | None = None  # another reading, which the user may have meant

    def noting(self, *notes: Message) -> Reading:
        return replace(self, notes=(*notes, *self.notes))


@dataclass(frozen=True)
class Choice:
    label: Message
    read: Callable[[], Reading]


class Ambiguous(InputError):
    """Input with several readings. The message names them, and each choice takes one."""

    def __init__(self, message: Message, choices: Iterable[Choice]) -> None:
        super().__init__(message)
        self.choices = tuple(choices)


@dataclass(frozen=True)
class ReadRequest:
    """What the caller expects to read."""

    problem: Problem
    may_switch: bool = False
    progress: Progress = unwatched

    def later(self) -> ReadRequest:
        """For a choice, which is read after the job that asked has ended."""
        return replace(self, progress=unwatched)

    def admit(self, found: Problem) -> None:
        if found is not self.problem and not self.may_switch:
            raise InputError(
                msg(
                    "This looks like input for {found}, not for {wanted}.",
                    found=found.name,
                    wanted=self.problem.name,
                )
            )
