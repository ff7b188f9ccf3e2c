from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.solver.sugoroku.oracle import games
from visualizer.base.messages import say
from visualizer.scene.model import Role, Shade
from visualizer.scene.sugoroku.show import StateShow
from visualizer.solver.sugoroku.answer import fraction
from visualizer.solver.sugoroku.arithmetic import ARITHMETICS
from visualizer.solver.sugoroku.game import SUGOROKU, Game
from visualizer.solver.trace import EVERYTHING
from visualizer.teaching.sugoroku.listings import listing

SAMPLE = Game(4, 2, 3, 3, 2)
each_method = pytest.mark.parametrize("method", SUGOROKU.methods)


def marked(scene, role):
    return {
        (turn, *mark.cell)
        for turn, panel in enumerate(scene.panels)
        for mark in panel.marks
        if mark.role is role
    }


def formula(explanation):
    return [say(line) for line in explanation.formula.texts()]


def test_a_push_with_an_overshoot():
    show = StateShow(SAMPLE, "forward", "fraction")
    scene = show.scene(1)
    assert show.state_at(1) == (2, 3, 0)
    assert formula(scene.explanation) == [
        "dp[0][2][3]",
        " share = dp[0][i][j] ÷ P",
        " = 1 ÷ 3",
        " = 1/3",
        " dp[1][3][3] += 1/3",
        " dp[1][4][3] += 2×1/3",
    ]
    assert marked(scene, Role.CURRENT) == {(0, 1, 2)}
    assert marked(scene, Role.READER) == {(1, 2, 2), (1, 3, 2)}
    assert [row[2] for row in scene.panels[1].texts(EVERYTHING)] == ["", "", "1/3", "2/3"]
    assert "2/3" in say(scene.summary)
    assert not marked(scene, Role.PATH)
    assert marked(show.scene(show.steps), Role.PATH) == {(1, 3, 2)}


def test_a_pull_in_residues():
    show = StateShow(SAMPLE, "backward", "residue")
    scene = show.scene(show.step_of(0, (1, 2)))
    assert formula(scene.explanation)[2:] == [" ≡ (0 + 2×1) ÷ 3", " ≡ 665496236 (mod 998244353)"]
    assert marked(scene, Role.READ) == {(1, 2, 2), (1, 3, 2)}
    assert scene.headline.figure == "66.67%"


def test_asking_about_a_state():
    show = StateShow(SAMPLE, "forward", "fraction")
    scene = show.asked(0, 1, (2, 2))
    assert scene.explanation == show.scene(0).panels[1].ask((2, 2))
    assert formula(scene.explanation)[2:] == [" = 1 ÷ 3", " = 1/3"]
    assert marked(scene, Role.READ) == {(0, 1, 2)}
    assert marked(scene, Role.READER) == {(0, 2, 3)}
    assert "No game reaches" in say(show.asked(0, 0, (0, 0)).explanation.sentence)


@each_method
def test_shades_show_the_real_chance_in_every_arithmetic(method):
    shows = [StateShow(Game(30, 1, 3, 6, 5), method, arithmetic) for arithmetic in ARITHMETICS]
    shades = [show.scene(show.steps).panels[0].shades(EVERYTHING) for show in shows]
    assert all(np.array_equal(shades[0], other) for other in shades[1:])
    chances = shows[0].trace.finished[0]
    assert np.array_equal(shades[0] >= Shade.VALUE, chances > 0)
    assert np.all(np.diff(shades[0].ravel()[chances.argsort(axis=None)].astype(int)) >= 0)


@each_method
@settings(max_examples=15)
@given(game=games(longest=6), data=st.data())
def test_a_hidden_answer_gives_nothing_away(game, method, data):
    show, plain = (StateShow(game, method, "fraction", hidden) for hidden in (True, False))
    step = data.draw(st.integers(0, show.steps - 1))
    scene, end = show.scene(step), plain.scene(show.steps)
    assert scene.headline.figure == "?"
    assert "%" not in say(show.scene(show.steps).summary)
    for turn, row, column in product((0, 1), range(game.n), range(game.n)):
        now, final = (each.panels[turn].texts(EVERYTHING)[row][column] for each in (scene, end))
        asked = show.asked(step, turn, (row, column)).explanation
        if not now or now != final:
            assert formula(asked)[-1] == " = ?"
            assert "%" not in say(asked.sentence)
        else:
            assert formula(asked)[-1] == formula(end.panels[turn].ask((row, column)))[-1]


@each_method
def test_a_hidden_answer_is_in_no_cell_and_no_formula(method):
    game = Game(4, 2, 3, 3, 2) if method == "forward" else Game(5, 2, 3, 3, 2)
    answer = str(fraction(game))

    def everything(show):
        scenes = [show.scene(step) for step in range(show.steps + 1)]
        scenes += [show.asked(show.steps, t, (i, j)) for t, i, j in product((0, 1), *[range(game.n)] * 2)]
        cells = [text for panel in scenes[-1].panels for row in panel.texts(EVERYTHING) for text in row]
        return " ".join([*cells, *(line for scene in scenes for line in formula(scene.explanation))])

    assert answer in everything(StateShow(game, method, "fraction"))
    assert answer not in everything(StateShow(game, method, "fraction", hide_answer=True))


@each_method
@pytest.mark.parametrize(
    ("game", "arithmetic"),
    [
        (Game(2, 1, 1, 1, 1), "decimal"),
        (Game(300, 1, 1, 100, 2), "decimal"),
        (Game(300, 1, 1, 100, 100), "residue"),
        (Game(60, 1, 1, 7, 100), "fraction"),
    ],
)
def test_every_explanation_fits_and_has_its_code(game, arithmetic, method):
    show, dice = StateShow(game, method, arithmetic), np.random.default_rng(0)
    kinds = {kind for line in listing(game, method).lines for kind in line.kinds}
    for step in [0, show.steps, *dice.integers(show.steps, size=30).tolist()]:
        cell = tuple(dice.integers(game.n, size=2).tolist())
        for scene in (show.scene(step), show.asked(step, step % 2, cell)):
            assert max(map(len, formula(scene.explanation))) <= 36
            assert len(scene.explanation.formula.texts()) <= 7
            assert say(scene.explanation.sentence).endswith(".")
            assert scene.kind in kinds


@pytest.mark.parametrize("hidden", [False, True])
def test_the_starting_chance_is_read_from_no_state(hidden):
    show = StateShow(Game(6, 2, 3, 3, 2), "forward", "decimal", hidden)
    assert (
        say(show.asked(0, 0, (1, 2)).explanation.sentence) == "Every game begins here. 3 states depend on it."
    )
