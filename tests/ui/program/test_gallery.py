from dataclasses import replace

from tests.ui.program.driving import STAIRS
from visualizer.teaching.program.gallery import entry_named, gallery
from visualizer.ui.program.gallery_thumbnail import thumbnail


def pick(user, search):
    user.menu("File", "Gallery…")
    user.type(search + "\n")


def test_keys_open_an_entry_from_another_tab_and_nothing_runs(user):
    user.press("Ctrl+Shift+G")
    user.type("STAIRS")
    user.press("Down", "Right", "Return")
    assert user.document.case == entry_named("stairs/memo").program
    assert user.document.path is None and not user.document.unsaved
    assert user.page.running.outcome is None and "A staircase has n steps" in user.texts()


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
    entry = gallery()[0]
    plain = thumbnail(replace(entry, folder="new"), 1).toImage()
    assert not plain.isNull() and plain != thumbnail(entry, 1).toImage()


def test_no_entrys_recurrence_is_cut_through_on_a_small_screen(coder):
    coder.window.resize(1280, 720)
    for search in ("knapsack", "edit", "coin"):
        pick(coder, search)
        recurrence = coder.page.gallery_card.recurrence
        coder.until(lambda label=recurrence: label.visibleRegion().boundingRect().height() == label.height())
