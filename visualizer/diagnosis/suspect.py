"""A mistake is named only if making it gives every answer that the program gave."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from visualizer.base.messages import Message, Words, msg
from visualizer.base.progress import Progress
from visualizer.solver.subject import Case

FEWEST_CASES = 5  # On fewer, many mistakes give the same answers.
_MOST_NAMED = 2
_LITERAL = re.compile(r"\b(0x[\da-f]{1,8}|\d{1,10})(?:\s*(e|\*\*|<<)\s*(\d\d?))?\b", re.IGNORECASE)

OVERFLOW = msg("let a 32-bit integer overflow")
UNREDUCED = (
    msg("missed a modulus"),
    msg("The number is right but for the modulus. Take it again after the last addition."),
)


class Suspect(NamedTuple):
    """One way of making a mistake. Several may share a name."""

    name: Words
    advice: Words
    gives: Callable[[Any, str], bool]  # whether it leads from a case to an answer
    is_broad: bool = False  # It takes in a narrower mistake, so it is named only if no other is.


def answering(name: Words, advice: Words, answer: Callable[[Any], object]) -> Suspect:
    return Suspect(name, advice, lambda case, got: str(answer(case)) == got)


def wrong_modulus(modulus: int, right: int) -> tuple[Message, Message]:
    return (
        msg("worked modulo {modulus:,}", modulus=modulus),
        msg("The judge wants the answer modulo {modulus:,}.", modulus=right),
    )


def wrapped(value: int, bits: int = 32) -> int:
    """As a signed integer of C++ or Java holds it."""
    half = 1 << bits - 1
    return (value + half) % (2 * half) - half


def remainder(value: int, modulus: int) -> int:
    """As in C++ and Java, where it keeps the sign."""
    return value % modulus if value >= 0 else -(-value % modulus)


def constants_in(source: str) -> list[int]:
    """The numbers that a program spells out, such as 9999, 1e4, 10**4 or 1 << 10, largest first."""
    found = set()
    for digits, operator, power in _LITERAL.findall(re.sub(r"(?<=\d)[_'](?=\d)", "", source).lower()):
        base, exponent = int(digits, 16 if "x" in digits else 10), int(power or 0)
        found.add(
            {"": base, "e": base * 10**exponent, "**": base**exponent, "<<": base << exponent}[operator]
        )
    return sorted(found, reverse=True)


def convicted(suspects: Iterable[Suspect], answers: Sequence[tuple[Case, str]], progress: Progress) -> Words:
    """`answers` starts with the failure, which clears most suspects at once."""
    if len(answers) < FEWEST_CASES:
        return ""

    def gives_all(suspect: Suspect) -> bool:
        for index, (case, got) in enumerate(answers):
            progress(index / len(answers))
            if not suspect.gives(case, got):
                return False
        return True

    found: list[Suspect] = []
    for suspect in sorted(suspects, key=lambda one: one.is_broad):
        is_new = all(suspect.name != one.name and suspect.advice != one.advice for one in found)
        if is_new and len(found) < (1 if suspect.is_broad else _MOST_NAMED) and gives_all(suspect):
            found.append(suspect)
    if not found:
        return ""
    return (
        msg("Likely mistake: {mistake}.", mistake=found[0].name),
        msg("Making it gives your program's answer on all {cases:,} inputs compared.", cases=len(answers)),
        found[0].advice,
        *(msg("This would give it too: {mistake}.", mistake=other.name) for other in found[1:]),
    )
