"""A whole program, in any language: what it is sent, and what its output means."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

from visualizer.formats.result import Query
from visualizer.formats.subjects import subject_of
from visualizer.judge.model import Response
from visualizer.judge.runners.layouts import Layout, layouts_of
from visualizer.messages import InputError, Words, msg
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.progress import Progress
from visualizer.solver.subject import Case, Problem

# One fresh run on this standard input. Its `got` is what was printed.
Respond: TypeAlias = Callable[[str, Progress], Response]

_LONGEST_ANSWER = 200
_PAIR = re.compile(r"[\[({]?\s*(-?\d+)(?:\s*,\s*|\s+)(-?\d+)\s*[\])}]?")
# Easy cases, which even a faulty program tends to get right if it can read them. The last is square.
_PROBES: dict[str, list[list[Any]]] = {
    "dungeon": [[[-2, -3, -14], [-6, -1, -4]], [[-1, -20], [-2, -9], [-3, -4]], [[-3, -15], [-4, -2]]],
    "min-path-sum": [[[2, 3, 14], [6, 1, 4]], [[1, 20], [2, 9], [3, 4]], [[3, 15], [4, 2]]],
    "max-score": [["E12", "3X4", "56S"], ["E7", "2S"], ["E912", "1811", "X172", "113S"]],
    "unique-paths": [
        [[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]],
        [[0, 0, 1], [0, 0, 0], [0, 0, 0], [1, 0, 0]],
        [[0, 0, 0], [0, 1, 0], [0, 0, 0]],
    ],
    "sugoroku": [[5, 2, 3, 3, 2], [7, 1, 2, 4, 3]],
}


@dataclass(frozen=True)
class Script:
    respond: Respond
    layout: Layout
    quickly: Respond  # The same, but perhaps not quite afresh. A failure is confirmed with `respond`.
    caveat: Words = ""
    is_function = False

    @classmethod
    def fitted(
        cls,
        problem: Problem,
        source: str,
        respond: Respond,
        progress: Progress,
        quickly: Respond | None = None,
    ) -> "Script":
        """Judges lay a grid out in several ways. The program gets the one in which it does best."""
        quickly = quickly or respond
        return cls(respond, _Fitting(problem, quickly, progress).best(source), quickly)

    @property
    def takes_sizes(self) -> bool:
        return self.layout.rows == "none"

    def together(self, cases: Iterable[Case], progress: Progress) -> Iterator[Response]:
        return (_response(self.quickly, self.layout, case, progress) for case in cases)

    def alone(self, case: Case, progress: Progress) -> Response:
        return _response(self.respond, self.layout, case, progress)

    def input_text(self, case: Case) -> str:
        return self.layout.text(case)


def _response(respond: Respond, layout: Layout, case: Case, progress: Progress) -> Response:
    response = respond(layout.text(case), progress)
    if response.kind != "answered":
        return response
    return response._replace(got=printed_answer(case.problem, response.got or ""))


def printed_answer(problem: Problem, output: str) -> str:
    """The last line, as `solve` would print it. Earlier lines are taken for debugging."""
    lines = [line.strip() for line in output.strip().splitlines()[-2:]] or [""]
    is_pair = isinstance(problem, GridProblem) and problem.lettered
    if is_pair and (pair := _PAIR.fullmatch(lines[-1]) or _PAIR.fullmatch(" ".join(lines))):
        return f"[{pair[1]},{pair[2]}]"
    return shortened(lines[-1])


def shortened(answer: str) -> str:
    return answer if len(answer) <= _LONGEST_ANSWER else answer[:_LONGEST_ANSWER] + "…"


class _Fitting:
    def __init__(self, problem: Problem, respond: Respond, progress: Progress) -> None:
        self._problem, self._respond, self._progress = problem, respond, progress
        self._probes = [problem.case_of(plain) for plain in _PROBES[problem.name]]
        self._expected = [subject_of(problem).answer(Query.of(case, None)) for case in self._probes]
        self._answers = cache(self._ask)
        self._waits = 0

    def best(self, source: str) -> Layout:
        problem = self._problem
        if not isinstance(problem, GridProblem):
            return self._best_of([Layout(), Layout("apart")])
        layouts = layouts_of(problem, source)
        square = [] if problem.lettered else [one for one in layouts if one.sizes == "one"]
        layouts = [one for one in layouts if one not in square]
        best = self._best_of(layouts)
        if self._answers(best) == self._expected:
            return best
        if problem.walls_only:
            for bare in (Layout(rows="none"), Layout("apart", "none")):
                if self._ignores_rows(bare, layouts):
                    return bare
        if not self._merit(best)[0] and any(self._answers(one)[-1] == self._expected[-1] for one in square):
            raise InputError(
                msg("The program reads one size, but these grids need not be square. Read rows and columns.")
            )
        return best

    def _best_of(self, layouts: list[Layout]) -> Layout:
        perfect = (one for one in layouts if self._answers(one) == self._expected)
        return next(perfect, None) or max(layouts, key=self._merit)

    def _merit(self, layout: Layout) -> tuple[int, bool]:
        answers = self._answers(layout)
        right = sum(got == expected for got, expected in zip(answers, self._expected, strict=True))
        return right, any(answers)

    def _ignores_rows(self, bare: Layout, layouts: list[Layout]) -> bool:
        """That it answers without rows is not enough, as C++ reads past the end without complaint."""
        return all(self._answers(bare)) and all(
            got in (None, without)
            for layout in layouts
            if layout.sizes == bare.sizes
            for got, without in zip(self._answers(layout), self._answers(bare), strict=True)
        )

    def _ask(self, layout: Layout) -> list[str | None]:
        answers: list[str | None] = [None] * len(self._probes)
        for index, case in enumerate(self._probes):
            if self._waits > 1:  # It hangs whatever it is sent.
                break
            response = _response(self._respond, layout, case, self._progress)
            if response.kind == "slow":
                self._waits += 1
                break
            answers[index] = response.got
        return answers
