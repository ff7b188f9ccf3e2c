from fractions import Fraction

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driving import LEFT, hover
from visualizer.base.messages import say
from visualizer.render.charts.picture import Easel
from visualizer.render.look import Look
from visualizer.render.theme import DARK, LIGHT
from visualizer.scene.chart import Spot
from visualizer.scene.sugoroku.charts import sugoroku_chart
from visualizer.solver.sugoroku.game import PRIME, Game


def test_it_opens_on_the_rounds_with_the_answer_in_sight(racer):
    assert "67.14%" in racer.texts()
    assert racer.page.charts.bars.isVisible()
    assert racer.page.charts.bars.accessibleName() == "Who wins, and in which round"
    assert racer.page.request().playing.view == "rounds"


def test_each_form_is_copied_whole(racer):
    racer.paste("100 1 1 10 10")
    copied = []
    for name in ("Copy the percentage", "Copy the whole fraction", "Copy the residue"):
        racer.click(name)
        copied.append(QApplication.clipboard().text())
    fraction = Fraction(copied[1])
    assert float(copied[0].removesuffix("%")) == pytest.approx(100 * float(fraction))
    assert fraction.numerator * pow(fraction.denominator, -1, PRIME) % PRIME == int(copied[2]) == 264077814


def test_an_old_answer_is_not_copied_and_does_not_stay(racer):
    QApplication.clipboard().setText("kept")
    racer.document.edit(Game(2000, 1, 1, 7, 7))
    racer.page.answer.lane.cancel()
    QTest.mouseClick(racer.page.answer.residue.copy_button, LEFT)
    assert QApplication.clipboard().text() == "kept"
    racer.until(lambda: racer.answer == ("…",) * 3)


def test_tiny_chances_and_the_limit_on_fractions(racer):
    racer.paste("100 1 1 2 12")
    assert "e-" in racer.answer[0]
    racer.paste("2001 1 1 100 100")
    assert "2,000" in racer.answer[1]
    assert not racer.page.answer.fraction.copy_button.isEnabled()
    assert racer.answer[2].isdecimal()


def test_bars_are_read_out_to_the_pointer_and_the_keyboard(racer):
    racer.paste("4 1 1 2 2")
    bars = racer.page.charts.bars
    hover(bars, racer.point_on(bars, 2, 0.1))
    assert "In round 2.\nFirst wins: 75.000000%." in racer.texts()
    bars.setFocus()
    racer.press("End")
    assert bars.accessibleDescription().startswith("In round 3. First wins: 6.250000%.")
    racer.click("Cumulative")
    racer.press("End")
    assert "By the end of round 3.\nFirst wins: 81.250000%." in racer.texts()
    assert racer.page.request().playing.cumulative


def test_the_map_takes_a_game_by_click_or_by_keys(racer):
    racer.click("Every start")
    chart = racer.page.charts.map
    QTest.mouseClick(chart, LEFT, pos=racer.point_on(chart, 12, 7))
    assert racer.idle().game == (20, 7, 12, 6, 5)
    chart.setFocus()
    racer.press("Right", "Up", "Up", "Return")
    assert racer.game == (20, 5, 13, 6, 5)
    assert chart.picture.chart.marker == (13, 5)


def test_a_view_past_its_limit_says_so_and_the_others_work(racer):
    racer.paste("1001 1 1 50 50")
    racer.click("Every start")
    assert "N = 1,000" in racer.page.charts.map.accessibleDescription()
    assert racer.page.charts.map.picture is None
    racer.press("Space")
    assert "The state table has a limit of N = 1,000" in racer.texts()
    assert "fit" not in racer.page.handlers()
    racer.click("Where the loser stands")
    assert racer.page.charts.bars.picture.chart.count == 1000
    racer.press("Ctrl+Z", ">")
    assert racer.scene.panels[0].shape == (20, 20)


def test_a_burst_of_edits_ends_on_the_last(racer):
    for n in range(21, 60):
        racer.document.edit(Game(n, 1, 1, 3, 3))
        QApplication.processEvents()
    assert racer.idle().page.charts.bars.picture.chart.count == 58


def test_a_cancelled_chart_is_drawn_by_solving_again(racer):
    bars = racer.page.charts.bars
    racer.document.edit(Game(30, 1, 1, 3, 3))
    bars.lane.cancel()
    assert not bars.current
    racer.page.solve()
    assert racer.idle().page.charts.bars.picture.chart.count == 29


def test_hiding_the_answer_takes_it_from_every_view_at_once(racer):
    racer.page.document.play(view="simulate")
    racer.click("Run")
    racer.until(lambda: not racer.page.simulation.running)
    racer.click("Who wins when")
    racer.window.preferences.hide_answer = True
    assert racer.page.charts.bars.picture is racer.page.simulation.chart.picture is None
    racer.press(">")
    for name in racer.page.view_buttons:
        racer.page.document.play(view=name)
        assert "%" not in racer.idle().texts()
        assert "938779871" not in racer.texts()
        assert racer.page.request().playing.hide_answer
    racer.click("Run")
    racer.until(lambda: not racer.page.simulation.running)
    assert racer.idle().page.simulation.chart.picture.chart.exact is None
    racer.window.preferences.hide_answer = False
    assert racer.idle().answer[0] == "67.14%"


def test_charts_follow_the_theme(racer):
    racer.window.preferences.theme = "dark"
    assert racer.idle().page.charts.bars.picture.image.pixelColor(0, 0) == QColor(DARK.card)


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_a_picture_is_sharp_and_knows_its_places_at_any_scale(ratio):
    easel = Easel()
    picture = easel.draw(sugoroku_chart(Game(20, 1, 3, 6, 5), "rounds"), QSize(600, 400), ratio, Look())
    easel.draw(sugoroku_chart(Game(90, 1, 3, 6, 5), "rounds"), QSize(300, 300), 1, Look())
    assert picture.image.size() == QSize(600, 400) * ratio
    on_a_bar = picture.rect_of(Spot(4.8, 0.2, 0, 0)).center()
    assert picture.image.pixelColor((on_a_bar * ratio).toPoint()) == QColor(LIGHT.first_player)
    assert say(picture.chart.describe(*picture.spot_at(on_a_bar)[:2])).startswith("In round 5.")
