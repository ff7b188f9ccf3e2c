import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.solver.sugoroku.oracle import games
from visualizer.ui.sugoroku.editing import LETTERS, changed

OPENING = (20, 1, 3, 6, 5)


def test_typing_the_five_numbers(racer):
    for letter, value in zip(LETTERS, (100, 1, 1, 10, 10), strict=True):
        racer.fill_in(racer.input(letter).box, f"{value}\n")
    assert racer.answer[::2] == ("56.33%", "264077814")


def test_a_pause_in_typing_is_enough(racer):
    racer.fill_in(racer.input("P").box, "9")
    racer.until(lambda: racer.game == (20, 1, 3, 9, 5))


@pytest.mark.parametrize("focus", [None, "N", "Q"])
def test_pasting_a_game_is_one_undo_wherever_the_focus_is(racer, focus):
    if focus:
        racer.input(focus).box.setFocus()
    racer.paste("4 2 3 3 2\n")
    assert racer.answer == ("66.67%", "2 / 3", "665496236")
    assert [racer.input(letter).box.text() for letter in LETTERS] == list("42332")
    racer.press("Ctrl+Z")
    assert racer.game == OPENING


def test_one_box_takes_a_pasted_number_or_a_typed_game(racer):
    racer.input("N").box.setFocus()
    racer.press("Ctrl+A")
    racer.paste(" 1,000\n")
    racer.press("Return")
    assert racer.game == (1000, 1, 3, 6, 5)
    racer.fill_in(racer.input("B").box, "100 1 1 10 10\n")
    assert racer.game == (100, 1, 1, 10, 10)


@pytest.mark.parametrize(
    ("letter", "text", "beside", "reason"),
    [
        ("A", "20", "A", "A must be below the goal N = 20"),
        ("N", "3", "B", "B must be below the goal N = 3"),
        ("N", "10001", "N", "from 2 to 10,000"),
        ("Q", "0", "Q", "from 1 to 100"),
        ("P", "1.5", "P", "whole number"),
        ("P", "<b>", "P", "whole number"),
        ("N", "4 4 1 2 2", "N", "A must be below"),
    ],
)
def test_a_bad_value_is_explained_beside_its_input_and_changes_nothing(racer, letter, text, beside, reason):
    racer.fill_in(racer.input(letter).box, text + "\n")
    assert [one for one in LETTERS if racer.input(one).fault.isVisible()] == [beside]
    assert reason in racer.input(beside).fault.text()
    assert racer.game == OPENING
    assert not racer.document.unsaved
    racer.press("Esc")
    assert not racer.input(beside).fault.isVisible()
    assert [racer.input(one).box.number for one in LETTERS] == list(OPENING)


def test_a_bad_paste_in_a_box_is_explained(racer):
    racer.input("A").box.setFocus()
    racer.paste("[[1,2],[3,4]]")
    assert racer.input("A").fault.isVisible()
    racer.press("Esc")
    assert (racer.game, racer.input("A").fault.isVisible()) == (OPENING, False)


def test_mending_another_box_takes_both(racer):
    racer.fill_in(racer.input("N").box, "2\n")
    racer.fill_in(racer.input("B").box, "1\n")
    assert racer.game == (2, 1, 1, 6, 5)
    assert racer.answer == ("100%", "1 / 1", "1")


def test_a_drag_is_one_undo_and_gives_back_the_starts(racer):
    slider = racer.input("N").slider
    racer.drag_along(slider, 60, 0, 100, slider.width())
    assert racer.game == (10_000, 1, 3, 6, 5)
    racer.drag_along(slider, 60, 0)
    assert racer.game == (2, 1, 1, 6, 5)
    racer.press("Ctrl+Z", "Ctrl+Z")
    assert racer.game == OPENING
    assert not racer.document.history.can_undo


def test_dragging_a_token(racer):
    track = racer.track
    middle = track.plan.middle
    racer.drag_along(track.tokens[1], middle(3), middle(15), middle(9), within=track)
    racer.drag_along(track.tokens[0], middle(1), track.width() + 50, within=track)
    assert racer.game == (20, 19, 9, 6, 5)
    assert len(racer.document.history) == 2


@pytest.mark.parametrize(
    ("control", "keys", "game"),
    [
        (lambda racer: racer.input("N").slider, ("Right", "PgUp"), (31, 1, 3, 6, 5)),
        (lambda racer: racer.input("Q").slider, ("End", "Left"), (20, 1, 3, 6, 99)),
        (lambda racer: racer.input("A").box, ("Down", "Up", "Up"), (20, 3, 3, 6, 5)),
        (lambda racer: racer.track.tokens[1], ("End", "Right", "Left"), (20, 1, 18, 6, 5)),
    ],
)
def test_keys_change_a_number(racer, control, keys, game):
    control(racer).setFocus()
    racer.press(*keys)
    assert racer.game == game


@pytest.mark.parametrize("view", ["Who wins when", "State table", "Simulate"])
def test_tab_reaches_named_controls(racer, view):
    racer.click(view)
    reached = []
    while QApplication.focusWidget() not in reached[1:]:
        reached.append(QApplication.focusWidget())
        racer.press("Tab")
    assert {*racer.track.tokens, racer.input("Q").box, racer.page.view_buttons[racer.page.view]} <= {*reached}
    assert reached.index(racer.input("N").box) < reached.index(racer.track.tokens[0])
    for control in reached[1:]:
        if control.metaObject().className() != "QTabBar":
            assert control.accessibleName() or (isinstance(control, QAbstractButton) and control.text())


def test_arrow_keys_choose_a_view(racer):
    racer.page.view_buttons["rounds"].setFocus()
    racer.press("Right", "Right", "Right", "Left")
    assert racer.page.view == "loser"


def test_make_it_fair(racer):
    racer.click("Make it fair")
    assert racer.game == (20, 1, 5, 6, 5)
    racer.click("Make it fair")
    assert "B = 5" in racer.texts()
    racer.press("Ctrl+Z")
    assert racer.game == OPENING


@given(games(longest=30), st.sampled_from(LETTERS), st.integers(-5, 20_000))
def test_any_turn_of_a_dial_gives_a_game(game, letter, value):
    before, after = (
        dict(zip(LETTERS, one.plain(), strict=True)) for one in (game, changed(game, letter, value))
    )
    highest = {"N": 10_000, "P": 100, "Q": 100}.get(letter, game.n - 1)
    assert after[letter] == sorted((1 + (letter == "N"), value, highest))[1]
    assert all(
        after[other] == before[other] or after[other] == after["N"] - 1 for other in {*LETTERS} - {letter}
    )
