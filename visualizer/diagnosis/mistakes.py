"""What a mistake is, and how one is named from a wrong cell or from a program's answers.

The mistakes themselves are in `problems`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from visualizer.base.messages import Message, Words, msg
from visualizer.base.progress import Progress
from visualizer.solver.grid.problem import MODULUS, Entry
from visualizer.solver.grid.solution import Solution
from visualizer.solver.grid.table import GridTable, Working
from visualizer.solver.subject import Case
from visualizer.solver.trace import Cell

# What somebody says a cell holds: a number for some of its fields, or None for no value at all.
Claim: TypeAlias = Mapping[int, int] | None
Outcomes: TypeAlias = Iterator[Entry | None]
Solver: TypeAlias = Callable[[Any], object]  # from a case to its answer
FEWEST_CASES = 5  # On fewer, many mistakes give the same answers.
_MOST_NAMED = 2
_LITERAL = re.compile(r"\b(0x[\da-f]{1,8}|\d{1,10})(?:\s*(e|\*\*|<<)\s*(\d\d?))?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Mistake:
    """It shows in a cell, in a program's answers, or in both. The advice never gives the right value away."""

    name: Message = field(hash=False)
    advice: Message = field(hash=False)
    # The entries that it may give one cell, from that cell's neighbours. Practice and table checks ask this.
    outcomes: Callable[[GridTable, Working], Iterable[Entry | None]] = lambda table, working: ()
    # For each way in which a whole program makes it: whether that leads from a case to an answer.
    variants: Sequence[Callable[[Any, str], bool]] = field(default=(), compare=False)
    is_broad: bool = False  # It takes in a narrower mistake, so it is named only if no other is.

    def made_by(self, *solvers: Solver) -> "Mistake":
        """The same mistake, with these wrong solvers as its variants."""
        return replace(self, variants=[partial(_answers, solver) for solver in solvers])


def _answers(solver: Solver, case: Case, got: str) -> bool:
    return str(solver(case)) == got


class WrongMethod(NamedTuple):
    """A method that the solver has, and that is wrong on purpose."""

    title: Message
    flaw: Message

    def as_mistake(self, name: str) -> Mistake:
        mistake = Mistake(msg("used the method “{method}”", method=self.title), self.flaw)
        return mistake.made_by(lambda board: Solution.of(board, name).answer())


def agrees(table: GridTable, claim: Claim, entry: Entry | None) -> bool:
    """Whether a claim is that entry. A count may be whole or a residue, and a lone 0 means no path."""
    counting = table.method.recurrence.count_field
    if claim is None or entry is None:
        return entry is None and (claim is None or dict(claim) == {counting: 0})
    return all(
        value == entry[field] or (field == counting and value >= 0 and (value - entry[field]) % MODULUS == 0)
        for field, value in claim.items()
    )


def fitting(mistakes: Iterable[Mistake], table: GridTable, cell: Cell, claim: Claim) -> list[Mistake]:
    """The mistakes that lead from the right neighbours to a wrong claim, the likeliest first."""
    working = table.working(cell)
    if agrees(table, claim, working.entry):
        return []
    return [
        mistake
        for mistake in mistakes
        if any(agrees(table, claim, outcome) for outcome in mistake.outcomes(table, working))
    ]


def giving_every_answer(
    mistakes: Iterable[Mistake], answers: Sequence[tuple[Case, str]], progress: Progress
) -> list[Mistake]:
    """The first two mistakes of which one variant gives all of a program's answers, right and wrong.

    The failure alone says little: on [[5]], a dungeon with no clamp gives -4, and so do other slips. So the
    variant must also give the answers on the other inputs that were tried. `answers` starts with the
    failure, which rules out most variants at once. A program with two mistakes, or with a variant that is
    not listed, gets no name. Two mistakes that agree on every input tried are both named.
    """
    if len(answers) < FEWEST_CASES:
        return []

    def gives_all(variant: Callable[[Any, str], bool]) -> bool:
        for index, (case, got) in enumerate(answers):
            progress(index / len(answers))
            if not variant(case, got):
                return False
        return True

    found: list[Mistake] = []
    for mistake in sorted(mistakes, key=lambda one: one.is_broad):
        is_new = all(mistake.name != one.name and mistake.advice != one.advice for one in found)
        has_room = len(found) < (1 if mistake.is_broad else _MOST_NAMED)
        if is_new and has_room and any(map(gives_all, mistake.variants)):
            found.append(mistake)
    return found


def diagnosis(mistakes: Sequence[Mistake], grounds: Words = "") -> Words:
    """Names the first mistake, with the grounds for it and its advice, and then the second."""
    if not mistakes:
        return ""
    first, *others = mistakes[:_MOST_NAMED]
    return (
        msg("Likely mistake: {mistake}.", mistake=first.name),
        grounds,
        first.advice,
        *(msg("This would give it too: {mistake}.", mistake=other.name) for other in others),
    )


def constants_in(source: str) -> list[int]:
    """The numbers that a program spells out, such as 9999, 1e4, 10**4 or 1 << 10, largest first."""
    found = set()
    for digits, operator, power in _LITERAL.findall(re.sub(r"(?<=\d)[_'](?=\d)", "", source).lower()):
        base, exponent = int(digits, 16 if "x" in digits else 10), int(power or 0)
        found.add(
            {"": base, "e": base * 10**exponent, "**": base**exponent, "<<": base << exponent}[operator]
        )
    return sorted(found, reverse=True)
