"""Finds how a whole program reads its input, and where in its output the answer is, by trying easy cases."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from visualizer.judge.model import Input, InputForm
from visualizer.judge.output import ProgramOutput
from visualizer.languages.model import Response

FormT = TypeVar("FormT", bound=InputForm)


class LayoutFinder:
    """Each layout is tried once, on the Spec's probes."""

    def __init__(
        self,
        probes: Callable[[InputForm], Sequence[tuple[Input, str]]],
        agrees: Callable[[str, str], bool],
        respond: Callable[[str], Response],
    ) -> None:
        """`probes` gives cases with their right answers. `respond` runs the program on a standard input."""
        self._probes, self._agrees, self._respond = cache(probes), agrees, respond
        self._outputs = cache(self._ask)
        self._waits = 0

    def best_of(self, layouts: Sequence[FormT]) -> FormT:
        """Returns the first in which every answer is right, or else the one with most right answers."""
        perfect = next((one for one in layouts if all(self.right(one))), None)
        return perfect or max(layouts, key=lambda one: (sum(self.right(one)), any(self.answers(one))))

    def right(self, layout: InputForm) -> list[bool]:
        """Returns for each probe whether it is answered rightly."""
        pairs = zip(self.answers(layout), self._probes(layout), strict=True)
        return [got is not None and self._agrees(got, expected) for got, (_, expected) in pairs]

    def answers(self, layout: InputForm, read_as: InputForm | None = None) -> list[str | None]:
        """Returns each probe's answer, taken from its place under `read_as`, or None after a crash."""
        place = self.place(read_as or layout)
        return [output.response(place).got if output else None for output in self._outputs(layout)]

    def place(self, layout: InputForm) -> int | None:
        """Returns where among other output the answer is: the place that is right most often, if any is.

        In `Input 1: 7 (0.1 s)` it is the last number but one. A debugging line that happens to hold the
        right answer is mistaken for it only if the real answer is wrong and has a label.
        """
        outputs = zip(self._outputs(layout), self._probes(layout), strict=True)
        pairs = [(output, expected) for output, (_, expected) in outputs if output]

        def merit(place: int) -> tuple[int, int]:
            found = [(output.at(place), expected) for output, expected in pairs]
            right = [one for one, expected in found if one and self._agrees(one.answer, expected)]
            return len(right), sum(one.is_bare for one in right)

        places = min((output.places() for output, _ in pairs), key=len, default=[-1])
        best = max(places, key=merit)
        return best if merit(best)[0] > (best != -1) else None  # Elsewhere, once may be chance.

    def is_pair(self, layout: InputForm) -> bool:
        """Returns whether an answer is two numbers, such as `[7,1]`."""
        return self._probes(layout)[0][1].startswith("[")

    def _ask(self, layout: InputForm) -> list[ProgramOutput | None]:
        probes = self._probes(layout)
        outputs: list[ProgramOutput | None] = [None] * len(probes)
        for index, (case, _) in enumerate(probes):
            if self._waits > 1:  # It hangs whatever it is sent.
                break
            response = self._respond(layout.text(case))
            if response.kind == "slow":
                self._waits += 1
                break
            if response.kind == "answered":
                outputs[index] = ProgramOutput(response.got or "", self.is_pair(layout))
        return outputs
