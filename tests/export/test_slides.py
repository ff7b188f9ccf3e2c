"""Slides, page shapes, layouts and pace."""

from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from tests.export.exporting import (
    CAVE,
    RACE,
    SVG,
    drawn_by,
    markdown_tree,
    pdf_pages,
    pixels_of,
    random_cave,
    subject,
    svg_texts,
    unlikeness,
)
from visualizer.cli import main

pytestmark = pytest.mark.usefixtures("qapp")  # or a command would start an application without widgets

ANSWER, PROBLEM = "is the least health to start with", "How little health"
SUBJECTS = {
    "grid": subject(),
    "comparison": subject(compared="greedy"),
    "tree": subject(order="recursive", view="tree"),
    "states": subject("sugoroku", RACE, view="table"),
    "chart": subject("sugoroku", RACE),
}


@pytest.mark.parametrize("layout", [None, "tall", "table"])
def test_slides_open_with_the_problem_and_end_with_the_answer(export, layout):
    pages = pdf_pages(export(subject(), "a.pdf", every_step=True, layout=layout))
    assert [PROBLEM in page for page in pages] == [True] + [False] * 20
    assert [ANSWER in page for page in pages] == [False] * 20 + [True]
    counters = [f"Step {step} of 9" for step in range(10)] + [f"Path, {step} of 11" for step in range(1, 12)]
    assert all(counter in page for counter, page in zip(counters, pages, strict=True))


def test_steps_count_the_fill_unless_they_are_all(tmp_path, capsys):
    (source := tmp_path / "in.txt").write_text(str(CAVE))

    def status(name, *flags):
        return main(["export", "dungeon", str(source), "-o", str(tmp_path / name), *flags])

    assert status("range.pdf", "--steps", "8:9") == status("all.md", "--steps", "all") == 0
    before, last = pdf_pages(tmp_path / "range.pdf")
    assert "Step 8 of 9" in before and "Step 9 of 9" in last and ANSWER in last
    assert status("last.png", "--step", "9") == status("finished.png") == 0
    assert (tmp_path / "last.png").read_bytes() == (tmp_path / "finished.png").read_bytes()
    headings = [heading.text for heading in markdown_tree(tmp_path / "all.md").iter("h3")]
    assert (len(headings), headings[9:11]) == (21, ["Step 9 of 9", "Path, 1 of 11"])
    assert status("past.png", "--step", "10") == 2
    assert "the steps go from 0 to 9" in capsys.readouterr().err


def test_a_range_that_stops_early_states_the_problem_and_gives_nothing_away(export):
    pages = pdf_pages(export(subject(), "a.pdf", steps=(2, 4)))
    assert [(PROBLEM in page, ANSWER in page) for page in pages] == [(True, False)] + [(False, False)] * 2


def test_a_single_picture_has_the_answer_at_any_step(export):
    (page,) = pdf_pages(export(subject(), "a.pdf", step=3))
    assert ANSWER in page
    assert PROBLEM not in page


@pytest.mark.parametrize("name", SUBJECTS)
@pytest.mark.parametrize(("page", "points"), [("16:9", (960, 540)), ("4:3", (720, 540)), ("a4", (595, 842))])
def test_a_page_has_its_true_size_and_is_well_filled(export, name, page, points):
    box = PdfReader(export(SUBJECTS[name], "a.pdf", page=page)).pages[0].mediabox
    assert (box.width, box.height) == pytest.approx(points, abs=0.01)
    pixels = pixels_of(export(SUBJECTS[name], "a.png", page=page, scale=0.75))
    assert pixels.shape[1::-1] == points
    ink = (pixels != pixels[0, 0]).any(axis=2)
    spans = [(where := ink.any(axis).nonzero()[0])[-1] - where[0] for axis in (0, 1)]
    shares = sorted(span / side for span, side in zip(spans, points, strict=True))
    assert shares[0] > 0.6
    assert 0.85 < shares[1] < 0.99


