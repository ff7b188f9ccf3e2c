"""A subject, solved: a run of scenes or a chart, with the words that go round it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from visualizer.base.messages import Words
from visualizer.base.numbers import MINUS
from visualizer.base.progress import Progress
from visualizer.export.request import Request
from visualizer.scene.chart import Chart
from visualizer.scene.model import Panel, Scene
from visualizer.scene.playing import TABLE, Playing
from visualizer.scene.track import TrackDiagram
from visualizer.solver.trace import EVERYTHING
from visualizer.teaching.explanation import Headline, Introduction

Fact: TypeAlias = tuple[Words, Words]  # a name and its value, with every digit


class Block(NamedTuple):
    """A rectangle of numbers. None is an empty cell."""

    title: Words
    header: Sequence[Words]
    height: int
    rows: Iterable[Sequence[object]]
    note: Words = ""


class Verbatim(NamedTuple):
    """A text of the user's, to be given exactly as it is."""

    title: Words
    text: str
    language: str = "text"


@dataclass(frozen=True)
class About:
    introduction: Introduction
    details: Sequence[Words]  # the method and the order, or the game
    facts: Callable[[Progress], Sequence[Fact]]  # the answer in full
    listings: Sequence[Verbatim] = ()
    output: Verbatim | None = None  # an answer that one line cannot hold
    problem: Callable[[str], Words] | None = None  # in a language, where the introduction does not state it


@dataclass(frozen=True)
class Run:
    about: About
    steps: int
    scene: Callable[[int], Scene]
    overview: Callable[[int], Scene]  # the same, for a heat map, which has no numbers
    blocks: Callable[[int], Iterator[Block]]  # the tables after a step
    panels: Callable[[int], Iterable[Panel]] | None = None  # for text, where a scene leaves some out
    cells: int = 0  # in all of those
    traceback_steps: int = 0  # the last of its steps, which follow the fill
    still: "Run | None" = None  # for an export with no traceback, if its last scene then says something else
    line_at: Callable[[int], int | None] | None = None  # that a step runs, in the first of the listings
    # An overview with only a title for words and nothing in flight, where that is quicker to make.
    glimpse: Callable[[int], Scene] | None = None

    @property
    def fill_steps(self) -> int:
        return self.steps - self.traceback_steps


def run_of_scenes(about: About, steps: int, scene: Callable[[int], Scene]) -> Run:
    """A run whose tables are just what its panels show."""

    def blocks(step: int) -> Iterator[Block]:
        for panel in scene(step).panels:
            rows = ([_plain(text) for text in row] for row in panel.texts(EVERYTHING))
            yield Block(panel.title, (), panel.shape[0], rows)

    return Run(about, steps, scene, scene, blocks)


def _plain(text: str) -> str:
    return text.replace("\n", " ").replace(MINUS, "-").removeprefix("+")


@dataclass(frozen=True)
class Graph:
    about: About
    chart: Chart
    headline: Headline
    track: TrackDiagram | None = None  # under a picture of it

    @property
    def block(self) -> Block:
        header, body = self.chart.rows()
        return Block(self.chart.title, header, len(body), body)


Content: TypeAlias = Run | Graph


@dataclass(frozen=True)
class ExportSubject:
    """What a subject declares about its exports."""

    content: Callable[[Request, Progress], Content]
    views: Callable[[Playing], Mapping[str, Words]] = (
        lambda playing: {}
    )  # to choose from, the usual one first
    moving: Collection[str] = (TABLE,)  # the views that have steps
    played: Mapping[str, str] = field(default_factory=dict)  # for a chart, the moving view that builds it
    result: Callable[[Request, Progress], Iterable[str]] | None = None  # its JSON, if `solve` has none
    # The views of its recursion, the usual one first. With no recursion there are none.
    recursion_views: Callable[[Request], Sequence[str]] = lambda request: ()
    view_on_show: Callable[[Playing], str | None] = lambda playing: playing.view  # when a document opens
