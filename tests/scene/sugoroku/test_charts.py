import numpy as np
import pytest
from hypothesis import given

from tests.solver.sugoroku.oracle import games
from visualizer.base.messages import say
from visualizer.scene.sugoroku.charts import CHART_TITLES, simulation_chart, sugoroku_chart
from visualizer.solver.sugoroku.answer import rounds
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.simulation import Estimate

SAMPLE = Game(4, 2, 3, 3, 2)


def test_rounds_as_rows_and_on_hover():
    chart = sugoroku_chart(SAMPLE, "rounds")
    header, body = chart.rows()
    assert [say(words) for words in header] == ["Round", "First wins", "Second wins"]
    assert body == [pytest.approx((1, 2 / 3, 1 / 3))]
    assert say(chart.describe(1.2, 0)) == "In round 1. First wins: 66.666667%. Second wins: 33.333333%."
    assert chart.describe(0.2, 0) is chart.describe(2, 0) is None


@given(games(longest=60))
def test_bars_add_up_and_show_what_matters(game):
    for kind in ("rounds", "loser"):
        chart = sugoroku_chart(game, kind)
        chances = np.array(chart.rows().body)[:, 1:]
        assert chances.sum() == pytest.approx(1)
        assert chances[np.array(chart.shown) - 1].sum() > 0.99
    found = rounds(game)
    *_, last = sugoroku_chart(game, "rounds", cumulative=True).rows().body
    assert last[1:] == (found.probability, found.second_probability)


def test_a_long_race_shows_few_rounds_and_keeps_all():
    chart = sugoroku_chart(Game(10_000, 1, 1, 6, 6), "rounds")
    assert len(chart.shown) < 300
    assert len(chart.rows().body) == 9999


def test_the_map_has_a_on_its_rows():
    chart = sugoroku_chart(SAMPLE, "starts")
    assert chart.marker == chart.cell_at(3.3, 1.8) == (3, 2)
    assert chart.rows().body[1][3] == pytest.approx(2 / 3)
    assert say(chart.describe(3, 2)) == "A = 2 and B = 3. First wins: 66.666667%."
    assert chart.describe(4, 2) is None


def test_the_even_line_runs_between_winning_and_losing_starts():
    assert sugoroku_chart(Game(4, 1, 1, 1, 1), "starts").even_line().tolist() == [
        [1.5, 1],
        [2, 1.5],
        [2.5, 2],
        [3, 2.5],
    ]


@pytest.mark.parametrize("kind", CHART_TITLES)
def test_a_hidden_answer_leaves_no_values(kind):
    chart = sugoroku_chart(SAMPLE, kind, hide_answer=True)
    assert {value for row in chart.rows().body for value in row[1:]} == {None}
    assert "%" not in say(chart.describe(1, 1) or "") + repr(chart)
    assert "0.666" not in repr(chart)


def test_the_simulation_chart():
    estimates = [Estimate(10, 4), Estimate(100, 50)]
    chart = simulation_chart(estimates, 1000, 0.55)
    assert chart.rows().body[1] == pytest.approx([100, 0.5, 0.40383, 0.59617, 0.55], abs=1e-5)
    assert say(chart.describe(80, 0)).startswith("After 100 games. Estimate: 50.0000%")
    assert chart.describe(900, 0) is None
    assert "Exact" not in say(simulation_chart(estimates, 1000, None).describe(80, 0))
    assert simulation_chart([], 1000, None).describe(1, 0) is None
