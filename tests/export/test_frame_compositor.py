"""Repainting only what changed must give the very picture that painting it all does."""

from functools import partial

import numpy as np
import pytest
from PySide6.QtGui import QPicture

from tests.export.exporting import random_cave, subject
from visualizer.export.catalogue import FORMATS
from visualizer.export.job import Job
from visualizer.export.pages import Pages
from visualizer.export.request import Options, Request
from visualizer.render.layers import FrameCompositor, Stacker
from visualizer.scene.playing import TABLE, Playing
from visualizer.scene.sugoroku.show import StateShow
from visualizer.solver.sugoroku.game import Game

REQUESTS = {
    "numbers": subject,
    "ruled": lambda: subject(rows=random_cave(30, 40)),
    "recursive": lambda: subject(rows=random_cave(26, 30), order="recursive"),
    "compared": lambda: subject(rows=random_cave(40, 30), compared="greedy"),
    "stretched": lambda: subject(rows=random_cave(777, 90)),
    "thin": lambda: subject(rows=random_cave(2, 1501)),
    "forward": lambda: Request(Game(250, 3, 1, 6, 10), Playing(method="forward", view=TABLE)),
    "backward": lambda: Request(Game(503, 3, 1, 6, 4), Playing(method="backward", view=TABLE)),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_each_frame_equals_a_fresh_picture(export, name):
    job = Job(REQUESTS[name](), FORMATS[".gif"], Options(steps=(0, 5)))
    pages, last = Pages(job, job.content), job.content.steps
    compositor = FrameCompositor(pages.size)
    for step in (0, 1, 2, 3, last // 3, last // 3 + 1, last // 2, last - 1, last, 4):
        before = compositor.pixels.copy()
        places = compositor.advance(partial(pages.paint, step=step))
        image = pages.image(step, 1)
        fresh = np.frombuffer(image.constBits(), np.uint32).reshape(before.shape)
        assert np.array_equal(compositor.pixels, fresh), step
        assert np.array_equal(np.sort(places), np.flatnonzero(fresh != before))


@pytest.mark.parametrize("name", ["ruled", "forward"])
def test_a_heat_map_is_all_in_layers_or_every_frame_would_be_painted_whole(export, name):
    job, strays = Job(REQUESTS[name](), FORMATS[".gif"], Options(steps=(0, 5))), QPicture()
    pages = Pages(job, job.content)
    for step in (0, 3, job.content.steps - 1):  # The last has the paths, and is painted whole.
        with Stacker(strays) as stacker:
            pages.paint(stacker, step)
        assert stacker.layers
        assert strays.boundingRect().isEmpty()


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("method", ["forward", "backward"])
@pytest.mark.parametrize("window", [np.s_[:, :], np.s_[2:11:3, 1:12:2]])
def test_a_state_table_is_shaded_alike_whatever_step_came_before(method, hidden, window):
    new_show = partial(StateShow, Game(12, 3, 2, 4, 3), method, hide_answer=hidden)
    show = new_show()
    steps = range(show.steps + 1)
    fresh = [[panel.shades(window) for panel in new_show().scene(step).panels] for step in steps]
    for step in [*steps, *np.random.default_rng(1).permutation(steps).tolist()]:
        assert np.array_equal([panel.shades(window) for panel in show.scene(step).panels], fresh[step])
