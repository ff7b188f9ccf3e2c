"""A subject is a kind of thing that a tab holds, such as a grid. Each layer has a folder for it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

from visualizer.base.messages import InputError, msg


class Problem(Protocol):
    @property
    def subject(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def methods(self) -> Collection[str]:
        """The default first."""

    def case_of(self, plain: Any) -> Case:
        """The inverse of a case's `plain`. May raise InputError."""


class Case(Protocol):
    """A problem together with its input. It never changes."""

    @property
    def problem(self) -> Problem: ...

    def plain(self) -> list[Any]:
        """The input as a document holds it."""

    def patch_to(self, other: Self) -> Patch | None:
        """None if the two are equal."""


class Patch(Protocol):
    """What turns one input into another, in little memory."""

    @property
    def size(self) -> int:
        """In bytes."""

    def swap(self, case: Any, /) -> tuple[Case, Patch]:
        """The patched input, and the patch that leads back."""


@dataclass(frozen=True)
class Replacement:
    """The patch for an input that is small anyway."""

    case: Case
    size: int = 0

    def swap(self, case: Case) -> tuple[Case, Patch]:
        return self.case, Replacement(case, self.size)


def method_of(problem: Problem, name: str | None) -> str:
    """The name of a problem's method, or of its default."""
    if name is None:
        return next(iter(problem.methods))
    if name not in problem.methods:
        raise InputError(
            msg(
                "{problem} has no method “{name}”. Choose from: {names}.",
                problem=problem.name,
                name=name,
                names=", ".join(problem.methods),
            )
        )
    return name


def is_list_of(items: object, kind: type) -> bool:
    return (
        isinstance(items, Sequence)
        and not isinstance(items, str)
        and all(isinstance(item, kind) for item in items)
    )
