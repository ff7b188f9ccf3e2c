"""Code to take away: a program in a judge's form, and the input that goes with it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from visualizer.base.messages import Message, msg
from visualizer.solver.program.program import Program
from visualizer.teaching.explanation import Line

WIDEST_LINE = 46  # that the pane shows whole
TOO_LARGE = msg("This input is too large to trace, so only the code came. Type a smaller input below it.")


class CodeListing(NamedTuple):
    lines: Sequence[Line]  # indented by twos, to fit the pane
    input: Callable[[], str] = str  # made on demand, as a large one takes a while
    caveat: Message | None = None  # why that is not the whole of the user's input
    title: str = ""  # among a problem's several forms

    def source(self) -> str:
        """Indented by fours, as a judge's template is."""
        codes = (line.code for line in self.lines)
        return "".join(" " * (len(code) - len(code.lstrip())) + code + "\n" for code in codes)

    def program(self) -> Program:
        return Program(self.source(), self.input())
