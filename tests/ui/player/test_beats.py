"""A step's motion in the window. The time is set by hand, so nothing waits for a clock."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from visualizer.scene.model import AtCell, AtRun


def stop_the_clock(user, time):
    player = user.page.player
    player.pace(1e9, 0)
    player.time = time
    player.ticked.emit()
    QApplication.processEvents()


@pytest.mark.parametrize("presenting", [False, True])
def test_a_number_crosses_from_its_cell_to_its_place_in_the_formula(user, presenting):
    user.page.player.seek(6)
    user.window.preferences.presenting = presenting
    user.idle().idle()
    user.page.player.forward()
    host = user.window.presentation.stage if presenting else user.page.presenter
    formula = host.working if presenting else host.step_pane.first
    flight, view = host.animator.motion.flights[0], host.scene_view.cards[1].view
    assert isinstance(flight.tail, AtCell) and isinstance(flight.head, AtRun)
    places = []
    for time in (flight.start, flight.stop - 1e-4):
        stop_the_clock(user, time)
        places.append(host.animator.sprites[0].middle)
    (slot,) = [
        one.chip.center() + at
        for at, column in formula.columns
        for one in column.leaves
        if one.at == flight.head
    ]
    ends = (view, view.viewport.rect(flight.tail[1:3]).center()), (formula, slot)
    for place, (widget, point) in zip(places, ends, strict=True):
        assert (place - widget.mapTo(widget.window(), QPointF(point))).manhattanLength() < 1


def test_a_press_never_waits_and_back_runs_the_step_backwards(user):
    player, animator = user.page.player, user.page.presenter.animator
    user.type("...")
    assert (player.step, player.moving) == (3, True)
    third = user.scene.explanation
    stop_the_clock(user, 0.6)
    player.back()
    assert (player.step, player.rewinding, player.time) == (2, True, pytest.approx(0.6, abs=0.01))
    assert animator.motion.scene.explanation == third != user.scene.explanation
    user.until(lambda: not player.moving)
    assert (animator.motion, list(animator.sprites)) == (None, [])


def test_a_step_ends_in_the_picture_that_motion_off_gives(user):
    pictures = []
    for _ in range(2):
        user.page.player.seek(6)
        user.type(".")
        if user.page.player.moving:
            user.page.player.time = 0.95
        user.until(lambda: not user.page.player.moving)
        presenter = user.page.presenter
        pictures.append([part.grab().toImage() for part in (presenter.scene_view, presenter.step_pane)])
        user.menu("View", "Motion")
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize(
    ("speed", "moves", "flies"),
    [("lecture", True, True), ("1", True, True), ("2", True, False), ("20", False, False)],
)
def test_high_speeds_drop_the_beats(user, speed, moves, flies):
    player, motions = user.page.player, []
    user.window.preferences.speed = speed
    player.seek(6)
    player.moved.connect(lambda: motions.append(user.page.presenter.animator.motion))
    player.toggle()
    user.until(lambda: bool(motions))
    player.pause()
    assert (bool(motions[0]), bool(motions[0] and motions[0].flights)) == (moves, flies)
