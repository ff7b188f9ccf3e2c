"""An export has what an edit changed, and its ripple, as the window does."""

import pytest

from visualizer.export.request import Request
from visualizer.scene.playing import Edit, Playing
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.grid.problem import Board

OLD, NEW = (Board.of(PROBLEMS["dungeon"], [[-1, -2], [value, -1]]) for value in (-1, -9))


def request(**playing):
    return Request(NEW, Playing(**{"method": "backward", "step": None, "edit": Edit(OLD), **playing}))


@pytest.mark.parametrize("suffix", ["png", "svg", "gif", "html", "md"])
@pytest.mark.parametrize("ripple", [False, True])
def test_a_file_shows_what_the_grid_was_before(export, suffix, ripple):
    one, again, other = (
        export(request(ripple=ripple, edit=Edit(before)), f"edited.{suffix}").read_bytes()
        for before in (OLD, OLD, OLD.with_cells((1, 0), -2))
    )
    assert one == again != other


def test_text_holds_the_old_values_that_the_ripple_has_not_reached(export):
    text = export(request(ripple=True), "ripple.md", step=1).read_text()
    assert "Old values in brackets" in text and "11 (3)" in text and "5 (4)" not in text
    assert export(request(ripple=True), "ripple.csv", step=1).read_text("utf-8-sig").split() == [
        "4,4",
        "11,2",
    ]


@pytest.mark.parametrize(
    "playing", [{"compared": "forward"}, {"method": "greedy"}, {"order": "recursive", "view": "both"}]
)
def test_every_way_of_looking_has_the_old_path(export, playing):
    assert "old path" in export(request(**playing), "edited.svg").read_text()


def test_hide_answer_leaves_the_edit_out(export):
    plain = export(request(edit=None, hide_answer=True), "plain.png").read_bytes()
    assert export(request(hide_answer=True), "edited.png").read_bytes() == plain
