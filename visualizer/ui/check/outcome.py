"""The slow work: a verdict with its diagnosis, and the tables to show for an input."""

from collections.abc import Callable
from typing import Any, NamedTuple

from visualizer.base.progress import Progress, portion
from visualizer.diagnosis.solution_check.verdicts import Diagnosis, diagnose
from visualizer.judge.answers import Answers, Stated
from visualizer.judge.check import check
from visualizer.judge.model import Verdict
from visualizer.judge.specs.registry import spec_of
from visualizer.languages.model import Submission
from visualizer.scene.grid.whole_show import begin_analyses, show_of
from visualizer.scene.model import Askable
from visualizer.scene.playing import Playing
from visualizer.scene.solution_check import RightRace
from visualizer.scene.sugoroku.show import state_show
from visualizer.solver.grid.problem import Board
from visualizer.solver.subject import Case, Problem
from visualizer.solver.sugoroku.game import Game


class CheckOutcome(NamedTuple):
    submission: Submission
    verdict: Verdict
    diagnosis: Diagnosis | None  # of a failure
    mended: bool  # It now gets the last failing input right.


def judged(problem: Problem, submission: Submission, first: Case | None, progress: Progress) -> CheckOutcome:
    verdict = check(spec_of(problem), submission, answers=Answers([Stated(first, "")] if first else []), progress=lambda part: progress(0.9 * part))
    if verdict.failure is None:
        return CheckOutcome(submission, verdict, None, first is not None)
    return CheckOutcome(
        submission, verdict, diagnose(problem, submission, verdict, portion(progress, 9, 10)), False
    )


def _grid_show(board: Board, playing: Playing, progress: Progress) -> Askable:
    return show_of([one.completed(progress) for one in begin_analyses(board, playing, progress)], playing)[0]


def _race_show(game: Game, playing: Playing, progress: Progress) -> Askable:
    return RightRace(state_show(game, playing, progress))


_RIGHT_SHOWS: dict[str, Callable[[Any, Playing, Progress], Askable]] = {
    "grid": _grid_show,
    "sugoroku": _race_show,
}


def right_show(case: Case, playing: Playing, progress: Progress) -> Askable:
    return _RIGHT_SHOWS[case.problem.subject](case, playing, progress)
