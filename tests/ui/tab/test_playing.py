"""The window, its exports and its saved documents agree on what is being played."""

import json

import pytest

from visualizer.base.messages import say
from visualizer.export.subjects import solved
from visualizer.solver.trace import EVERYTHING


def seen(scene):
    panels = [(panel.texts(EVERYTHING), panel.marks, len(panel.trails)) for panel in scene.panels]
    return panels, say(scene.explanation.title)


def assert_the_export_is_the_window(user):
    run, player = solved(user.page.request()), user.page.player
    assert run.steps == player.steps
    assert seen(run.scene(player.step)) == seen(user.scene)


@pytest.mark.parametrize("methods", [("Greedy (wrong)", "Backward"), ("Backward", "Greedy (wrong)")])
def test_a_comparison_under_the_recursive_order(user, methods):
    choices = user.page.choices
    user.choose(choices.order, "Recursive, with a memo")
    user.choose(choices.method, methods[0])
    user.choose(choices.compare, methods[1])
    user.type("." * 12)
    assert_the_export_is_the_window(user)


def test_a_lessons_routes(user):
    user.menu("Learn", "Why Not…?", "Why not fill it from the start?")
    assert len(user.scene.panels[0].trails) == 2
    assert_the_export_is_the_window(user)


def test_the_saved_step_is_the_one_on_show(user, tmp_path):
    user.type("." * 9)
    user.paste("[[1, 2], [3, 4]]")
    user.press("Ctrl+S")
    user.name_file(tmp_path / "a.dpviz")
    assert user.page.player.finished
    assert json.loads((tmp_path / "a.dpviz").read_text())["step"] is None
