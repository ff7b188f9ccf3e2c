import re
import struct
import tracemalloc

import numpy as np
import pytest
from PIL import Image, ImageSequence
from PySide6.QtGui import QImageReader

from tests.export.exporting import count_of, pixels_of, random_cave, subject
from tests.render import scenes
from visualizer.export.catalogue import FORMATS
from visualizer.export.job import Job
from visualizer.export.pages import Pages
from visualizer.export.request import Options
from visualizer.export.subjects import solved
from visualizer.render.panel import heat_palette
from visualizer.render.theme import LIGHT, THEMES


def frames_of(path):
    with Image.open(path) as gif:
        assert gif.info["loop"] == 0
        return [
            (np.asarray(frame.convert("RGB")).astype(int), frame.info["duration"])
            for frame in ImageSequence.Iterator(gif)
        ]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_each_frame_is_its_step_with_no_ghost_of_the_last(export, theme):
    job = Job(subject(), FORMATS[".gif"], Options(theme=theme))
    pages, frames = Pages(job, job.content), frames_of(export(subject(), "a.gif", theme=theme))
    assert len(frames) == 21
    for step, (pixels, _) in enumerate(frames):
        painted = scenes.pixels(pages.image(step, 1))
        error = abs(pixels - painted).max(axis=2)
        assert error.max() <= 32
        assert not error[(painted == painted[0, 0]).all(axis=2)].any()


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize(
    "case",
    [subject(rows=random_cave(200, 200)), subject("sugoroku", [200, 1, 1, 6, 6], view="table")],
    ids=["grid", "race"],
)
def test_a_heat_map_keeps_every_shade(export, case, theme):
    job = Job(case, FORMATS[".gif"], Options(theme=theme, steps=(9000, 9003)))
    pages = Pages(job, job.content)
    frames = frames_of(export(case, "a.gif", theme=theme, steps=(9000, 9003)))
    for step, (pixels, _) in zip(job.frames(), frames, strict=True):
        painted = scenes.pixels(pages.image(step, 1))
        colours = 0xFF000000 + painted @ [1 << 16, 1 << 8, 1]
        shaded = np.isin(colours, heat_palette(THEMES[theme]))
        assert len(np.unique(colours[shaded])) > 15
        assert (pixels == painted)[shaded].all()


def test_a_chart_has_no_bands(export):
    race = subject("sugoroku", [1000, 1, 1, 10, 10], view="starts")
    gif, png = export(race, "a.gif"), export(race, "a.png", scale=1)
    error = abs(pixels_of(gif) - pixels_of(png)).max(axis=2)
    assert error.max() <= 20
    assert (error > 3).mean() < 0.005


def test_it_ends_on_the_paths_and_rests_there(export):
    frames = frames_of(export(subject(), "a.gif", speed=5))
    assert [duration for _, duration in frames] == [200] * 20 + [4000]
    lit = [count_of(pixels, LIGHT.path_ramp[1]) > 10_000 for pixels, _ in frames]
    assert (any(lit[:10]), lit[-1]) == (False, True)


def test_a_frame_stays_as_long_as_the_pace_says(export):
    job = Job(subject(), FORMATS[".gif"])
    durations = [duration for _, duration in frames_of(export(subject(), "a.gif"))]
    assert durations == pytest.approx([1000 * job.seconds(step) for step in job.frames()], abs=10)
    assert len(set(durations[:-1])) > 1


@pytest.mark.parametrize(
    ("steps", "hidden", "lit"),
    [
        ((2, 5), False, [False] * 4 + [True]),
        ((7, 9), False, [False, False, True]),
        ((2, 5), True, [False] * 4),
    ],
)
def test_a_range_includes_both_ends_and_closes_on_any_paths(export, steps, hidden, lit):
    frames = frames_of(export(subject(hide_answer=hidden), "a.gif", steps=steps))
    assert [count_of(pixels, LIGHT.path_ramp[1]) > 10_000 for pixels, _ in frames] == lit


@pytest.mark.parametrize(("order", "frames"), [("rows", 101), ("recursive", 399)])
def test_ten_by_ten_is_under_two_megabytes(export, order, frames):
    gif = export(cave := subject(rows=random_cave(10, 10), order=order), "a.gif")
    assert QImageReader(str(gif)).imageCount() == frames + solved(cave).traceback_steps
    assert gif.stat().st_size < 2_000_000
    assert ("named but not explained" in export.notes) == (frames > 200)


def test_so_is_the_longest_comparison(export):
    rows = ["E" + "1" * 9, *["3141592653", "2718281828"] * 4, "1" * 9 + "S"]
    gif = export(both := subject("max-score", rows, order="recursive", compared="forward"), "a.gif")
    assert QImageReader(str(gif)).imageCount() == 597 + solved(both).traceback_steps
    assert gif.stat().st_size < 2_000_000
    assert "only the tables change" in export.notes


def test_a_sampled_run_changes_its_words_once_a_second(export):
    cave = subject(rows=random_cave(45, 45))
    # Each frame's control block and descriptor. Decoding 2,000 frames takes longer than writing them.
    heads = re.findall(rb"(?s)\x21\xf9\x04.(..)\0\0,..(..)..(..)", export(cave, "a.gif").read_bytes())
    numbers = (struct.unpack("<3H", b"".join(head)) for head in heads)
    frames = [(top + height, 10 * delay) for delay, top, height in numbers]
    assert len(frames) == 2000
    bottoms, durations = zip(*frames[1 : -solved(cave).traceback_steps], strict=True)
    below_the_legend = sum(bottom > np.quantile(bottoms, 0.9) + 40 for bottom in bottoms)
    assert below_the_legend == pytest.approx(sum(durations) / 1000, abs=3)
    assert "too quickly to be explained" in export.notes


def test_memory_does_not_grow_with_the_frames(export):
    def peak(last):
        tracemalloc.start()
        try:
            export(subject(rows=random_cave(60, 60)), "a.gif", steps=(1, last))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    few = peak(3)
    assert peak(40) < few * 1.2
