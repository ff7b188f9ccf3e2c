from functools import cache

import numpy as np

from visualizer.base.messages import say
from visualizer.languages.running import record
from visualizer.scene.model import Role
from visualizer.scene.playing import Playing
from visualizer.scene.program.rerun import carried_step
from visualizer.scene.program.show import program_show
from visualizer.solver.program.program import Program

SOURCE = """\
def f(n):
    dp = [0] * (n + 1)
    for i in range({start}, n + 1):
        dp[i] = min(dp[i - 1] + 1, {cap})
    return dp[n]
"""


@cache
def run(start, cap):
    return record(Program(SOURCE.format(start=start, cap=cap), "5"))


def marked(scene):
    return [int(column) for area in scene.panels[-1].areas for column in np.flatnonzero(area.mask)]


def test_cells_that_end_differently_are_marked_as_they_are_written():
    show = program_show(run(1, 9), Playing(""), last_run=run(1, 3))
    assert [marked(show.scene(step)) for step in (0, 3, 4, 5, show.steps)] == [[], [], [4], [4, 5], [4, 5]]
    assert Role.CHANGED in dict(show.scene(5).legend)
    assert "In the last run it ended as 3." in say(show.asked(5, 0, (0, 5)).explanation.sentence)


def test_an_equal_run_has_no_marks():
    scene = program_show(run(1, 9), Playing(""), last_run=run(1, 9)).scene(5)
    assert not marked(scene) and Role.CHANGED not in dict(scene.legend)


def test_the_place_stays_on_its_cell_or_at_an_end():
    old, new = (program_show(run(start, 9), Playing("")) for start in (3, 1))
    assert [carried_step(old, step, new) for step in (0, 1, 2, old.steps)] == [0, 3, 4, new.steps]
    assert [carried_step(new, step, old) for step in (1, 4)] == [1, 2]
    assert carried_step(new, 2, new) == 2
