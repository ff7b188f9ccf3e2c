"""What a subject declares about its exports."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from visualizer.base.messages import Words
from visualizer.base.progress import Progress
from visualizer.export.content import Content
from visualizer.export.request import Request
from visualizer.scene.playing import TABLE, Playing
from visualizer.solver.subject import Problem, part_in


@dataclass(frozen=True)
class ExportSubject:
    content: Callable[[Request, Progress], Content]
    views: Callable[[Playing], Mapping[str, Words]] = (
        lambda playing: {}
    )  # to choose from, the usual one first
    moving: Collection[str] = (TABLE,)  # the views that have steps
    result: Callable[[Request, Progress], Iterable[str]] | None = None  # its JSON, if `solve` has none
    # The views of its recursion, the usual one first. With no recursion there are none.
    recursion_views: Callable[[Request], Sequence[str]] = lambda request: ()


def subject_of(problem: Problem) -> ExportSubject:
    subject: ExportSubject = part_in("export", problem)
    return subject
