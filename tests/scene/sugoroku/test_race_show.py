import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given, settings

from tests.solver.sugoroku.oracle import Cancelled, cancel, endings, games, winning_chance
from visualizer.base.formula import LineRole
from visualizer.base.messages import say
from visualizer.scene.held_back import held_back
from visualizer.scene.sugoroku.race_show import RaceShow
from visualizer.solver.sugoroku.game import Game


def diagram(show, step):
    return show.scene(step).panels[0].diagram


def alone(start, faces, rolls, goal):
    """One player's chance for each square, roll by roll in fractions."""
    standing = {start: Fraction(1)}
    for _ in range(rolls):
        landed = Counter()
        for square, chance in standing.items():
            for face in range(1, faces + 1):
                landed[min(square + face, goal)] += chance / faces
        standing = landed
    return standing


def check_lines(formula, truth):
    """Each line, read as arithmetic, is the truth: exactly after =, and to four figures after ≈."""
    for line in formula.only(LineRole.VALUES, LineRole.RESULT).lines:
        sign, text = re.fullmatch(r" (.) (.*)", line.words).groups()
        if "…" in text:
            continue
        python = re.sub(r"[\d.]+(e-\d+)?", r'Fraction("\g<0>")', text).replace("×", "*").replace("÷", "/")
        value = eval(python, {"Fraction": Fraction})
        close = abs(value - truth) <= truth * (0.01 if "e-" in text else 0.0015)  # A tiny chance has three.
        assert {"=": value == truth, "≈": close, ">": truth > value, "<": truth < value}[sign], line.words


@settings(max_examples=60)
@given(games(longest=14))
@example(Game(20, 1, 3, 6, 5))
@example(Game(30, 1, 1, 2, 12))
@example(Game(40, 1, 1, 3, 3))
@example(Game(6, 4, 2, 1, 1))
def test_every_step_agrees_with_the_game_played_out_in_fractions(game):
    show, wins = RaceShow(game), Counter()
    for (winner, number, _), chance in endings(game).items():
        wins[winner, number] += chance
    for turn in range(1, show.steps):
        picture, mover, number = diagram(show, turn), (turn - 1) % 2, (turn + 1) // 2
        truths = alone(game.a, game.p, number, game.n), alone(game.b, game.q, turn // 2, game.n)
        for lane, truth, rolls in zip(picture.lanes, truths, (number, turn // 2), strict=True):
            drawn = [*map(lane.standing.chance_on, range(1, game.n)), lane.home]
            assert drawn == pytest.approx([truth.get(at, 0) for at in range(1, game.n + 1)], abs=1e-7)
            assert lane.bars == rolls
        assert picture.move.player == mover
        assert picture.move.winning == pytest.approx(wins[mover, number])
        worked = picture.move.worked
        check_lines(
            show.scene(turn).explanation.formula, truths[mover][worked] if worked else wins[mover, number]
        )
    check_lines(show.scene(show.steps).explanation.formula, winning_chance(game))
    end = diagram(show, show.steps)
    assert end.lanes[0].total == show.headline.figure
    assert end.chart.series[0].values[: end.lanes[0].bars].sum() == pytest.approx(winning_chance(game))
    assert (
        sum(chance for (player, number), chance in wins.items() if 2 * number - 1 + player >= show.steps)
        < 5e-5
    )


@pytest.mark.parametrize(
    "game", [Game(10_000, 1, 1, 2, 2), Game(10_000, 1, 9_999, 100, 1), Game(3000, 1, 1, 100, 99)]
)
def test_a_long_race_loses_no_chance_and_adds_up(game):
    show = RaceShow(game)
    for step in np.linspace(0, show.steps, 40, dtype=int).tolist():
        for lane in diagram(show, step).lanes:
            assert lane.standing.chances.sum() + lane.home == pytest.approx(1, abs=1e-6)
    check_lines(show.scene(show.steps).explanation.formula, Fraction(show.race.rounds.probability))


def test_a_hidden_answer_is_in_no_bar_and_no_word():
    show = RaceShow(Game(8, 1, 2, 3, 3), hide_answer=True, earlier=Game(8, 1, 1, 3, 3))
    for step in range(show.steps + 1):
        scene, picture = show.scene(step), diagram(show, step)
        assert all(one.values is None and one.earlier is None for one in picture.chart.series)
        assert [lane.total for lane in picture.lanes] == ["?", "?"]
        assert not say(scene.summary)
        if "wins" in "".join(scene.explanation.formula.texts()[:1]):
            assert scene.explanation.formula.texts()[-1].endswith(" ?")


def test_a_turn_can_be_held_back():
    show = RaceShow(Game(8, 1, 2, 3, 3))
    question = held_back(show, 5)
    assert question.explanation.formula.texts()[-1] == "= ?"
    assert [lane.bars for lane in question.panels[0].diagram.lanes] == [2, 2]


def test_it_can_be_cancelled():
    with pytest.raises(Cancelled):
        RaceShow(Game(500, 1, 1, 3, 3), progress=cancel)
