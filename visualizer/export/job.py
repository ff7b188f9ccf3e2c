"""One export under way: what every format's writer is given."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from visualizer.base.clipping import truncated
from visualizer.base.messages import InputError, Words, msg, say
from visualizer.base.progress import Progress, unwatched
from visualizer.export.catalogue import PAGES, TABLE_ALONE, Format
from visualizer.export.content import Content, Run
from visualizer.export.pace import MOST_READ, reading_seconds, words_to_read
from visualizer.export.pace import usual_speed as usual_speed
from visualizer.export.request import Options, Request
from visualizer.export.subjects import solved
from visualizer.scene.model import Scene
from visualizer.teaching.explanation import Explanation

MOST_FRAMES = 2_000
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

    @property
    def content(self) -> Content:
        if self.known is None:
            self.known = solved(self.request, self.progress)
        return self.known

    @property
    def title(self) -> str:
        """One line of text, without the control characters that XML forbids."""
        kept = (
            " " if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" else letter
            for letter in truncated(self.request.title, LONGEST_TITLE, LONGEST_TITLE - 1)
        )
        return " ".join("".join(kept).split()) or self.say(self.content.about.introduction.title)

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
        return PAGES.get(self.options.page or "") if "page" in self.format.takes else None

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
        options, last = self.options, self.content.steps if isinstance(self.content, Run) else 0
        highest = options.steps[1] if options.steps else options.step
        if highest is not None and highest > last:
            raise InputError(
                msg("There is no step {step}: the steps go from 0 to {last}.", step=highest, last=last)
            )
        if options.steps:
            chosen = range(options.steps[0], options.steps[1] + 1)
            if len(chosen) > MOST_FRAMES:
                raise InputError(
                    msg(
                        "{count:,} steps are past the limit of {limit:,} frames in one export.",
                        count=len(chosen),
                        limit=MOST_FRAMES,
                    )
                )
            closes = self.format.ends_on_the_paths and not self.request.playing.hide_answer
            return [*chosen, last] if closes and last not in chosen and len(chosen) < MOST_FRAMES else chosen
        if options.step is not None:
            return [options.step]
        if not (options.every_step or self.format.animated):
            return [last]
        if last < MOST_FRAMES:
            return range(last + 1)
        self.note(
            msg(
                "The run's {steps:,} steps are sampled evenly, down to the limit of {limit:,} frames.",
                steps=last,
                limit=MOST_FRAMES,
            )
        )
        return [index * last // (MOST_FRAMES - 1) for index in range(MOST_FRAMES)]

    @property
    def sampled(self) -> bool:
        """Whether the frames skip steps all the way through the run."""
        frames = self._frames
        return not self.options.steps and len(frames) == MOST_FRAMES <= frames[-1]

    def seconds(self, step: int) -> float:
        """How long a step's frame stays: long enough to read it, unless a speed is asked for."""
        if self.options.speed:
            return 1 / self.options.speed
        frames, run = self._frames, self.content
        if not isinstance(run, Run) or (len(frames) > MOST_READ and step != frames[0]):
            return 1 / usual_speed(len(frames))
        stated, scene = self.problem if step == frames[0] else "", run.overview(step)
        scene = tables_alone(scene, titled=True) if self.layout == TABLE_ALONE else scene
        closing = (scene.headline.figure, scene.headline.meaning, scene.path) if step == run.steps else ()
        return reading_seconds(
            " ".join(map(self.say, [stated, *words_to_read(scene, self.options.language), *closing]))
        )

    @cached_property
    def _frames(self) -> Sequence[int]:
        return self.frames()

    def counter(self, step: int) -> Words:
        assert isinstance(self.content, Run)
        return msg("Step {step:,} of {steps:,}", step=step, steps=self.content.steps)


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
