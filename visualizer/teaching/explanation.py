"""The shapes that a lesson's words come in."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import dropwhile
from typing import NamedTuple

from visualizer.base.formula import NO_FORMULA, Formula, LineRole, Runs, text_of_runs
from visualizer.base.messages import Message, Words, say
from visualizer.solver.trace import Kind


class PartStyle(Enum):
    """How a part of an explanation is set, in the window and in every export."""

    TITLE = auto()
    TARGET = auto()  # in the colour of the current cell
    GENERAL = auto()  # muted, being the same from step to step
    STEP = auto()
    CONCLUSION = auto()
    SENTENCE = auto()

    @property
    def is_formula(self) -> bool:
        """Such parts are in a font of fixed width."""
        return self not in (PartStyle.TITLE, PartStyle.SENTENCE)

    @property
    def is_bold(self) -> bool:
        return self in (PartStyle.TITLE, PartStyle.TARGET, PartStyle.CONCLUSION)


class ExplanationPart(NamedTuple):
    style: PartStyle
    text: str
    runs: Runs = ()  # of a row of the formula: the same text, with its leaves


_STYLES = {LineRole.TARGET: PartStyle.TARGET, LineRole.GENERAL: PartStyle.GENERAL}


@dataclass(frozen=True)
class Explanation:
    """Why a cell holds its value."""

    title: Words
    sentence: Words = ""
    formula: Formula = NO_FORMULA
    given: Words = ""  # what someone who is asked for the value needs, and no table shows

    def rows(self, language: str) -> Sequence[tuple[LineRole, Runs]]:
        """The formula's rows as they are printed. A frame asks for its motion, and again for its words."""
        if language not in self._rows:
            lines = self.formula.lines
            rows = ((line.role, _unindented(runs)) for line in lines for runs in line.rows(language))
            self._rows[language] = [row for row in rows if row[1]]
        return self._rows[language]

    @cached_property
    def _rows(self) -> dict[str, Sequence[tuple[LineRole, Runs]]]:
        return {}

    def parts(self, language: str) -> list[ExplanationPart]:
        """The title, each row of the formula and the sentence, in words. Empty ones are left out."""
        rows = [
            ExplanationPart(_STYLES.get(role, PartStyle.STEP), text_of_runs(runs), runs)
            for role, runs in self.rows(language)
        ]
        if len(rows) > 1:
            rows[-1] = rows[-1]._replace(style=PartStyle.CONCLUSION)
        title = ExplanationPart(PartStyle.TITLE, say(self.title, language))
        sentence = ExplanationPart(PartStyle.SENTENCE, say(self.sentence, language))
        return [part for part in (title, *rows, sentence) if part.text]


def _unindented(runs: Runs) -> Runs:
    """Each layout indents in its own way."""
    kept = tuple(dropwhile(lambda run: run.text.isspace(), runs))
    return kept and (kept[0]._replace(text=kept[0].text.lstrip(), breaks=False), *kept[1:])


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
