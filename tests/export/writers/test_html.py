import numpy as np
import pytest
from playwright.sync_api import expect

from tests.export.browser import DESKTOP, PHONE, drag_fingers, screenshot_of
from tests.export.exporting import RACE, count_of, random_cave, subject
from tests.export.test_program_runs import run
from tests.scene.program.runs import PROGRAMS
from visualizer.export.subjects import solved
from visualizer.export.writers.html import embed_snippet
from visualizer.export.writers.html_cells import CellFrames, has_cells
from visualizer.export.writers.html_heat import HeatFrames
from visualizer.render.theme import DARK, LIGHT
from visualizer.solver.trace import EVERYTHING

SUGOROKU = [20, 1, 3, 6, 5]
LAST = solved(subject()).steps
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll('h1, h2, p, :not(.ticks, li) > span, select')]
    .map((one) => parseFloat(getComputedStyle(one).fontSize)))"""


@pytest.fixture
def play(export, browse):
    def playing(what=None, screen=DESKTOP, **options):
        page = browse(export(what or subject(), "a.html", **options), **screen, reduced_motion="reduce")
        page.wait_for_selector(".ready")
        return page

    return playing


def step_shown(page):
    """The traceback's steps count on from the 9 that fill the usual cave."""
    counter = page.inner_text("#counter")
    assert page.get_attribute("#slider", "aria-valuetext") == counter
    return int(counter.split()[1].replace(",", "")) + 9 * counter.startswith("Path")


def test_it_is_one_small_file_that_asks_for_nothing(play, browse, tmp_path):
    play()
    assert browse.requests == [(tmp_path / "a.html").as_uri()]
    assert (tmp_path / "a.html").stat().st_size < 105_000


@pytest.mark.parametrize("focused", ["body", "#speed", "#slider"])
def test_keys(play, focused):
    page = play()
    page.focus(focused)
    keys = [*",..,>.<", "End", "ArrowLeft", "Home", "ArrowRight"]
    for key, step in zip(keys, (0, 1, 2, 1, LAST, LAST, 0, LAST, LAST - 1, 0, 1), strict=True):
        page.keyboard.press(key)
        assert step_shown(page) == step
    assert page.input_value("#speed") == "0"


def test_keys_scroll(play):
    page = play(subject(compared="greedy"), PHONE)
    for key, top in (("ArrowDown", 40), ("ArrowDown", 80), ("PageUp", 0)):
        page.keyboard.press(key)
        assert page.evaluate("document.querySelector('main').scrollTop") == top


def test_buttons_and_slider(play):
    page = play()
    for name, step in (("next", 1), ("last", LAST), ("previous", LAST - 1), ("first", 0)):
        page.click(f"#{name}")
        assert step_shown(page) == step
    page.click(
        "#slider", position={"x": page.locator("#slider").bounding_box()["width"] * 5.3 / LAST, "y": 22}
    )
    assert step_shown(page) == 5
    assert "= max(1, min(5, 1) − (−10))" in page.locator(".formula p").all_inner_texts()
    assert "The monster here takes 10" in page.inner_text("#words")


def test_the_problem_comes_first_and_space_plays_to_the_answer(play):
    page = play(speed=50)
    page.click("#next")
    assert "health" in page.inner_text("#problem")
    assert page.inner_text("#answer") == ""
    page.keyboard.press(" ")
    expect(page.locator("#counter")).to_have_text(f"Path, {LAST - 9} of {LAST - 9}")
    assert page.get_attribute("#play", "aria-label") == "Play"
    assert page.inner_text("#answer .figure") == "7"
    assert "Health: 7 → 5 → 2 → 5 → 6 → 1" in page.inner_text("#answer")


def test_pause(play):
    page = play(speed=0.1)
    for name in ("Pause", "Play"):
        page.click("#play")
        assert page.get_attribute("#play", "aria-label") == name
    assert step_shown(page) == 1


def test_a_phone_swipes(play):
    page = play(screen=PHONE)
    for across, step in ((-150, 1), (-150, 2), (150, 1), (10, 1)):
        drag_fingers(page, (180, 300, across, 0))
        assert step_shown(page) == step
    expect(page.locator(".formula")).to_be_in_viewport(ratio=1)
    assert page.evaluate(SMALLEST_TEXT) >= 14
    for control in page.locator("button:visible, select, input").all():
        assert min(control.bounding_box()[side] for side in ("width", "height")) >= 44


