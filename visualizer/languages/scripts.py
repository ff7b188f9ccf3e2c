"""A whole program, in any language: what it is sent, and what its output means."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

from visualizer.base.messages import InputError, Words, msg
from visualizer.base.progress import Progress
from visualizer.formats.result import query_for
from visualizer.formats.subjects import subject_of
from visualizer.judge.model import Response
from visualizer.languages.layouts import Layout, layouts_of
from visualizer.languages.output import Output
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.subject import Case, Problem

# One fresh run on this standard input. Its `got` is what was printed.
Respond: TypeAlias = Callable[[str, Progress], Response]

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
    place: int | None  # of the answer in the output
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
        fitting = _Fitting(problem, quickly, progress)
        layout = fitting.best(source)
        return cls(respond, layout, quickly, fitting.place(layout))

    @property
    def takes_sizes(self) -> bool:
        return self.layout.rows == "none"

    def together(self, cases: Iterable[Case], progress: Progress) -> Iterator[Response]:
        return (_response(self.quickly, self, case, progress) for case in cases)

    def alone(self, case: Case, progress: Progress) -> Response:
        return _response(self.respond, self, case, progress)

    def input_text(self, case: Case) -> str:
        return self.layout.text(case)


def _response(respond: Respond, script: Script, case: Case, progress: Progress) -> Response:
    response = respond(script.layout.text(case), progress)
    if response.kind != "answered":
        return response
    read = _output_of(case.problem, response).response(script.place)
    return response._replace(kind=read.kind, got=read.got, extra=read.extra)


def _output_of(problem: Problem, response: Response) -> Output:
    return Output(response.got or "", is_pair=isinstance(problem, GridProblem) and problem.lettered)


def _right_answers(cases: Iterable[Case]) -> list[str]:
    return [subject_of(case.problem).answer(query_for(case, None)) for case in cases]


class _Fitting:
    def __init__(self, problem: Problem, respond: Respond, progress: Progress) -> None:
        self._problem, self._respond, self._progress = problem, respond, progress
        self._probes = [problem.case_of(plain) for plain in _PROBES[problem.name]]
        self._expected = _right_answers(self._probes)
        self._outputs = cache(self._ask)
        self._waits = 0

    def best(self, source: str) -> Layout:
        problem = self._problem
        if not isinstance(problem, GridProblem):
            return self._best_of([Layout(), Layout("apart"), Layout(counted=True)])
        layouts = layouts_of(problem, source)
        square = [] if problem.lettered else [one for one in layouts if one.sizes == "one"]
        layouts = [one for one in layouts if one not in square]
        best = self._best_of(layouts)
        if self._answers(best) == self._expected:
            return best
        for bare in (Layout(rows="none"), Layout("apart", "none")):
            if problem.walls_only and self._ignores_rows(bare, layouts):
                return bare
        # A program for squares takes a count of tests for its size, and may be right once by chance.
        is_unread = self._merit(best)[0] <= best.counted
        if is_unread and any(self._answers(one)[-1] == self._expected[-1] for one in square):
            raise InputError(
                msg("The program reads one size, but these grids need not be square. Read rows and columns.")
            )
        bare = Layout(rows="none", counted=True)
        return bare if problem.walls_only and self._ignores_rows(bare, layouts) else best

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
            if (layout.sizes, layout.counted) == (bare.sizes, bare.counted)
            for got, without in zip(self._answers(layout, bare), self._answers(bare), strict=True)
        )

    def _answers(self, layout: Layout, read_as: Layout | None = None) -> list[str | None]:
        place = self.place(read_as or layout)
        return [output.response(place).got if output else None for output in self._outputs(layout)]

    def place(self, layout: Layout) -> int | None:
        """Where among other output the answer is: the place that is right most often, if any ever is.

        In `Case 1: 7 (0.1 s)` it is the last number but one. A debugging line that happens to hold the
        right answer is mistaken for it only if the real answer is wrong and has a label.
        """
        right_answers = self._expected
        if layout.rows == "none":  # It is not told of the walls.
            grids = ([[0] * len(row) for row in case.plain()] for case in self._probes)
            right_answers = _right_answers(map(self._problem.case_of, grids))
        pairs = [pair for pair in zip(self._outputs(layout), right_answers, strict=True) if pair[0]]

        def merit(place: int) -> tuple[int, int]:
            found = [(output.at(place), expected) for output, expected in pairs if output]
            right = [one for one, expected in found if one and one.answer == expected]
            return len(right), sum(one.is_bare for one in right)

        places = min((output.places() for output, _ in pairs if output), key=len, default=[-1])
        best = max(places, key=merit)
        return best if merit(best)[0] > (best != -1) else None  # Elsewhere, once may be chance.

    def _ask(self, layout: Layout) -> list[Output | None]:
        outputs: list[Output | None] = [None] * len(self._probes)
        for index, case in enumerate(self._probes):
            if self._waits > 1:  # It hangs whatever it is sent.
                break
            response = self._respond(layout.text(case), self._progress)
            if response.kind == "slow":
                self._waits += 1
                break
            if response.kind == "answered":
                outputs[index] = _output_of(self._problem, response)
        return outputs
