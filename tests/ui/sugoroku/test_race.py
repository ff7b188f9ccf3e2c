import json

import pytest

from tests.platforms import fits_to_the_pixel
from tests.ui.present.test_presenting import Teacher
from visualizer.export.subjects import solved
from visualizer.formats.document import decode, encode
from visualizer.scene.sugoroku.charts import sugoroku_chart
from visualizer.solver.sugoroku.game import Game


def picture(racer):
    return racer.page.race.scene_view.scene.panels[0].diagram


def test_play_on_the_rounds_runs_the_race(racer):
    racer.press("Space")
    racer.until(lambda: racer.page.player.step >= 1)
    racer.press("Space", "<", ".", ".", ".")
    assert racer.page.view == "race"
    assert racer.page.race.scene_view.isVisible()
    assert "Round 2: the first player rolls" in racer.texts()
    racer.press(">")
    assert picture(racer).lanes[0].total == "67.14%"


def test_the_race_and_the_table_each_keep_their_place(racer):
    racer.press(".", ".", ".")
    racer.click("State table")
    assert racer.page.player.step == 0
    racer.press(".")
    racer.click("The race")
    assert (racer.page.player.step, racer.page.player.steps) == (3, 19)
    racer.click("Who wins when")
    assert racer.page.player.step == 0
    racer.click("State table")
    assert racer.page.player.step == 1


def test_the_longest_race_scrubs(racer):
    racer.paste("10000 1 1 2 2")
    racer.page.bar.timeline.setValue(13_001)
    assert "Round 6,501: the first player rolls" in racer.idle().texts()
    assert picture(racer).lanes[0].standing.square > 9_000


def test_a_document_opens_where_it_was_left(racer):
    racer.press(".", ".", ".")
    saved = encode(racer.document.snapshot())
    racer.click("State table")
    racer.document.replace(decode(saved))
    assert (racer.idle().page.view, racer.page.player.step) == ("race", 3)


@pytest.mark.parametrize(("view", "opens_on"), [("rounds", "rounds"), (None, "table")])
def test_the_step_of_any_other_view_is_the_tables(racer, view, opens_on):
    fields = json.loads(encode(racer.document.snapshot())) | {"view": view, "step": 40}
    racer.document.replace(decode(json.dumps(fields).encode()))
    assert (racer.idle().page.view, racer.document.snapshot().step) == (opens_on, 40)
    racer.click("State table")
    assert racer.page.player.step == 40


def test_an_edit_leaves_an_outline_until_the_next_or_escape(racer):
    def outlined(chart, game):
        old = sugoroku_chart(game, "rounds").series[0].values
        return chart.series[0].earlier[: len(old)].tolist() == old.tolist()

    bars, opening, longer = racer.page.charts.bars, racer.document.case, Game(60, 1, 3, 6, 5)
    assert not bars.picture.chart.earlier_legend
    racer.document.edit(longer)
    assert outlined(racer.idle().page.charts.bars.picture.chart, opening)
    racer.press(">")
    racer.document.edit(Game(5, 1, 3, 6, 5))
    assert outlined(picture(racer.idle()).chart, longer)
    racer.click("Who wins when")
    assert outlined(bars.picture.chart, longer)
    assert outlined(solved(racer.page.request()).chart, longer)
    racer.input("N").box.setFocus()
    racer.press("Esc")
    assert not bars.picture.chart.earlier_legend
    racer.click("The race")
    assert picture(racer).chart.series[0].earlier is None


@pytest.mark.parametrize(
    ("view", "title"),
    [
        ("Who wins when", "Who wins, and in which round"),
        ("Where the loser stands", "Where the loser stands at the end"),
        ("Every start", "First player's chance by start"),
        ("Simulate", "The estimate, game by game"),
    ],
)
def test_the_full_screen_shows_the_chosen_chart_with_the_track(racer, view, title):
    racer.click(view)
    racer.press("F5")
    stage = racer.window.presentation.stage
    chart = stage.companion.chart
    racer.until(lambda: chart.current)
    assert chart.accessibleName() == title
    assert chart.picture.image.devicePixelRatio() == pytest.approx(stage.magnification)
    assert stage.companion.track_card.isVisible()
    assert not stage.scene_view.isVisible()


def test_a_clicker_starts_the_race_on_the_full_screen(racer):
    racer.press("F5")
    stage = racer.window.presentation.stage
    stage.run("forward")
    assert stage.scene_view.isVisible()
    assert not stage.companion.chart.isVisible()
    assert stage.scene_view.scene.panels[0].diagram.move.player == 0


@pytest.mark.parametrize("height", [pytest.param(680, marks=fits_to_the_pixel), 720])
def test_a_small_window_shows_every_number_and_cuts_no_line(racer, height):
    racer.window.resize(1280, height)
    racer.paste("8 1 2 3 3")
    assert racer.page.answer._details.verticalScrollBar().maximum() == 0
    racer.click("State table")
    racer.press(">")
    for place, panel in enumerate(racer.scene.panels):
        view = racer.view(place)
        view.grab()
        filled = sum(bool(text) for line in panel.texts(view.viewport.window()) for text in line)
        widths = [extent.width for extent in view.ink.extents.values()]
        assert len(widths) == filled > 20
        assert sum(width > 10 for width in widths) >= filled - 1  # not “…”, but for the start's 1


@pytest.mark.parametrize(
    ("view", "outlined"), [("Who wins when", True), ("The race", True), ("Every start", False)]
)
def test_esc_on_the_full_screen_takes_an_outline_away_before_it_leaves(qtbot, racer, view, outlined):
    racer.click(view)
    racer.document.edit(Game(60, 1, 3, 6, 5))
    teacher = Teacher(qtbot, racer.idle().window)
    teacher.press("F5")
    assert racer.page.charts.earlier and racer.window.presentation is not None
    teacher.press("Esc")
    if outlined:
        assert racer.page.charts.earlier is None and racer.window.presentation is not None
        teacher.press("Esc")
    assert racer.window.presentation is None
