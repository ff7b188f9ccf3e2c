"""A run's frames as sheets: what every painted format starts from."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, QSizeF
from PySide6.QtGui import QImage, QPainter

from visualizer.base.messages import InputError, Message, msg
from visualizer.export.catalogue import TABLE_ALONE, TALL, USUAL_SCALE, WIDE
from visualizer.export.content import Run
from visualizer.export.job import Job, tables_alone
from visualizer.render.look import Look
from visualizer.render.sheet.fitting import Arrangement, arrangements, best_for
from visualizer.render.sheet.layout import Cue, Heading, Sheet
from visualizer.render.sheet.panels import is_numbered
from visualizer.render.theme import THEMES
from visualizer.scene.model import Scene
from visualizer.scene.motion import Motion, motion_of, without_beats
from visualizer.teaching.explanation import Explanation

MOST_PIXELS = 64_000_000
# Cells a side. An animation has to fit a screen, and a still picture can be zoomed.
MOST_NUMBERED, MOST_NUMBERED_IN_MOTION = 50, 24
_LARGE_SHEET = 5_000_000  # pixels
_POINTS_PER_PIXEL, _MOST_FOR_A_PAGE, _PLAYER_SIDE = 0.75, 4, 360
MEASURING = 0.1  # of the progress
_READABLE = 2.0  # seconds


class Pages:
    def __init__(self, job: Job, run: Run, only: int | None = None) -> None:
        """For a preview, `only` is the one step that needs room."""
        self._job, self._run = job, run
        self.frames = job.frames()
        most_numbered = MOST_NUMBERED_IN_MOTION if job.format.animated else MOST_NUMBERED
        finished = run.overview(run.steps)
        numbered = not finished.panels or is_numbered(finished.panels[finished.main_place], most_numbered)
        self._scene_at = run.scene if numbered else run.overview
        self._glimpse = None if numbered else run.glimpse
        most_explained = job.format.most_explained
        fill = [step for step in self.frames if step <= run.fill_steps]
        self._terse = most_explained is not None and len(fill) > most_explained
        self._stretches: dict[int, Message] = {}
        if self._terse:
            self._opening = self._scene_at(0)
            if job.sampled:
                self._stretches = _stretches(fill, round(1 / job.seconds(fill[1])))
                for stop in job.stops:
                    self._stretches.pop(stop, None)
            if not self._stretches:
                job.note(_cut_short(most_explained, compared=bool(self._opening.compared)))
            else:
                job.note(msg("The table fills too quickly to be explained. A shorter range has the words."))
        sheet = partial(
            Sheet,
            Heading(job.title, job.details, job.task),
            finished=self._trimmed(run.scene(run.steps) if numbered else finished),
            look=Look(THEMES[job.options.theme], job.options.language),
            most_numbered=most_numbered,
            vectors=job.format.vectors,
            still=not job.format.animated,
        )
        page = QSizeF(*job.page) / _POINTS_PER_PIXEL if job.page else None
        self._page = page.toSize() if page else None
        steps = self.frames if only is None else [only]
        self._sheet = sheet(
            self._scenes(steps),
            arrangement=self._arrangement(sheet),
            cues=map(self._cue, steps),
            page=self._page,
        )
        self.size: QSize = self._sheet.size  # in the units that `paint` uses
        self.natural_size = self._page or self.size  # in pixels, at a scale of 1

    @property
    def usual_scale(self) -> float:
        if self._page:  # A large table keeps its numbers.
            return min(max(USUAL_SCALE, math.ceil(self.size.width() / self._page.width())), _MOST_FOR_A_PAGE)
        return USUAL_SCALE if self.size.width() * self.size.height() < _LARGE_SHEET else 1

    def __iter__(self) -> Iterator[int]:
        """The steps, with progress."""
        for index, step in enumerate(self.frames):
            self._job.progress(MEASURING + (1 - MEASURING) * index / len(self.frames))
            yield step

    def paint(self, painter: QPainter, step: int, motion: Motion | None = None, time: float = 1) -> None:
        finished_picture = len(self.frames) == 1 and step == self._run.steps
        counter = "" if finished_picture else self._stretches.get(step) or self._job.counter(step)
        scene = motion.scene if motion else self._still(step)
        self._sheet.paint(painter, scene, counter, self._cue(step), time, motion)

    def image(self, step: int, scale: float, motion: Motion | None = None, time: float = 1) -> QImage:
        image = QImage(self.pixels(scale), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale * self.natural_size.width() / self.size.width())
        image.fill(THEMES[self._job.options.theme].card)
        with QPainter(image) as painter:
            self.paint(painter, step, motion, time)
        image.setDevicePixelRatio(1)
        return image

    def motion(self, step: int, *, beats: bool) -> Motion:
        """How a step comes in: with its beats, or with only its marks and arrows."""
        scene, language = self._scene(step), self._job.options.language
        return motion_of(self._scene(step - 1), scene, language) if beats else without_beats(scene, language)

    def pixels(self, scale: float) -> QSize:
        size = self.natural_size * scale
        if size.width() * size.height() > MOST_PIXELS:
            raise InputError(
                msg(
                    "A picture of {width} × {height} is past the limit of {limit:,} pixels. Lower the scale.",
                    width=size.width(),
                    height=size.height(),
                    limit=MOST_PIXELS,
                )
            )
        return size

    def _arrangement(self, sheet: Callable[..., Sheet]) -> Arrangement:
        layout = self._job.layout
        narrow = layout in (TALL, TABLE_ALONE)
        if not self._page:
            return Arrangement(narrow, narrow, _PLAYER_SIDE if self._job.format.wide else 0)
        # Always the same few steps, so that a preview is arranged as the file will be.
        steps = sorted({self.frames[0], self.frames[len(self.frames) // 2], self.frames[-1]})
        scenes, cues = [*map(self._scene, steps)], [*map(self._cue, steps)]
        choices = arrangements([layout == TALL] if layout in (WIDE, TALL) else [False, True])
        if narrow:
            choices.insert(0, Arrangement(narrow=True, stacked=True))
        if layout == TALL or (layout == TABLE_ALONE and not any(cue.problem or cue.answer for cue in cues)):
            choices = [choice for choice in choices if not choice.side]
        return best_for(self._page, choices, lambda choice: sheet(scenes, arrangement=choice, cues=cues).size)

    def _cue(self, step: int) -> Cue:
        """Several frames open with the problem and keep the answer for the end of the run."""
        job = self._job
        if job.request.playing.hide_answer:  # The heading states the problem.
            return Cue()
        if len(self.frames) == 1:
            return Cue(answer=job.layout != TABLE_ALONE)
        return Cue(job.problem if step == self.frames[0] else "", step == self._run.steps)

    def _trimmed(self, scene: Scene) -> Scene:
        return tables_alone(scene, len(self.frames) > 1) if self._job.layout == TABLE_ALONE else scene

    def _scenes(self, steps: Sequence[int]) -> Iterator[Scene]:
        for index, step in enumerate(steps):
            self._job.progress(MEASURING * index / len(steps))
            yield self._still(step)

    def _is_explained(self, step: int) -> bool:
        """In a long run, only the ends and the steps that the usual pace dwells on are."""
        if not self._terse or step in (self.frames[0], self.frames[-1]) or step in self._job.stops:
            return True
        return not self._job.options.speed and self._job.seconds(step) >= _READABLE

    def _still(self, step: int) -> Scene:
        """With nothing in motion, so that a step which is not explained needs only a glimpse."""
        quick = self._glimpse and not self._is_explained(step)
        return self._scene(step, self._glimpse if quick else None)

    def _scene(self, step: int, source: Callable[[int], Scene] | None = None) -> Scene:
        scene = (source or self._scene_at)(step)
        if self._job.layout == TABLE_ALONE:
            return self._trimmed(scene)
        if self._is_explained(step):
            return scene
        if step > self._run.fill_steps or not (scene.compared and self._opening.compared):
            title = "" if step in self._stretches else scene.explanation.title
            return replace(scene, explanation=Explanation(title), summary="")
        # Two tables change twice as much as one, so everything round them keeps still.
        first, second = scene.panels[-2:]
        return replace(
            scene,
            panels=(*self._opening.panels[:-2], first, second),
            explanation=Explanation(first.title, formula=self._opening.explanation.formula),
            compared=Explanation(second.title, formula=self._opening.compared.formula),
            summary="",
        )


def _stretches(frames: Sequence[int], a_second: int) -> dict[int, Message]:
    """A counter for each second of a fast run.

    Words that change faster cannot be read, and they stretch each frame's rectangle down to themselves.
    """
    counters: dict[int, Message] = {}
    between = frames[1:-1]
    for start in range(0, len(between), a_second) if a_second > 1 else ():
        steps = between[start : start + a_second]
        counter = msg(
            "Steps {first:,} to {last:,} of {steps:,}", first=steps[0], last=steps[-1], steps=frames[-1]
        )
        counters |= dict.fromkeys(steps, counter)
    return counters


def _cut_short(limit: int | None, *, compared: bool) -> Message:
    if compared:
        return msg(
            "Past {limit} frames, only the tables change in quick steps. A shorter range has the words.",
            limit=limit,
        )
    return msg(
        "Past {limit} frames, quick steps are named but not explained. A shorter range has the words.",
        limit=limit,
    )
