from dataclasses import replace

import pytest

from tests.export.exporting import (
    drawn_by,
    markdown_tables,
    markdown_tree,
    pdf_pages,
    pixels_of,
    subject,
    svg_texts,
    unlikeness,
)
from tests.render.scenes import scene_of, strip, strip_under_a_table, table
from visualizer.base.formula import Formula, general_line
from visualizer.base.messages import InputError
from visualizer.export.catalogue import format_of
from visualizer.export.job import Job
from visualizer.export.request import Options
from visualizer.export.saving import save
from visualizer.export.subjects import solved
from visualizer.scene.model import Axis, Labels
from visualizer.teaching.explanation import Explanation

MARKUP = ["<b>x</b>", "a|b", "*c*"]
MARKED_UP = scene_of(
    table(
        (3, 3),
        rows=Axis("<i>", key=MARKUP.__getitem__),
        columns=Axis("j_", 5, beside=(Labels("<b>", MARKUP.__getitem__),)),
    )
)


@pytest.fixture
def written(qapp, tmp_path):
    def write(scene, name, **options):
        run = replace(
            solved(subject()),
            steps=1,
            traceback_steps=0,
            still=None,
            scene=lambda step: scene,
            overview=lambda step: scene,
        )
        path = tmp_path / name
        save(Job(subject(), format_of(path), Options(**options), known=run), path)
        return path

    return write


def test_another_program_draws_the_svg_like_the_png(written):
    scene = strip_under_a_table()
    png = pixels_of(written(scene, "a.png", scale=1))
    assert unlikeness(png, drawn_by("rsvg-convert", written(scene, "a.svg"))) < 0.005


def test_a_lone_panel_keeps_its_words_in_a_pdf(written):
    (page,) = pdf_pages(written(scene_of(strip(12)), "a.pdf"))
    assert all(words in page for words in ("Fill a cell", "this cell", "is the result"))


def test_a_strip_of_sixty_is_numbered_even_in_an_animation(written):
    ones, twos = (
        pixels_of(written(scene_of(strip(60, text=lambda *cell, digit=digit: digit)), "a.gif"))
        for digit in "12"
    )
    assert (ones != twos).any(axis=(0, 2)).sum() > 60 * 3


def test_markdown_has_every_panel_in_its_own_shape(written):
    tables = markdown_tables(
        written(scene_of(table((5, 7)), strip(12), table((2, 2)), table((3, 1))), "a.md")
    )
    assert [(len(rows), len(rows[0])) for rows in tables] == [(5, 8), (1, 12), (2, 3), (3, 2)]


def test_markdown_refuses_any_panel_that_is_too_large(written):
    with pytest.raises(InputError, match="300 × 300"):
        written(scene_of(strip(3), table((300, 300))), "a.md")


def test_labels_stay_text(written):
    assert set(MARKUP) <= set(svg_texts(written(MARKED_UP, "a.svg")))
    path = written(MARKED_UP, "a.md")
    assert [row[0] for row in markdown_tables(path)[0]] == MARKUP
    assert [cell.text for cell in markdown_tree(path).iter("th")] == [
        "<i> \\ j_: <b>",
        "5: <b>x</b>",
        "6: a|b",
        "7: *c*",
    ]


def test_a_formula_cannot_close_its_own_block(written):
    scene = replace(
        MARKED_UP,
        explanation=Explanation(
            "Step", formula=Formula.of("dp", general_line("```"), general_line("# more"))
        ),
    )
    assert markdown_tree(written(scene, "a.md", step=1)).find("pre/code").text == "dp\n  ```\n  # more\n"
