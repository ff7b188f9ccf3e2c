"""The player in a second browser, in a frame the size of a phone."""

import pytest

from tests.export.browser import SMALLEST_LABEL
from tests.export.exporting import random_cave, subject
from tests.export.firefox import firefox

PAGE_DOWN = "\ue00f"


@pytest.fixture(scope="module")
def fox(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox") / "profile") as browser:
        yield browser


@pytest.fixture
def play(fox, export, tmp_path):
    def playing(what, step, **options):
        export(what, "a.html", **options)
        post = tmp_path / "post.html"
        post.write_text(f'<iframe src="a.html#step={step}" width="375" height="667"></iframe>', "utf-8")
        fox.open_frame(post.as_uri())

    return playing


def test_it_steps_scrolls_and_stays_readable(fox, play):
    play(subject(compared="greedy"), 4)
    fox.click("#next")
    assert fox.text("#counter") == "Step 5 of 9"
    assert fox.evaluate("location.hash") == "#step=5"
    fox.press(">")
    assert fox.text("#answer .figure") == "7"
    assert fox.evaluate(SMALLEST_LABEL) > 10.5
    assert fox.evaluate("document.querySelectorAll('.pans').length") == 0
    top = fox.evaluate(scrolled := "document.querySelector('main').scrollTop")
    fox.press(PAGE_DOWN)
    assert fox.evaluate(scrolled) > top


def test_a_click_on_a_heat_map_shows_the_number_and_its_working(fox, play):
    play(subject(rows=random_cave(25, 25)), 601, steps=(600, 601))
    fox.click("[data-main] .picture")
    row, column = fox.text("#why h2").removeprefix("Cell (").removesuffix(")").split(", ")
    number = fox.text(f'[data-main] [data-cell="{row},{column}"]')
    assert fox.text("#why .conclusion") == f"= {number}"
