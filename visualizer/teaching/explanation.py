"""The shapes that a lesson's words come in."""

from dataclasses import dataclass
from typing import NamedTuple

from visualizer.base.messages import Message, Words
from visualizer.solver.trace import Kind


@dataclass(frozen=True)
class Explanation:
    """Why a cell holds its value.

    A formula's first line names the cell, the next is the recurrence in general, the rest put in the
    numbers, and the last is the result.
    """

    title: Words
    sentence: Words = ""
    formula: tuple[Words, ...] = ()
    given: Words = ""  # what someone who is asked for the value needs, and no table shows


@dataclass(frozen=True)
class Headline:
    """The answer as it is shown: a large figure and what it means."""

    figure: Words
    meaning: Words = ""
    wrong: bool = False


class Introduction(NamedTuple):
    title: Message
    judge: str
    rules: Message  # two sentences
    moves: Words


class Line(NamedTuple):
    """A line of a listing, and the kinds of step that run it."""

    code: str
    kinds: frozenset[Kind] = frozenset()
