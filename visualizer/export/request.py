"""What to export. It is solved afresh from this, so an export shares nothing with the window."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from visualizer.base.messages import Words
from visualizer.scene.model import Scene
from visualizer.scene.playing import Playing
from visualizer.solver.subject import Case
from visualizer.teaching.explanation import Introduction

if TYPE_CHECKING:
    from visualizer.diagnosis.solution_check.verdicts import Diagnosis
    from visualizer.judge.model import Verdict
    from visualizer.tracing.model import Recording


class Work(NamedTuple):
    """What a learner has done in an activity."""

    introduction: Introduction
    activity: Words
    scene: Scene


@dataclass(frozen=True)
class Request:
    case: Case
    playing: Playing
    title: str = ""
    work: Work | None = None  # in place of the run
    recording: "Recording | None" = None  # of a program, since an export never runs one
    failure: "tuple[Verdict, Diagnosis] | None" = None  # Its two tables take the place of the run.
    file_name: str = ""  # of a lecture's document, for what is said about it


@dataclass(frozen=True)
class Options:
    """How to write it. Each format reads only those that it takes, and None is its default."""

    step: int | None = None
    steps: tuple[int, int] | None = None  # both ends included
    every_step: bool = False  # for a format that holds one step unless asked
    past_the_fill: bool = False  # whether `step` and `steps` count on into the traceback, as the slider does
    scale: float | None = None
    speed: float | None = None  # frames a second
    theme: str = "light"
    language: str = "en"
    page: str | None = None  # one of PAGES, or else cropped to fit
    layout: str | None = None  # one of LAYOUTS
