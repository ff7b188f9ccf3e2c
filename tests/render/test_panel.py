from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from visualizer.render.look import Look
from visualizer.render.panel import PanelPainter
from visualizer.render.viewport import Viewport
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.show import GridShow
from visualizer.scene.model import Axis, Labels, Panel, Role, Shade, Trail
from visualizer.solver.catalogue import GRID_PROBLEMS
from visualizer.solver.grid.problem import Board

PROBLEMS = {problem.name: problem for problem in GRID_PROBLEMS}


def greys(name, cells, panel, side, back=0):
    """A panel painted into a square, finished or `back` steps before the fill ends."""
    show = GridShow(Analysis.complete(Board.of(PROBLEMS[name], cells)))
    shown = show.scene(show.fill_steps - back if back else show.steps).panels[panel]
    image = QImage(side, side, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        PanelPainter(Look()).paint(painter, shown, Viewport.of(QRectF(0, 0, side, side), shown.shape))
    return np.frombuffer(image.constBits(), np.uint8).reshape(side, side, 4)[..., :3].mean(2)


@pytest.mark.parametrize("size", [18, 24])
def test_a_number_too_long_for_its_cell_leaves_a_sign(qapp, size):
    inside = greys("min-path-sum", np.full((4, 4), -1234), 1, 4 * size, back=1)[3 : size - 3, 3 : size - 3]
    assert np.ptp(inside) > 40


@pytest.mark.parametrize("side", [240, 60])
def test_zoomed_out_the_cells_with_more_paths_stand_out(qapp, side):
    picture = greys("unique-paths", np.zeros((120, 120), int), 1, side)
    assert picture[side - 3, 2] - picture[2, 2] > 35


def test_a_path_thinner_than_a_pixel_is_not_lost(qapp):
    cells = np.ones((300, 300), int)
    cells[:150, 1] = cells[149, 1:] = cells[149:, -1] = 0
    picture = greys("min-path-sum", cells, 1, 100)
    assert (picture[49, 5:95] < picture[20, 5:95] - 30).all()


def test_a_dearer_cell_is_darker_even_among_negative_costs(qapp):
    picture = greys("min-path-sum", np.tile(np.repeat([-9, 0, 9], 20), (60, 1)), 0, 240, back=1)
    assert picture[120, 40] > picture[120, 120] > picture[120, 200]


def test_the_start_is_named_in_cells_of_a_middling_size(qapp):
    picture = greys("unique-paths", np.zeros((3, 3), int), 0, 3 * 48, back=1)
    assert np.ptp(picture[4:14, 6:40]) > 40


def painted(panel, width, height):
    painter, image = PanelPainter(Look()), QImage(width, height, QImage.Format.Format_RGB32)
    image.fill("white")
    area = QRectF(0, 0, width, height).marginsRemoved(painter.rulers.margins(panel))
    viewport = Viewport.of(area, panel.shape, stretched=panel.is_wordy)
    with QPainter(image) as surface:
        painter.paint(surface, panel, viewport)
    texts = painter.rulers._written(panel, viewport, viewport.window()).texts.values()
    return image, viewport, [text for each in texts for text, _, _ in each]


def test_a_path_along_every_row_tints_its_own_cells_and_leaves_the_rest(qapp):
    blank, visited = Panel.blank("", "", (60, 60)), np.indices((60, 60)).sum(0) % 3 == 0
    walked = replace(blank, trails=[Trail(np.argwhere(visited), Role.PATH)])
    (before, viewport, _), (after, _, _) = painted(blank, 400, 400), painted(walked, 400, 400)
    middles = [viewport.rect(cell).center().toPoint() for cell in np.ndindex(60, 60)]
    assert [before.pixel(at) != after.pixel(at) for at in middles] == visited.ravel().tolist()


def test_headings_take_the_spare_room(qapp):
    names = ["pos", "previous", "tight", "started", "go"]
    panel = replace(Panel.blank("", "", (14, 5)), columns=Axis(key=names.__getitem__, are_headings=True))
    assert painted(panel, 420, 320)[2][:5] == names


def test_every_key_of_a_strip_is_labelled(qapp):
    keys, picks = ["1", "3", "5", "7", "9", "11", "13"], Labels("", lambda at: "{0,1,2,3,4}")
    strip = replace(
        Panel.blank("", "", (1, 7)), rows=None, columns=Axis(key=keys.__getitem__, beside=(picks,))
    )
    assert painted(strip, 260, 140)[2][:7] == keys


def test_paths_that_do_not_fit_can_still_be_told_apart(qapp):
    keys = ["root.left.left.left", "root.left.left.right", "root.left.right"]
    strip = replace(Panel.blank("", "", (1, 3)), rows=None, columns=Axis(key=keys.__getitem__))
    assert painted(strip, 120, 140)[2] == ["LLL", "LLR", "LR"]


def test_a_tag_on_a_wall_is_light(qapp):
    wall = replace(Panel.blank("", "", (1, 1)), shades=np.full((1, 1), Shade.WALL, np.uint8).__getitem__)
    image, viewport, _ = painted(replace(wall, tags=[((0, 0), "START")]), 140, 140)
    inside = image.copy(viewport.rect((0, 0)).toRect().adjusted(8, 8, -8, -8))
    assert np.frombuffer(inside.constBits(), np.uint8)[::4].max() > 220
