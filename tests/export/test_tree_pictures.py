import csv
from dataclasses import replace

import pytest

from tests.export.exporting import (
    drawn_by,
    markdown_tree,
    pdf_pages,
    pixels_of,
    subject,
    svg_texts,
    unlikeness,
)
from tests.render.scenes import table
from tests.render.trees import chain, fib, tree_scene
from visualizer.base.messages import InputError
from visualizer.export.catalogue import format_of
from visualizer.export.job import Job
from visualizer.export.request import Options
from visualizer.export.saving import save
from visualizer.export.subjects import solved


@pytest.fixture
def written(qapp, tmp_path):
    def write(layout, name, *panels, **options):
        def scene(step):
            return tree_scene(layout, step, *panels)

        run = replace(
            solved(subject()),
            steps=layout.facts.last_time,
            traceback_steps=0,
            still=None,
            scene=scene,
            overview=scene,
        )
        save(Job(subject(), format_of(path := tmp_path / name), Options(**options), known=run), path)
        return path

    return write


@pytest.mark.parametrize(
    ("n", "memo", "panels"), [(6, True, [table((3, 3))]), (6, False, []), (18, False, [])]
)
def test_another_program_draws_the_svg_like_the_png(written, n, memo, panels):
    layout = fib(n, memo=memo)
    png = pixels_of(written(layout, "a.png", *panels, scale=1))
    assert unlikeness(png, drawn_by("rsvg-convert", written(layout, "a.svg", *panels))) < 0.005


def test_a_pdf_has_the_calls_so_far_on_each_page(written):
    pages = pdf_pages(written(fib(4), "a.pdf", every_step=True))
    assert [page.count("fib(2)") for page in pages] == [0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2]


@pytest.mark.parametrize("name", ["a.gif", "a.html"])
@pytest.mark.parametrize("n", [6, 18])
def test_an_animation_grows_with_its_steps(written, name, n):
    sizes = [written(fib(n), name, steps=(0, last)).stat().st_size for last in (2, 12)]
    assert sizes[0] < sizes[1]


def test_markdown_nests_the_calls(written):
    def nested(items):
        return [("".join(item.itertext()).splitlines()[0], *nested(item.findall("ul/li"))) for item in items]

    assert nested(markdown_tree(written(fib(4, memo=True), "a.md")).find("ul")) == [
        ("fib(4) = 3", ("fib(3) = 2", ("fib(2) = 1",), ("fib(1) = 1",)), ("fib(2) = 1 · memo hit",))
    ]


@pytest.mark.parametrize("make", [lambda: chain(41), lambda: fib(20)])
def test_markdown_refuses_a_tree_past_its_limits(written, make):
    with pytest.raises(InputError, match="10,000 calls or 40 levels"):
        written(make(), "a.md")


def test_csv_has_a_row_for_each_call_so_far(written):
    assert written(fib(4, memo=True), "a.csv", step=8).read_text().splitlines() == [
        "Number,Called by,Depth,Call,Result,Memo hit,Repeat of",
        "1,,0,fib(4),,0,",
        "2,1,1,fib(3),2,0,",
        "3,2,2,fib(2),1,0,",
        "4,2,2,fib(1),1,0,",
        "5,1,1,fib(2),1,1,3",
    ]


def test_labels_stay_text(written):
    layout = fib(3, label="=<b>*表{}*</b>\x07".format)
    assert "=<b>*表3*</b>\ufffd" in "".join(svg_texts(written(layout, "a.svg")))
    assert "=<b>*表2*</b>\ufffd = 1" in markdown_tree(written(layout, "a.md")).find("ul").itertext()
    with written(layout, "a.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[1][3] == "'=<b>*表3*</b>\x07"
