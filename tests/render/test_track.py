import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from visualizer.render.look import Look
from visualizer.render.theme import LIGHT
from visualizer.render.track import paint_track
from visualizer.scene.sugoroku.race_show import RaceShow
from visualizer.solver.sugoroku.game import Game

pytestmark = pytest.mark.usefixtures("qapp")
WIDTH, HEIGHT = 760, 420


def painted(show, step, time, height=HEIGHT):
    image = QImage(WIDTH, height, QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT.card))
    with QPainter(image) as painter:
        paint_track(painter, show.scene(step).panels[0].diagram, QRectF(image.rect()), Look(), time)
    return np.frombuffer(image.constBits(), np.uint32).reshape(height, WIDTH).copy()


def first_players(pixels):
    return pixels == QColor(LIGHT.first_player).rgb()


def test_the_chance_moves_on_and_only_then_drops_into_its_bar():
    show = RaceShow(Game(20, 1, 3, 6, 5))
    frames = [first_players(painted(show, 9, time)) for time in (0, 0.3, 0.58, 1)]
    middles = [np.nonzero(frame[: HEIGHT // 4, 70:])[1].mean() for frame in frames]
    assert middles[0] < middles[1] < middles[2]
    before, _, waiting, after = (frame[HEIGHT // 2 + 40 :].sum() for frame in frames)
    wins = show.race.wins[0]
    assert before == waiting
    assert after / before == pytest.approx(wins[:5].sum() / wins[:4].sum(), rel=0.08)


@pytest.mark.parametrize(
    "game",
    [Game(2, 1, 1, 1, 1), Game(6, 1, 1, 100, 100), Game(100, 1, 1, 2, 12), Game(2000, 1, 1500, 100, 1)],
)
@pytest.mark.parametrize("hidden", [False, True])
def test_every_turn_moves_even_in_a_low_pane(game, hidden):
    show = RaceShow(game, hidden, Game(50, 1, 1, 3, 3))
    for step in {1, max(1, show.steps // 4 * 2 - 1), show.steps}:
        start, middle, end = (painted(show, step, time, 150) for time in (0, 0.4, 1))
        assert (start != middle).any() and (middle != end).any()
