import pytest

from tests.ui.program.driving import STAIRS
from visualizer.teaching.program.gallery import entry_named
from visualizer.ui.program.gallery_thumbnail import thumbnail


def pick(user, search):
    user.menu("File", "Gallery…")
    user.type(search + "\n")


def test_keys_open_an_entry_from_another_tab_and_nothing_runs(user):
    user.press("Ctrl+Shift+G")
    user.type("STAIRS")
    user.press("Down", "Right", "Return")
    assert user.document.case == entry_named("paid-stairs/table").program
    assert user.document.path is None and not user.document.unsaved
    assert user.page.running.outcome is None and "Start on step 0 or 1" in user.texts()


def test_a_tile_offers_its_programs(coder):
    coder.click("Gallery…")
    coder.type("lc 322")
    coder.click("Memo")
    coder.click("Open")
    assert coder.document.case == entry_named("fewest-coins/memo").program
    assert "LeetCode 322" in coder.texts()


def test_a_whole_program_says_how_its_input_is_laid_out(coder):
    pick(coder, "dp_d")
    assert "Input: N W; N lines of w v" in coder.texts()


@pytest.mark.parametrize("width", [500, 1130])
def test_each_pattern_begins_a_row_and_keys_pass_over_its_heading(coder, width):
    coder.click("Gallery…")
    coder.dialog.resize(width, 600)
    coder.type("robber")
    tiles = coder.idle().dialog.tiles
    shown = [item for item in map(tiles.item, range(tiles.count())) if not item.isHidden()]
    assert [item.text().splitlines()[-1] for item in shown] == [
        "Along a line",
        "LeetCode 198",
        "LeetCode 213",
        "Trees",
        "LeetCode 337",
    ]
    tops = [tiles.visualItemRect(item).top() for item in shown]
    assert tops[0] < tops[1] == tops[2] < tops[3] < tops[4]
    coder.press("Down", "Down", "Return")
    assert coder.document.case == entry_named("tree-robber/memo").program


def test_a_search_with_no_match_opens_nothing(coder):
    before = coder.source
    coder.click("Gallery…")
    coder.type("zebra\n")
    assert "Nothing matches" in coder.texts(coder.dialog) and coder.source == before


def test_unsaved_work_is_asked_about(coder):
    coder.write(STAIRS)
    assert not coder.page.gallery_card.isVisible()
    pick(coder, "robber")
    coder.click("Cancel")
    assert coder.source == STAIRS
    pick(coder, "robber")
    coder.click("Discard")
    assert coder.source == entry_named("house-robber/table").program.source


def test_moves_keep_the_input_and_undo_brings_back_an_edit(coder):
    edited = coder.source + "# mine\n"
    coder.replace(coder.editor, edited)
    coder.click("Try It")
    coder.click("Recursion")
    assert coder.source == entry_named("common-subsequence/recursion").program.source
    assert "best(i, j) is the answer" in coder.texts()
    coder.press("Ctrl+Return")
    assert coder.answer == "3"
    coder.press("Ctrl+Z")
    assert coder.source == edited and "dp[i][j] is the answer" in coder.texts()


def test_a_hint_waits_to_be_asked_for_and_words_follow_the_language(coder):
    pick(coder, "knapsack bug")
    assert "should give 7" in coder.texts() and "Watch dp[4]" not in coder.texts()
    coder.click("Hint")
    assert "Watch dp[4]" in coder.texts()
    coder.window.preferences.language = "ja"
    entry = entry_named("knapsack/bug")
    assert entry.problem["ja"] in coder.idle().texts() and entry.bug.hint["ja"] in coder.texts()


def test_hide_answer_hides_what_greedy_misses(coder):
    assert "gives 1, not 3" in coder.texts()
    coder.menu("View", "Hide Answer")
    assert "not 3" not in coder.texts()


def test_an_entry_with_no_thumbnail_gets_a_plain_one(coder):
    plain = thumbnail("new", 1).toImage()
    assert not plain.isNull() and plain != thumbnail("stairs", 1).toImage()


def test_no_entrys_recurrence_is_cut_through_on_a_small_screen(coder):
    coder.window.resize(1280, 720)
    for search in ("knapsack", "edit", "coin"):
        pick(coder, search)
        recurrence = coder.page.gallery_card.recurrence
        coder.until(lambda label=recurrence: label.visibleRegion().boundingRect().height() == label.height())
