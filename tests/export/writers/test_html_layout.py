"""What is in sight on a small screen."""

import pytest
from playwright.sync_api import expect

from tests.export.browser import DESKTOP, PHONE, SMALLEST_LABEL
from tests.export.exporting import random_cave, subject
from tests.export.test_program_runs import run
from tests.export.writers.test_html import SMALLEST_TEXT
from visualizer.render.theme import LIGHT

CAVE = [[-2, -3, 3, -4], [-5, -10, 1, 2], [10, 30, -5, -8], [1, -7, -20, -3]]
SCREENS = {
    "frame": {"viewport": {"width": 700, "height": 500}},
    "phone's frame": {**PHONE, "viewport": {"width": 375, "height": 500}},
    "phone": PHONE,
    "desktop": DESKTOP,
}


@pytest.fixture(params=SCREENS)
def play(request, export, browse):
    def playing(what):
        page = browse(export(what, "a.html"), **SCREENS[request.param])
        page.wait_for_selector(".ready")
        return page

    return playing


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def expect_whole(page, *parts):
    for part in parts:
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)


def test_a_comparison_shows_both_methods_to_the_end(play):
    page = play(subject(rows=CAVE, compared="greedy"))
    press(page, "." * 10)
    expect_whole(page, "#panel1", "#panel2", "#panel1-words .formula", "#panel2-words .formula")
    assert page.evaluate(SMALLEST_TEXT) >= 14
    press(page, ">")
    expect_whole(page, "#panel1", "#panel2", "#answer", "#words")
    assert page.evaluate(SMALLEST_LABEL) > 10.9


def test_a_step_is_seen_with_its_explanation_and_the_path_with_its_answer(play):
    page = play(subject(rows=CAVE))
    press(page, "." * 10)
    expect_whole(page, "#panel0", "#panel1", "#words")
    press(page, ">")
    expect_whole(page, "#panel0", "#panel1", "#answer .figure")


def test_a_small_table_shrinks_and_stays_readable(play):
    page = play(subject(rows=random_cave(6, 6)))
    press(page, ">")
    expect_whole(page, "#panel1")
    assert page.locator("#panel1 text").last.bounding_box()["height"] >= 11


def test_a_programs_table_is_whole_and_its_letters_are_readable(play):
    page = play(run("common"))
    press(page, ">")
    expect_whole(page, "[data-main] svg")
    letter = page.locator("[data-main] text").get_by_text("g", exact=True).first
    assert letter.bounding_box()["height"] >= 11


def test_the_call_tree_is_in_sight_beside_its_table(play):
    page = play(subject(rows=CAVE, order="recursive", view="both"))
    expect_whole(page, "#tree text")
    press(page, "." * 10)
    expect_whole(page, "#panel1", f'#tree [stroke="{LIGHT.current}"]', ".formula")


def test_a_large_table_keeps_its_cell_and_the_working_in_sight(play):
    page = play(subject(rows=random_cave(14, 14)))
    press(page, "...")
    expect_whole(page, f'#panel1 [stroke="{LIGHT.current}"]', ".formula")


@pytest.mark.parametrize("screen", ["phone", "frame"])
def test_sugoroku_keeps_the_cells_that_it_writes_clear_of_the_rulers(export, browse, screen):
    game = export(subject("sugoroku", [8, 1, 3, 3, 2], view="table"), "a.html")
    page = browse(game, **SCREENS[screen], reduced_motion="reduce")
    page.wait_for_selector(".ready")
    hidden = page.evaluate(
        """(colours) => Array.from({ length: 40 }, () => {
            document.getElementById("next").click();
            return colours.flatMap((one) => [...document.querySelectorAll(`.view [stroke="${one}"]`)])
                .filter((mark) => mark.closest("#panel0, #panel1")).map((mark) => {
                    const { x, y, width, height } = mark.getBoundingClientRect();
                    const seen = document.elementFromPoint(x + width / 2, y + height / 2);
                    return seen?.closest("svg") !== mark.closest("svg");
                });
        }).flat()""",
        [LIGHT.current, LIGHT.call],
    )
    assert len(hidden) > 80 and not any(hidden)


def test_the_pictures_are_fitted_again_when_the_screen_turns(export, browse):
    page = browse(export(subject(rows=CAVE), "a.html"), **DESKTOP)
    page.wait_for_selector(".ready")
    press(page, "..")
    page.set_viewport_size({"width": 667, "height": 320})
    expect_whole(page, "#panel0", "#panel1")
