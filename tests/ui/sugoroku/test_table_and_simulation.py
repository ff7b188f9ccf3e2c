from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from visualizer.export.subjects import solved
from visualizer.formats.reading import SavedDocument
from visualizer.render.look import Look
from visualizer.render.panel import PanelPainter
from visualizer.render.viewport import Viewport
from visualizer.scene.sugoroku.show import StateShow
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.simulation import play, simulate
from visualizer.ui.export.form import ExportForm


def test_play_opens_the_table_and_another_view_pauses_it(racer):
    racer.click("Every start")
    assert "zoom_in" not in racer.page.handlers()
    racer.press("Space")
    racer.until(lambda: racer.page.player.step > 0)
    assert racer.page.request().playing.view == "table"
    assert racer.window.menus.commands["zoom_in"].isEnabled()
    racer.click("Simulate")
    assert not racer.page.player.playing
    assert not racer.window.menus.commands["zoom_in"].isEnabled()


def test_the_player_keys_work_after_typing_and_choosing_the_table(racer):
    racer.fill_in(racer.input("N").box, "12")
    racer.click("State table")
    racer.press(".", ".")
    assert (racer.game[0], racer.page.player.step) == (12, 2)


def test_a_push_with_its_arithmetic_and_its_state_on_the_track(racer):
    racer.paste("4 2 3 3 2")
    racer.click("State table")
    racer.press(".")
    racer.choose(racer.page.table.values, "Fractions")
    assert [row[2] for row in racer.cells(1)] == ["", "", "1/3", "2/3"]
    assert "total so far: 2/3" in racer.texts()
    racer.press(".")
    assert (racer.track.position.squares, racer.track.position.mover) == ((3, 3), 1)
    assert racer.page.request().playing.arithmetic == "fraction"
    racer.click("Who wins when")
    assert racer.track.position is None


def test_the_method_is_kept_and_a_finished_table_stays_finished(racer):
    racer.click("State table")
    racer.press(">")
    racer.choose(racer.page.table.method, "Chance to win from here")
    racer.choose(racer.page.table.values, "Residues")
    racer.paste("4 2 3 3 2")
    assert (racer.document.playing.method, racer.document.playing.step) == ("backward", None)
    assert racer.cells(0)[1][2] == "665496236"
    code = racer.page.table.presenter.code_pane
    racer.page.table.presenter.side_panes.bring_forward(code)
    assert code.text.extraSelections()[0].cursor.block().text().strip() == "wins = 0"
    racer.click("Open in Your Code")
    assert racer.document.case.input == "4 2 3 3 2"
    racer.press("Ctrl+Return")
    assert racer.page.answer.figure.text() == "665496236"


def test_asking_about_a_state_and_going_to_its_step(racer):
    racer.paste("4 2 3 3 2")
    racer.click("State table")
    racer.click_cell((2, 2), panel=1)
    assert "State (3, 3), second to move" in racer.texts()
    assert racer.track.position.squares == (3, 3)
    racer.click("Go to its step")
    assert racer.page.player.step == 2


def test_a_document_reopens_at_its_step(racer):
    racer.document.replace(SavedDocument(Game(6, 1, 1, 8, 8), method="backward", step=5))
    assert "Step 5 of 50" in racer.idle().texts()
    assert racer.page.view == "table"
    assert racer.page.table.method.currentText() == "Chance to win from here"


def test_fractions_past_their_limit_give_way_to_decimals(racer):
    racer.click("State table")
    racer.press(".")
    racer.choose(racer.page.table.values, "Fractions")
    racer.paste("101 1 1 4 4")
    assert "limit of N = 100" in racer.texts()
    assert racer.cells(1)[1][0] == "0.25"
    assert racer.page.table.arithmetic == "decimal"


def test_the_table_is_framed_for_reading_until_the_user_zooms(racer):
    racer.click("State table")
    camera = racer.page.table.scene_view.camera
    racer.press(".")
    racer.until(lambda: camera.size is not None)
    racer.press(">")
    assert camera.size is None
    racer.press(",")
    assert racer.view(0).viewport.area.contains(racer.view(0).viewport.rect(racer.scene.focus))
    racer.click("Fit")
    racer.press(",", ">", ",")
    assert camera.size is None


@pytest.mark.parametrize("text", ["665496236", "1\n/2176782336"])
def test_an_exact_value_is_shown_whole_or_not_at_all(text):
    def painted(text, size, **changes):
        panel = StateShow(Game(2, 1, 1, 1, 1), arithmetic="residue").scene(0).panels[1]
        panel = replace(panel, texts=lambda window: [[text] * 2] * 2, **changes)
        image = QImage(300, 300, QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            PanelPainter(Look()).paint(painter, panel, Viewport.of(QRectF(20, 20, 280, 280), (2, 2), size))
        return image

    assert painted(text, 40) == painted("", 40) != painted(text, 40, exact=False)
    assert painted(text, 100) != painted("", 100)


def test_watching_a_seeded_game(racer):
    racer.window.preferences.speed = "slowest"
    racer.window.preferences.motion = False
    racer.click("Simulate")
    racer.click("Watch a game")
    racer.until(lambda: racer.track.position is not None)
    racer.click("To the end")
    rolls, watched = play(racer.document.case, 1), racer.page.simulation.watched
    assert racer.track.position.squares == rolls[-1][2:]
    assert f"wins in round {(len(rolls) + 1) // 2}" in racer.texts()
    watched.log.setFocus()
    racer.until(lambda: watched.log.visualRect(watched.log.currentIndex()).isValid())  # laid out in batches
    racer.press("Up", "Up")
    assert racer.track.position.squares == rolls[-3][2:]
    racer.press("End")
    racer.click("Watch another")
    racer.click("To the end")
    assert racer.track.position.squares == play(racer.document.case, 2)[-1][2:]
    racer.paste("4 2 3 3 2")
    assert racer.track.position is None


def test_many_games_close_in_on_the_answer_and_an_edit_clears_them(racer):
    racer.window.preferences.motion = False
    racer.paste("4 2 3 3 2")
    racer.click("Simulate")
    simulation = racer.page.simulation
    racer.choose(simulation.games, "1,000,000 games")
    racer.click("Run")
    racer.until(lambda: not simulation.running)
    *_, last = simulate(racer.document.case, 1_000_000, 1)
    assert f"won {last.wins:,} of 1,000,000" in racer.idle().texts()
    chart = simulation.chart.picture.chart
    assert chart.estimates[-1] == pytest.approx(chart.exact, abs=0.002)
    assert chart.exact == pytest.approx(2 / 3)
    racer.press("Ctrl+Z")
    assert not simulation.chart.picture.chart.trials.size


@pytest.mark.parametrize("hidden", [False, True])
def test_the_simulation_on_show_is_what_is_exported(racer, hidden):
    racer.window.preferences.motion, racer.window.preferences.hide_answer = False, hidden
    racer.idle().click("Simulate")
    simulation = racer.page.simulation
    simulation.seed.setValue(5)
    racer.click("Run")
    racer.until(lambda: not simulation.running)
    simulation.seed.setValue(6)
    shown = racer.idle().page.simulation.chart.picture.chart
    exported = solved(ExportForm(racer.page.request()).request).chart
    assert exported.rows() == shown.rows()
    assert (exported.exact is None) == hidden