def test_an_animation_fills_its_page(export):
    gif = pixels_of(export(subject(), "a.gif", page="16:9"))
    pdf = drawn_by(
        "pdftoppm", "-r", 96, "-l", 1, "-png", export(subject(), "a.pdf", page="16:9", every_step=True)
    )
    assert gif.shape == (720, 1280, 3)
    assert unlikeness(gif, pdf) < 0.02


def test_other_programs_draw_a_page_as_the_png_has_it(export):
    png = pixels_of(export(subject(), "a.png", page="16:9", scale=1))
    svg = drawn_by("rsvg-convert", export(subject(), "a.svg", page="16:9"))
    pdf = drawn_by("pdftoppm", "-r", 96, "-png", export(subject(), "a.pdf", page="16:9"))
    assert svg.shape == pdf.shape == png.shape
    assert max(unlikeness(png, svg), unlikeness(png, pdf)) < 0.02


@pytest.mark.parametrize("layout", ["tall", "table"])
@pytest.mark.parametrize("rows", [CAVE, random_cave(8, 8).tolist()])
def test_a_narrow_layout_can_be_read_on_a_phone(export, layout, rows):
    root = ElementTree.parse(export(subject(rows=rows), "a.svg", layout=layout, step=5)).getroot()
    zoom = 375 / float(root.get("width"))
    sizes = {text.text: float(text.get("font-size")) * zoom for text in root.iter(f"{SVG}text")}
    assert min(size for text, size in sizes.items() if text not in ("START", "GOAL")) >= 10
    assert min(size for text, size in sizes.items() if len(text) > 25) >= 12


def test_the_table_alone_has_no_input_or_working(export):
    texts = svg_texts(export(subject(), "a.svg", layout="table"))
    assert {"Table", "11"} <= set(texts)
    assert not {"Grid", "+30", "Answer", "Cell (0, 0)"} & set(texts)


def test_a_large_tables_square_cells_keep_their_colours(export):
    cave = subject(rows=random_cave(25, 25).tolist())
    pdf = drawn_by("pdftoppm", "-r", 96, "-png", export(cave, "a.pdf", step=300))
    assert unlikeness(pixels_of(export(cave, "a.png", step=300, scale=1)), pdf, side=12) < 0.01


@pytest.mark.parametrize(
    ("problem", "name", "flags"),
    [
        ("dungeon", "a.md", ["--page", "a4"]),
        ("dungeon", "a.html", ["--layout", "tall"]),
        ("dungeon", "a.json", ["--page", "fit"]),
        ("sugoroku", "a.png", ["--layout", "table"]),
    ],
)
def test_a_flag_that_does_not_apply_is_a_usage_error(tmp_path, capsys, problem, name, flags):
    (source := tmp_path / "in.txt").write_text(str(CAVE) if problem == "dungeon" else "4 2 3 3 2")
    assert main(["export", problem, str(source), "-o", str(tmp_path / name), *flags]) == 2
    assert flags[0] in capsys.readouterr().err
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize(
    ("opening", "stated"),
    [
        ('"""Count the ways up."""\n', "Count the ways up."),
        ("", "range(2, 6)"),
        ("pass\n" * 8, "Find what the program prints"),
    ],
)
def test_a_programs_slides_state_its_docstring_or_its_code_or_its_task(tmp_path, opening, stated):
    code = "dp = [1] * 6\nfor i in range(2, 6):\n    dp[i] = dp[i - 1] + dp[i - 2]\nprint(dp[5])\n"
    (source := tmp_path / "ways.py").write_text(opening + code)
    slides = tmp_path / "a.pdf"
    assert main(["trace", str(source), "-o", str(slides), "--steps", "0:4"]) == 0
    pages = pdf_pages(slides)
    assert [stated in page for page in pages] == [True] + [False] * 4
    assert ["Answer" in page for page in pages] == [False] * 4 + [True]
