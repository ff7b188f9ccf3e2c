"""The player's motion, on a clock that moves only when a test moves it."""

import numpy as np
import pytest

from tests.export.browser import DESKTOP, PHONE
from tests.export.exporting import COINS, random_cave, subject
from tests.export.test_program_runs import run
from visualizer.export.subjects import solved
from visualizer.render.theme import LIGHT
from visualizer.scene.motion import LOSER_OPACITY, motion_of

MIDDLE = """one => {
    const box = one.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""
PICTURE = """[...document.querySelectorAll('.stage *, #flights *')].map(one => [
    one.textContent, JSON.stringify(one.getBoundingClientRect()), getComputedStyle(one).opacity,
]).join()"""
FLYING = "#flights .chip:not([hidden])"
RACE = subject("sugoroku", [8, 1, 2, 3, 3], view="race")


@pytest.fixture
def play(export, browse):
    def playing(what, step=0, screen=DESKTOP, **options):
        """At rest on a step."""
        page = browse(export(what, "a.html", **options), **screen)
        page.clock.install(time=0)
        page.reload()
        page.wait_for_selector(".ready")
        page.clock.pause_at(1000)
        page.fill("#slider", str(step))
        return page

    return playing


def motion_at(what, step):
    show = solved(what)
    return motion_of(show.scene(step - 1), show.scene(step))


def press(page, key, then=0.0):
    page.keyboard.press(key)
    page.clock.run_for(round(1000 * then))


def is_moving(page):
    return page.locator(".moving").count() == 1


def number_in(page, figure, text):
    return page.locator(f"{figure} text").get_by_text(text, exact=True)


def distance(one, other):
    return np.hypot(*np.subtract(one.evaluate(MIDDLE), other.evaluate(MIDDLE)))


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_number_goes_from_its_cell_to_the_formula_and_the_result_comes_back(play, screen):
    page, motion = play(subject(), 4, screen), motion_at(subject(), 5)
    inward, outward = (next(one for one in motion.flights if one.text == text) for text in ("−10", "11"))
    chip, result = (page.locator(FLYING).get_by_text(text, exact=True) for text in ("−10", "11"))
    place = page.locator(".formula .chip").get_by_text("−10")
    press(page, ".", inward.start * motion.seconds + 0.025)
    assert distance(chip, number_in(page, "#panel0", "−10")) < 12
    assert "waiting" in place.get_attribute("class")
    page.clock.run_for(round(1000 * (inward.stop - inward.start) * motion.seconds) - 35)
    assert distance(chip, place) < 12
    page.clock.run_for(round(1000 * (outward.stop - inward.stop) * motion.seconds) - 10)
    landing = result.evaluate(MIDDLE)
    assert number_in(page, "#panel1", "11").count() == 0
    page.clock.run_for(100)
    assert landing == pytest.approx(number_in(page, "#panel1", "11").evaluate(MIDDLE), abs=12)
    assert not is_moving(page)


def test_a_number_keeps_its_cells_mark_and_the_loser_is_faint(play):
    page = play(subject(), 5)
    looks = page.locator(".formula .chip").evaluate_all(
        "all => all.map(one => [one.textContent, one.style.getPropertyValue('--ring'), one.style.opacity])"
    )
    assert looks == [
        ["5", f"dashed {LIGHT.read}", str(LOSER_OPACITY)],
        ["1", f"dashed {LIGHT.read}", ""],
        ["−10", f"solid {LIGHT.current}", ""],
        ["11", f"solid {LIGHT.current}", ""],
    ]


def test_a_press_never_waits_and_stepping_back_runs_backwards(play):
    page, seconds = play(subject(), 3), motion_at(subject(), 5).seconds
    press(page, ".", 0.3)
    press(page, ".", 0.05)
    assert [page.inner_text("#counter"), page.inner_text("#words h2")] == ["Step 5 of 9", "Cell (1, 1)"]
    assert number_in(page, "#panel1", "5").count() == 1
    page.clock.run_for(round(1000 * seconds))
    press(page, ",", 0.1)
    assert page.inner_text("#counter") == "Step 4 of 9"
    result, place = page.locator(FLYING), page.locator(".formula .chip").last
    far = distance(result, place)
    page.clock.run_for(100)
    assert result.inner_text() == "11"
    assert distance(result, place) < far
    page.clock.run_for(round(1000 * seconds))
    assert page.inner_text("#words h2") == "Cell (1, 2)"
    assert not is_moving(page)


@pytest.mark.parametrize(
    ("what", "step"),
    [
        (subject(compared="greedy"), 5),
        (subject("max-score", COINS), 8),
        (subject(order="recursive", view="both"), 7),
        (RACE, 5),
    ],
    ids=["comparison", "counts", "tree", "race"],
)
def test_motion_leaves_the_picture_that_a_seek_gives(play, what, step):
    page = play(what, step)
    still = page.evaluate(PICTURE)
    for keys in (",.", ".,", "..,,"):
        for key in keys[:-1]:
            press(page, key, 0.1)
        press(page, keys[-1], 0.02)
        assert page.evaluate(PICTURE) != still
        page.clock.fast_forward(10_000)
        assert page.evaluate(PICTURE) == still


def test_reduced_motion_has_only_stills(play):
    page = play(subject(), 4, {**DESKTOP, "reduced_motion": "reduce"})
    press(page, ".")
    assert not is_moving(page)
    assert number_in(page, "#panel1", "11").count() == 1


@pytest.mark.parametrize(("speed", "moves"), [(0.5, True), (10, False)])
def test_a_high_speed_drops_the_beats(play, speed, moves):
    page = play(subject(), 4, speed=speed)
    press(page, " ", 0.02)
    assert is_moving(page) == moves
    page.clock.run_for(round(900 / speed) - 20)
    assert page.inner_text("#counter") == "Step 5 of 9"
    assert number_in(page, "#panel1", "11").count() == 1


def test_what_reaches_the_goal_glides_into_its_bar(play):
    page, seconds = play(RACE, 4), motion_at(RACE, 5).seconds
    press(page, ".", 0.75 * seconds)
    lefts = []
    for _ in range(6):
        page.clock.run_for(32)
        lefts.append(page.locator(f'#panel0 rect[fill="{LIGHT.first_player}"]').last.evaluate(MIDDLE)[0])
    assert (np.diff(lefts) < 0).all()


def test_the_traceback_is_counted_apart_and_its_token_glides(play):
    show = solved(subject())
    step = show.steps - 2
    page, seconds = play(subject(), step - 1), motion_at(subject(), step).seconds
    token = page.locator(f'#panel1 :is(circle, ellipse)[stroke="{LIGHT.current}"]')
    assert distance(token, number_in(page, "#panel1", "2").last) < 4
    press(page, ".", 0.15 * seconds)
    assert page.inner_text("#counter") == f"Path, {step - 9} of {show.steps - 9}"
    depths = []
    for _ in range(6):
        page.clock.run_for(32)
        depths.append(token.evaluate(MIDDLE)[1])
    assert (np.diff(depths) > 0).all()
    page.clock.fast_forward(10_000)
    assert distance(token, number_in(page, "#panel1", "5").last) < 4


def test_a_formula_breaks_only_where_its_runs_allow(play):
    page = play(run("common"), 12, {"viewport": {"width": 200, "height": 600}})
    stretches = page.locator(".formula .general > span")
    assert stretches.all_inner_texts()[-1] == "dp[2][4])"
    boxes = [one.bounding_box() for one in stretches.all()]
    assert len({box["y"] for box in boxes}) > 1
    assert len({box["height"] for box in boxes}) == 1


def test_a_flying_text_stays_text(play):
    page, flown = play(run("texts")), set()
    for _ in range(solved(run("texts")).fill_steps):
        press(page, ".")
        flown |= {*page.locator("#flights .chip").all_text_contents()}
        assert page.locator("b, i").count() == 0
    assert any("<b>" in text for text in flown)


def test_a_step_of_a_twelve_by_twelve_grid_costs_under_three_kilobytes(export):
    what = subject(rows=random_cave(12, 12))
    assert export(what, "a.html").stat().st_size < 3000 * solved(what).steps
