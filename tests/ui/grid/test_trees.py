"""A grid's call tree is kept while it can be shown again, and no longer."""

import gc
import weakref

import pytest


def shown_layout(user):
    user.document.play(order="recursive", view="tree")
    user.idle()
    user.page.scene_view.tree_card.view.grab()
    return weakref.ref(user.page.scene_view.tree_card.view.tree.layout)


def test_a_look_at_the_table_keeps_the_tree(user):
    layout = shown_layout(user)
    user.document.play(view="table")
    user.idle()
    gc.collect()
    assert shown_layout(user)() is layout()


@pytest.mark.parametrize("leaving", [{"order": None}, {"view": "table"}])
def test_the_tree_of_an_earlier_table_is_freed(user, leaving):
    layout = shown_layout(user)
    user.document.play(**leaving)
    if "view" in leaving:
        user.paste("[[1,-2],[-3,4]]")
    user.idle()
    gc.collect()
    assert layout() is None
    assert shown_layout(user)() is not None
