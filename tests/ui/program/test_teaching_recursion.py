"""A lesson that goes from a plain recursion to its memo, with practice and an export on the way."""

import re

import pytest

from tests.ui.program.test_gallery import pick
from visualizer.base.messages import say
from visualizer.export.subjects import solved
from visualizer.scene.recursion import TREE_PLACE
from visualizer.teaching.program.gallery import gallery

CLAMPED = """\
def need(rooms):
    dp = [1] * (len(rooms) + 1)
    for i in range(len(rooms) - 1, -1, -1):
        dp[i] = max(1, dp[i + 1] - rooms[i])
    return dp[0]
"""


def run_coins(coder, move):
    pick(coder, f"fewest-coins/{move}")
    coder.press("Ctrl+Return")


def look_in_on_practice(user, step, keys):
    user.page.player.seek(step)
    user.click("Practise")
    user.press(*keys, "Escape")
    assert user.page.activity is None
    return user.page.player.step


@pytest.mark.parametrize(
    ("memo", "step", "keys"), [("Off", 48, []), ("Off", 31, ["F7"]), ("On", 2, []), ("On", 2, ["F8"])]
)
def test_practice_gives_a_program_its_place_back(coder, memo, step, keys):
    run_coins(coder, "memo")
    coder.choose(coder.page.view.recursion.memo, memo)
    assert look_in_on_practice(coder, step, keys) == step


@pytest.mark.parametrize("keys", [[], ["F8"]])
@pytest.mark.parametrize("memo", ["On", "Off"])
def test_practice_gives_a_grid_its_place_back(user, memo, keys):
    user.choose(user.page.choices.order, "Recursive, with a memo")
    user.choose(user.page.recursion.memo, memo)
    assert ("memo off" in user.page.choices.order.currentText()) == (memo == "Off")
    last = user.page.player.steps
    assert look_in_on_practice(user, last, keys) == last


def test_a_return_and_a_clicked_call_list_the_calls_made(coder):
    run_coins(coder, "recursion")
    show = coder.page.view.show_now
    last = say(show.scene(show.steps).explanation.sentence)
    assert "3 calls:\nneed(5) = 2\nneed(3) = 1\nneed(2) = 2" in last
    clicked = [say(show.asked(step, TREE_PLACE, (0, 2)).explanation.sentence) for step in (3, 4, show.steps)]
    assert clicked == [
        "",
        "It made 1 call:\nneed(3) = ?",
        "It made 3 calls:\nneed(3) = 1\nneed(1) = 1\nneed(0) = 0",
    ]


def test_the_tree_has_its_own_tab_and_the_memo_follows_on_a_tree(coder):
    run_coins(coder, "recursion")
    tabs = coder.page.view.tables
    assert tabs.tabText(tabs.currentIndex()) == "Call tree"
    for index, has_tree in ((1, False), (0, True)):
        tabs.setCurrentIndex(index)
        assert (coder.idle().scene.tree is not None) == has_tree
    for move, has_tree in (("Memo", True), ("Table", False)):
        coder.click(move)
        coder.press("Ctrl+Return")
        assert (coder.scene.tree is not None) == has_tree


def test_an_export_names_the_entry_the_tree_and_the_memo(coder):
    run_coins(coder, "memo")
    coder.choose(coder.page.view.recursion.memo, "Off")
    coder.menu("File", "Export…")
    form = coder.dialog.form
    assert form.request.title == "Coin change: fewest coins · Memo"
    assert form.when.currentText() == "The finished tree"
    assert say(solved(form.request).about.details[-1]) == "Memo off"


@pytest.mark.parametrize(
    ("rooms", "cell"), [("[-2, -3, 9, -4]", "dp[2]"), ("[9, -4]", "dp[0]"), ("[-2, -3]", None)]
)
def test_a_chain_says_where_a_constant_won(coder, rooms, cell):
    coder.run(CLAMPED, rooms)
    coder.type(">")
    reason = f"The chain stops at {cell}, where the constant 1 won: max(1, 5 - 9) = 1."
    assert reason in say(coder.scene.path) if cell else "constant" not in say(coder.scene.path)


@pytest.mark.parametrize("entry", gallery(), ids=lambda entry: entry.name)
def test_an_entry_gives_its_range_its_base_case_and_a_plain_cost(entry):
    *rule, base = entry.recurrence.splitlines()
    assert re.search(r" for .*[<≤≥]", " ".join(rule)) and " = " in base and " for " not in base
    assert not re.search(r"\*\*|len\(", entry.cost.partition(", ")[0])
