from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from tests.export.browser import screenshot_of
from tests.export.exporting import (
    COINS,
    RACE,
    SVG,
    at_step,
    count_of,
    drawn_by,
    pdf_pages,
    pixels_of,
    random_cave,
    subject,
    svg_texts,
    unlikeness,
)
from visualizer.base.messages import InputError
from visualizer.export.writers.png import picture_of
from visualizer.render.look import Look
from visualizer.render.theme import DARK, LIGHT

SUBJECTS = {
    "paths": subject("max-score", COINS),
    "comparison": subject(compared="greedy"),
    "heat map": subject(rows=random_cave(60, 70)),
    "states": subject("sugoroku", RACE, view="table"),
    "bars": subject("sugoroku", [20, 1, 3, 6, 5]),
    "map": subject("sugoroku", [20, 1, 3, 6, 5], view="starts"),
}
ALIKE = 0.004


def alike(name, drawn, png):
    """Each renderer starts a chart's hatching in its own place, so charts are compared more coarsely."""
    return unlikeness(drawn, pixels_of(png), 24 if name in ("bars", "map") else 6) < ALIKE


@pytest.mark.parametrize("name", SUBJECTS)
def test_librsvg_draws_what_the_png_holds(export, name):
    png, svg = export(SUBJECTS[name], "a.png"), export(SUBJECTS[name], "a.svg")
    assert alike(name, drawn_by("rsvg-convert", "--zoom", 2, svg), png)


@pytest.mark.parametrize("name", SUBJECTS)
def test_poppler_draws_what_the_png_holds(export, name):
    png, pdf = export(SUBJECTS[name], "a.png"), export(SUBJECTS[name], "a.pdf")
    assert alike(name, drawn_by("pdftoppm", "-png", "-r", 192, pdf), png)


@pytest.mark.parametrize("name", SUBJECTS)
def test_chromium_draws_what_the_png_holds(export, browse, name):
    png = export(SUBJECTS[name], "a.png", scale=1)
    page = browse(export(SUBJECTS[name], "a.svg"), viewport={"width": 1600, "height": 1000})
    assert alike(name, screenshot_of(page), png)


def test_the_comparison_of_pictures_tells_steps_apart(export):
    before, after = (pixels_of(export(subject(), "a.png", step=step)) for step in (5, 6))
    assert unlikeness(before, after) > ALIKE


def test_a_drawing_is_shapes_and_text(export):
    drawing = export(subject(), "a.svg", step=5)
    texts = svg_texts(drawing)
    assert {"−10", "+30", "11", "this step", "Step 5 of 9", "= max(1, min(5, 1) − (−10))"} <= set(texts)
    assert "Click" not in " ".join(texts)
    assert not list(ElementTree.parse(drawing).iter(f"{SVG}image"))


def test_the_chosen_path_is_drawn(export):
    texts = svg_texts(export(subject("max-score", COINS, path=2), "a.svg"))
    assert "← ← ↑ ↑" in texts
    assert any(text.startswith("Path 2 of 2") for text in texts)


def test_slides_have_a_page_for_each_step(export):
    pages = pdf_pages(export(subject(), "a.pdf", steps=(3, 9)))
    assert [f"Step {step} of 9" in page for step, page in enumerate(pages, 3)] == [True] * 7
    assert "dp[1][1]" in pages[2]
    assert "Route 1 of 1" in pages[-1]


@pytest.mark.parametrize("shape", [(1, 1), (2, 30), (30, 2), (12, 12), (1, 10_000), (3000, 3), (300, 300)])
@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_any_shape_is_cropped_to_its_content_with_its_path(export, shape, theme):
    cave = subject(rows=random_cave(*shape), title="A long title " * 12)
    pixels = pixels_of(export(cave, "a.png", scale=1, theme=theme.name))
    inked = (pixels != list(bytes.fromhex(theme.card[1:]))).any(axis=2)
    for axis in (0, 1):
        used = np.flatnonzero(inked.any(axis))
        assert 15 < used[0] < 45
        assert 15 < inked.shape[1 - axis] - used[-1] < 60
    assert count_of(pixels, theme.chosen) > 100


def test_a_heat_map_says_why_it_has_no_numbers(export):
    texts = svg_texts(export(subject(rows=[[-77] * 51] * 2), "a.svg"))
    assert "−77" not in texts
    assert any("Past 50 cells a side" in text for text in texts)


def test_cells_grow_to_hold_long_numbers(export):
    texts = svg_texts(export(subject(rows=[[-1_000_000_000] * 8] * 8), "a.svg"))
    assert texts.count("−1000000000") == 64
    assert "15000000001" in texts


def test_scale(export):
    small, large = (pixels_of(export(subject(), "a.png", scale=scale)).shape for scale in (1, 3))
    assert large == (3 * small[0], 3 * small[1], 3)
    with pytest.raises(InputError, match="limit of 64,000,000 pixels"):
        export(subject(rows=random_cave(30, 30)), "a.png", scale=8)


@pytest.mark.parametrize("name", ["paths", "bars"])
def test_the_picture_to_copy_is_the_exported_one(export, name, tmp_path):
    with ThreadPoolExecutor() as worker:
        picture = worker.submit(picture_of, at_step(SUBJECTS[name], 3), Look(DARK)).result()
    picture.save(str(tmp_path / "copied.png"))
    exported = export(SUBJECTS[name], "a.png", step=3, theme="dark")
    assert np.array_equal(pixels_of(tmp_path / "copied.png"), pixels_of(exported))


def test_a_title_that_a_chart_cannot_draw_is_announced(export):
    with Image.open(export(subject("sugoroku", RACE, title="Dice \U0001f3b2"), "a.png")) as image:
        assert image.text["Title"] == "Dice \U0001f3b2"
    assert "lack some characters" in export.notes


@pytest.mark.parametrize(
    ("methods", "step", "under"),
    [
        (("backward", "greedy"), 3, {"Answer": 0, "Backward: ": 1, "Greedy (wrong): ": 2}),
        (("backward", "greedy"), None, {"Answer": 0, "Health along": 1, "The paths part": 2}),
        (("greedy", "backward"), None, {"Answer": 0, "The paths part": 1, "Health along": 2}),
    ],
)
def test_a_comparisons_words_are_under_their_own_panels(export, methods, step, under):
    cave = [[-2, -3, 3, -4], [-5, -10, 1, 2], [10, 30, -5, -8], [1, -7, -20, -3]]
    drawing = export(subject(rows=cave, method=methods[0], compared=methods[1]), "a.svg", step=step)
    root = ElementTree.parse(drawing).getroot()
    third = float(root.get("viewBox").split()[2]) / 3
    for start, place in under.items():
        text = next(one for one in root.iter(f"{SVG}text") if one.text.startswith(start))
        assert float(text.get("x")) // third == place