def test_a_large_table_follows_the_step_pans_and_zooms(play):
    page = play(subject("sugoroku", SUGOROKU, view="table"), PHONE, steps=(300, 302))
    page.tap("#next")
    ring = page.locator(f'.view [stroke="{LIGHT.current}"]').first
    expect(ring).to_be_in_viewport()
    view = page.locator(".view").filter(has=page.locator(f'[stroke="{LIGHT.current}"]'))
    middle, before = view.bounding_box()["y"] + 100, view.get_by_role("img").bounding_box()
    drag_fingers(page, (150, middle, -40, 0), (220, middle, 40, 0))
    zoomed = view.get_by_role("img").bounding_box()
    assert zoomed["width"] > 1.5 * before["width"]
    drag_fingers(page, (100, middle, 120, 0))
    assert view.get_by_role("img").bounding_box()["x"] > zoomed["x"]
    assert step_shown(page) == 301


def test_in_a_frame_it_asks_for_a_click(export, browse, tmp_path):
    post = tmp_path / "post.html"
    post.write_text(embed_snippet(export(subject(), "a #1.html").name, '"Cave"'), "utf-8")
    page = browse(post, **DESKTOP)
    player = page.frames[1]
    expect(player.locator("#click")).to_be_visible()
    player.click("#next")
    expect(player.locator("#click")).to_be_hidden()
    page.keyboard.press(".")
    assert step_shown(player) == 2
    for part in ("#panel0", "#panel1", ".formula"):
        expect(player.locator(part)).to_be_in_viewport(ratio=0.99)


def test_without_scripts_it_shows_the_finished_picture(export, browse):
    page = browse(export(subject(), "a.html"), java_script_enabled=False, **DESKTOP)
    assert page.inner_text("#answer .figure") == "7"
    assert count_of(screenshot_of(page), LIGHT.chosen) > 500
    assert not page.is_visible("#play")


def test_each_method_is_explained_under_its_own_table(play):
    page = play(subject(compared="greedy"))
    for key in ".>":
        page.keyboard.press(key)
        for name in ("#panel1", "#panel2"):
            assert page.inner_text(f"{name}-words h2").startswith(page.inner_text(f"{name}-caption h2"))
    assert "Health: " in page.inner_text("#panel2-words")


def test_beside_a_tree_a_memo_hit_is_the_trees(play):
    page = play(subject(order="recursive", view="tree"), steps=(14, 15))
    assert page.inner_text("#legend").count("memo hit") == 1
    assert "memo hit" not in page.text_content("#panel0")


def test_a_memo_hit_is_drawn(play):
    page, hits = play(subject(order="recursive")), 0
    while not page.inner_text("#answer"):
        page.keyboard.press(".")
        hits += "memo hit" in page.text_content("#panel1")
    assert hits == 3  # 10 moves lead to the 7 cells between the start and the goal
    assert "memo hits: 3" in page.inner_text("#words")


@pytest.mark.parametrize("rows", [random_cave(4, 4), random_cave(30, 40)], ids=["numbers", "heat map"])
def test_a_step_looks_the_same_however_it_is_reached(play, rows):
    page = play(subject(rows=rows, order="diagonals"), steps=(9, 16))
    table = page.locator("[data-main] .picture")
    first = screenshot_of(table)
    for key in ".>,<":
        page.keyboard.press(key)
        assert np.array_equal(screenshot_of(table), first) == (key == "<")


def test_a_heat_map_fills(play):
    page = play(subject(rows=random_cave(30, 30)), steps=(300, 420), theme="dark")
    early = screenshot_of(page)
    page.keyboard.press(">")
    assert count_of(early, DARK.empty) > count_of(screenshot_of(page), DARK.empty) * 1.15


@pytest.mark.parametrize(
    "what",
    [
        subject(rows=random_cave(30, 40), order="diagonals"),
        subject("sugoroku", [30, 1, 3, 6, 5], view="table"),
    ],
)
def test_a_heat_maps_changes_add_up_to_each_frame(what):
    show, window = solved(what), (slice(0, 30, 2), slice(0, 30, 3))
    panels = [show.overview(step).panels[1] for step in range(0, show.steps, 17)]
    shades = np.zeros(150, int)
    for panel, (gaps, flips) in zip(panels, HeatFrames(window).changes(panels), strict=True):
        shades[np.cumsum(gaps, dtype=int)] ^= np.array(flips, int)
        assert shades.tolist() == panel.shades(window).ravel().tolist()


@pytest.mark.parametrize(
    "title", ["</script><script>hacked=1</script>", '"><img src=x onerror="hacked=1">', "$data"]
)
def test_a_title_is_never_markup(play, title):
    page = play(subject(title=title))
    assert [page.title(), page.inner_text("h1"), page.evaluate("typeof hacked")] == [
        title,
        title,
        "undefined",
    ]


