"""What the last frame lights."""

import pytest

from tests.tracing.idioms import CHOICES, program
from tests.tracing.recorded import recorded
from visualizer.scene.model import Role
from visualizer.scene.playing import Playing
from visualizer.scene.program.show import program_show

SPLITS = program(CHOICES["intervals"], ([2, 3, 3, 2], 0))
FALLING = program(CHOICES["longest rise"], ([3, 2, 1], 0))
WRAPPED = program(CHOICES["if better"], ([1], 21))


def show_of(source, **playing):
    return program_show(recorded(source), Playing("trace", **playing), source=source)


def trailed(panel):
    return {tuple(cell) for trail in panel.trails if trail.role is Role.PATH for cell in trail.cells.tolist()}


@pytest.mark.parametrize(
    ("source", "cells"),
    [
        (SPLITS, {(0, 3), (0, 1), (2, 3), (0, 0), (1, 1), (2, 2), (3, 3)}),
        (FALLING, {(0, 0)}),
    ],
    ids=["both halves of a split", "a chain of one cell"],
)
def test_the_picture_and_the_text_light_the_same_cells(source, cells):
    show = show_of(source)
    assert trailed(show.scene(show.steps).panels[-1]) == cells
    *_, text = show.whole(show.steps)
    assert {mark.cell for mark in text.marks if mark.role is Role.PATH} == cells


def test_a_long_row_is_lit_where_it_wraps():
    show = show_of(WRAPPED)
    assert trailed(show.scene(show.steps).panels[-1]) == {divmod(at, 10) for at in range(0, 22, 3)}


def test_nothing_is_lit_while_the_answer_is_hidden():
    show = show_of(SPLITS, hide_answer=True)
    assert not trailed(show.scene(show.steps).panels[-1])
