"""One export under way: what every format's writer is given."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from visualizer.base.clipping import truncated
from visualizer.base.messages import InputError, Words, msg, say
from visualizer.base.progress import Progress, unwatched
from visualizer.export.catalogue import PAGES, TABLE_ALONE, Format
from visualizer.export.content import Content, Run
from visualizer.export.pace import REST, paced
from visualizer.export.request import Options, Request
from visualizer.export.subjects import solved
from visualizer.scene.model import Scene
from visualizer.teaching.explanation import Explanation

MOST_FRAMES = 2_000
_MOST_OF_A_TRACEBACK = 500  # frames, in a run that is past the limit
LONGEST_TITLE = 200


@dataclass
class Job:
    """`notes` gathers what the user should be told about the file."""

    request: Request
    format: Format
    options: Options = field(default_factory=Options)
    progress: Progress = unwatched
    known: Content | None = None  # the request, once it is solved
    notes: list[Words] = field(default_factory=list)
    in_a_lecture: bool = False  # If so, even a chart opens on its problem, and the stops count.

    @property
    def content(self) -> Content:
        if self.known is None:
            self.known = solved(self.request, self.progress)
        traced = self.is_whole or (self.options.past_the_fill and self.options.steps)
        return (self.known.still or self.known) if isinstance(self.known, Run) and not traced else self.known

    @property
    def title(self) -> str:
        return title_line(self.request.title) or self.say(self.content.about.introduction.title)

    @property
    def details(self) -> str:
        """The line under the title. It names the problem if the title does not."""
        about = self.content.about
        name = self.say(about.introduction.title)
        return " · ".join([*([name] if name != self.title else []), *map(self.say, about.details)])

    @property
    def task(self) -> Words:
        """The problem, to be stated on a worksheet."""
        return self.content.about.introduction.rules if self.request.playing.hide_answer else ""

    @property
    def problem(self) -> Words:
        """To be stated on the first of several frames."""
        about = self.content.about
        return about.problem(self.options.language) if about.problem else about.introduction.rules

    @property
    def page(self) -> tuple[float, float] | None:
        """Its size in points, unless it is cropped to its content."""
        page = self.options.page or self.format.usual_page
        return PAGES.get(page) if "page" in self.format.takes else None

    @property
    def layout(self) -> str | None:
        return self.options.layout if "layout" in self.format.takes else None

    def say(self, words: Words) -> str:
        return say(words, self.options.language)

    def note(self, words: Words) -> None:
        if words and words not in self.notes:
            self.notes.append(words)

    def frames(self) -> Sequence[int]:
        """The steps to write. A chart has the one step 0."""
        return self._frames

    @property
    def is_whole(self) -> bool:
        """Whether it holds the whole run: the fill, and then the traceback."""
        options = self.options
        return not options.steps and options.step is None and (options.every_step or self.format.animated)

    @property
    def sampled(self) -> bool:
        """Whether the frames skip steps all the way through the run."""
        return self.is_whole and len(self._frames) <= self._frames[-1]

    def seconds(self, step: int) -> float:
        """How long a step stays, its motion included."""
        seconds = 1 / self.options.speed if self.options.speed else self._pace[step]
        rests = step in self.stops or (self.in_a_lecture and step == 0)  # which states the problem
        return max(seconds, REST) if rests else seconds

    @cached_property
    def stops(self) -> frozenset[int]:
        """Of a lecture's document. An edit since they were marked may have left some past the end."""
        last = self.content.steps if self.in_a_lecture and isinstance(self.content, Run) else -1
        return frozenset(stop for stop in self.request.playing.stops if stop <= last)

    def stays(self) -> list[float]:
        """The seconds of each frame of a file that plays by itself, which rests on the last at any speed."""
        *earlier, last = map(self.seconds, self._frames)
        return [*earlier, max(last, REST)]

    def counter(self, step: int) -> Words:
        run = self.content
        assert isinstance(run, Run)
        if step > run.fill_steps and (self.is_whole or self.options.past_the_fill):
            return run.overview(step).counter
        return msg("Step {step:,} of {steps:,}", step=min(step, run.fill_steps), steps=run.fill_steps)

    @cached_property
    def _frames(self) -> Sequence[int]:
        options, run = self.options, self.content
        fill, last = (run.fill_steps, run.steps) if isinstance(run, Run) else (0, 0)
        if self.is_whole:
            return self._whole_run(fill, last)
        if not options.steps and options.step is None:
            return [last]
        end = last if options.past_the_fill else fill
        first, highest = options.steps or (options.step or 0,) * 2
        if highest > end:
            raise InputError(
                msg("There is no step {step}: the steps go from 0 to {last}.", step=highest, last=end)
            )
        if highest - first >= MOST_FRAMES:
            raise InputError(
                msg(
                    "{count:,} steps are past the limit of {limit:,} frames in one export.",
                    count=highest - first + 1,
                    limit=MOST_FRAMES,
                )
            )
        # Where only the fill is counted, its last step stands for the finished picture.
        chosen = [*range(first, highest), last if highest == end else highest]
        closes = self.format.ends_on_the_paths and not self.request.playing.hide_answer
        return [*chosen, last] if closes and highest < end and len(chosen) < MOST_FRAMES else chosen

    def _whole_run(self, fill: int, last: int) -> Sequence[int]:
        if self.stops and not self.format.animated:
            return sorted({0, *self.stops, last})
        if last < MOST_FRAMES:
            return range(last + 1)
        self.note(
            msg(
                "The run's {steps:,} steps are sampled evenly, down to the limit of {limit:,} frames.",
                steps=fill,
                limit=MOST_FRAMES,
            )
        )
        traced = min(last - fill, max(_MOST_OF_A_TRACEBACK, MOST_FRAMES - 1 - fill))
        spread = *_spread(0, fill, MOST_FRAMES - 1 - traced), *_spread(fill, last, traced)
        return sorted({0, *spread, *self.stops})

    @cached_property
    def _pace(self) -> Mapping[int, float]:
        run = self.content
        if not isinstance(run, Run):
            return {0: REST}

        def scene_at(step: int) -> Scene:
            scene = run.overview(step)
            return tables_alone(scene, titled=True) if self.layout == TABLE_ALONE else scene

        return paced(self._frames, run.fill_steps, scene_at, self.options.language, sampled=self.sampled)


def title_line(text: str) -> str:
    """One line of text, without the control characters that XML forbids."""
    kept = (
        " " if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" else letter
        for letter in truncated(text, LONGEST_TITLE, LONGEST_TITLE - 1)
    )
    return " ".join("".join(kept).split())


def _spread(after: int, last: int, count: int) -> list[int]:
    """So many steps, evenly spaced, that follow `after` and end with `last`."""
    return [after + index * (last - after) // count for index in range(1, count + 1)]


def tables_alone(scene: Scene, titled: bool) -> Scene:
    """Without the input and the working. With `titled`, the step keeps its name."""
    kept = [place for place, panel in enumerate(scene.panels) if not panel.is_input]
    if not kept and not scene.tree:
        kept = list(range(len(scene.panels)))
    links = [
        link._replace(
            tail=(kept.index(link.tail[0]), *link.tail[1:]), head=(kept.index(link.head[0]), *link.head[1:])
        )
        for link in scene.links
        if link.tail[0] in kept and link.head[0] in kept
    ]
    return replace(
        scene,
        panels=[scene.panels[place] for place in kept],
        links=links,
        main=kept.index(scene.main_place) if scene.main_place in kept else 0,
        explanation=Explanation(scene.explanation.title if titled else ""),
        compared=None,
        plot=None,
        summary="",
        path="",
    )