def test_a_chart_is_a_still_page(export, browse):
    page = browse(export(subject("sugoroku", RACE, view="rounds"), "a.html", theme="dark"), **DESKTOP)
    assert count_of(screenshot_of(page), DARK.first_player) > 10_000
    assert page.locator("button").count() == 0


def test_a_programs_texts_stay_text(play):
    page = play(run("texts"))
    page.keyboard.press(">")
    assert "<b>x</b>" in page.text_content(".stage")
    assert page.locator("b, i").count() == 0


def test_a_programs_source_is_shown_with_the_steps_line_marked(play):
    page, source = play(run("common"), PHONE), PROGRAMS["common"].source
    assert page.locator("#source li").all_text_contents() == source.rstrip().splitlines()
    for step in (3, 14):
        page.evaluate(f"location.hash = 'step={step}'")
        expect(page.locator("#counter")).to_contain_text(f"Step {step} ")
        line = page.locator("#source [aria-current]")
        expect(line).to_be_in_viewport(ratio=0.99)
        assert page.inner_text("#words h2").endswith(line.text_content().strip())


def test_the_address_keeps_the_step(play):
    page = play()
    page.evaluate("location.hash = 'other=1&step=4'")
    expect(page.locator("#counter")).to_contain_text("Step 4 ")
    for key in "..":
        page.keyboard.press(key)
    page.wait_for_url("**#other=1&step=6")
    page.reload()
    page.wait_for_selector(".ready")
    assert step_shown(page) == 6
    for wanted, step in (("last", LAST), ("x", 0), ("999", LAST)):
        page.evaluate(f"location.hash = 'step={wanted}'")
        expect(page.locator("#slider")).to_have_value(str(step))


def test_a_click_on_a_cell_asks_why(play):
    page = play()
    page.evaluate("location.hash = 'step=6'")
    for text, why in (("−5", "= max(1, 1 − (−5))"), ("−2", "It has no value at this step."), ("+30", "= 1")):
        page.locator("#panel0 text").get_by_text(text, exact=True).last.click(force=True)
        assert why in page.inner_text("#why")
    assert not page.is_visible("#words")
    page.click("#when")
    expect(page.locator("#words h2")).to_have_text("Cell (2, 1)")
    assert not page.is_visible("#asked")


def test_a_heat_map_shows_its_numbers_when_zoomed(play):
    rows = random_cave(100, 30)
    page = play(subject(rows=rows), PHONE, steps=(1500, 1501))
    assert page.locator(".numbers text").count() == 0
    assert "further below 0" in page.inner_text("#legend")
    for _ in range(4):
        page.tap("[data-zoom=in]")
    shown = page.locator("figure:has(#panel0) .numbers text").evaluate_all(
        "(all) => all.map((one) => [one.dataset.cell.split(',').map(Number), one.textContent])"
    )
    assert len(shown) > 10
    assert all(int(text.replace("−", "-")) == rows[row, column] for (row, column), text in shown)
    expect(page.locator("#panel1 .ring.current")).to_be_in_viewport(ratio=0.9)
    assert "50" in page.locator("[data-main] .ticks.rows span").all_inner_texts()


@pytest.mark.parametrize("name", [*PROGRAMS, "dungeon", "sugoroku"])
def test_the_changes_of_cells_add_up_to_each_frame(name):
    built_in = {"dungeon": subject(compared="greedy"), "sugoroku": subject("sugoroku", RACE, view="table")}
    show = solved(built_in.get(name) or run(name))
    for place in [place for place, one in enumerate(show.scene(0).panels) if has_cells(one)]:
        frames, texts = CellFrames(None), {}
        for step in [*range(0, show.steps, show.steps // 9 + 1), show.steps]:
            panel = show.scene(step).panels[place]
            texts |= {change.place: change.text for change in frames.changes(panel)}
            assert list(texts.values()) == [text for row in panel.texts(EVERYTHING) for text in row]


def test_arrows_join_a_programs_panels(play):
    shows = ((name, solved(run(name))) for name in PROGRAMS)
    name, step, links = next(
        (name, step, links)
        for name, show in shows
        for step in range(min(show.steps, 40))
        if (links := show.scene(step).links)
    )
    page = play(run(name), steps=(0, step))
    assert page.locator("#links path").count() == 0
    page.keyboard.press(">")
    expect(page.locator("#links path")).to_have_count(len(links))
