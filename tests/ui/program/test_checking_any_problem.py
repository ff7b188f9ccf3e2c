"""Check, with the gallery, a page's rules, a reference and a generator."""

import pytest

from tests.ui.program.driving import STAIRS
from tests.ui.program.test_cases import PAGE

COINS = """\
class Solution:
    def coinChange(self, coins, amount):
        dp = [0] + [inf] * amount
        for total in range(1, amount + 1):
            for coin in coins:
                if coin <= total:
                    dp[total] = min(dp[total], dp[total - coin] + 1)
        return dp[amount] if dp[amount] < inf else -1
"""
LAST_COIN_WINS = COINS.replace("min(dp[total], dp[total - coin] + 1)", "dp[total - coin] + 1")
CAPPED = STAIRS.replace("ways[i - 1] + ways[i - 2]", "min(20, ways[i - 1] + ways[i - 2])")
GENERATOR = "import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randint(1, 30))\n"


def give(coder, title, text):
    pane = coder.lower_tab(title)
    coder.replace(pane.editor, text)
    return pane


def faults(pane):
    return [pane.findings.item(row).text() for row in range(pane.findings.count())]


@pytest.fixture
def hopper(coder):
    coder.replace(coder.editor, CAPPED)
    coder.paste(PAGE)
    return coder


def test_the_opening_example_passes(coder):
    assert "1143" in coder.page.checking.line.problem.text()
    coder.press("Ctrl+Shift+Return")
    assert "Passed" in coder.verdict and not coder.document.unsaved
    coder.click("Close the verdict")
    assert not coder.verdict


def test_a_known_problem_needs_nothing_else_and_its_failure_becomes_a_case(coder):
    coder.check(LAST_COIN_WINS)
    assert "322" in coder.page.checking.line.problem.text() and "Wrong answer" in coder.verdict
    [(given, expected)] = coder.cases
    assert f"Expected {expected}" in coder.verdict and given in coder.verdict
    assert coder.page.pane.cases.result.text().startswith("Wrong: got")
    coder.replace(coder.editor, COINS)
    coder.click("Run")
    assert (coder.page.pane.cases.result.text(), coder.answer) == ("Right", expected)


def test_a_cell_of_the_wrong_table_lists_its_writes(coder):
    coder.check(LAST_COIN_WINS)
    step, writes = coder.page.player.step, coder.page.side.writes.view
    coder.click_cell(coder.scene.focus, coder.scene.main_place)
    assert len(coder.scene.panels) == 2 and writes.model().rowCount() == 2
    coder.click_row(writes, 0)
    assert coder.page.player.step == step - 1 and not writes.isVisible()


def test_both_tables_stop_where_they_part_and_can_be_presented_and_exported(hopper, tmp_path):
    give(hopper, "Reference", STAIRS)
    hopper.click("Check")
    assert hopper.cases[-1] == ("n = 7", "21") and "Expected 21, got 20" in hopper.verdict
    assert (len(hopper.scene.panels), hopper.scene.focus, hopper.editor.step_line) == (2, (0, 7), 4)
    hopper.press("F5")
    assert hopper.window.presentation.isVisible()
    hopper.window.preferences.presenting = False
    hopper.press("Ctrl+E")
    assert hopper.dialog
    hopper.dialog.reject()
    hopper.click("Close the verdict")
    assert (len(hopper.scene.panels), hopper.answer) == (1, "20")
    hopper.press("Ctrl+Z")
    assert len(hopper.cases) == 3


def test_a_name_that_fits_several_problems_offers_each(coder):
    coder.replace(coder.editor, "class Solution:\n    def rob(self, nums):\n        return max(nums)\n")
    (offer,) = [
        one.text()
        for one in coder.page.checking.line.findChildren(type(coder.page.controls.run_button))
        if "213" in one.text() and one.isVisible()
    ]
    coder.click(offer)
    assert "213" in coder.page.checking.line.problem.text()
    coder.click("Check")
    assert "Wrong answer" in coder.verdict


def test_with_only_examples_it_does_not_say_passed(hopper):
    hopper.click("Check")
    assert "No fault found" in hopper.verdict and "Passed" not in hopper.verdict


def test_an_unread_rule_is_marked_and_is_shown_beside_the_failing_input(hopper):
    rules = give(hopper, "Rules", "1 <= n <= 40\nThe frog is never tired.")
    assert set(rules.editor.flaws) == {2} and hopper.page.pane.tabs.tabText(1) == "Rules !"
    give(hopper, "Reference", STAIRS)
    hopper.click("Check")
    assert "The frog is never tired." in hopper.page.checking.card.unread.text()


def test_a_gallery_problems_rules_become_the_documents_at_the_first_edit(coder):
    coder.replace(coder.editor, COINS)
    rules = coder.lower_tab("Rules")
    given = rules.editor.text
    assert "amount" in given and not coder.document.case.page.rule_lines
    rules.editor.setFocus()
    coder.press("Ctrl+End")
    coder.type("\namount <= 9")
    assert coder.document.case.page.rule_lines == (*given.split("\n"), "amount <= 9")


def test_rules_that_contradict_a_case_are_blamed(hopper):
    rules = give(hopper, "Rules", "1 <= n <= 3")
    hopper.lower_tab("Cases")
    hopper.click("Check")
    assert rules.isVisible() and "n <= 3" in faults(rules)[0] and not hopper.findings


@pytest.mark.parametrize(
    ("title", "text", "line"),
    [("Reference", "def climb(n):\n    return 1 // 0\n", 2), ("Generator", GENERATOR + "1 // 0\n", 4)],
)
def test_a_helpers_fault_is_shown_in_its_own_editor(hopper, title, text, line):
    give(hopper, "Reference", STAIRS)
    pane = give(hopper, title, text)
    hopper.lower_tab("Cases")
    hopper.click("Check")
    assert pane.isVisible() and "ZeroDivisionError" in faults(pane)[0] and set(pane.editor.flaws) == {line}
    assert not (hopper.findings or hopper.dialog or hopper.verdict)
    hopper.replace(pane.editor, "")
    assert not faults(pane)


def test_a_generator_takes_the_place_of_rules(coder):
    coder.replace(coder.editor, CAPPED)
    give(coder, "Reference", STAIRS)
    give(coder, "Generator", GENERATOR)
    assert "generator" in coder.plan and "reference" in coder.plan
    coder.click("Check")
    assert "Expected 21, got 20" in coder.verdict


@pytest.mark.parametrize("given", ['word = "frog"', 'one = "frog", other = "toad"'])
def test_a_case_of_an_earlier_problem_is_kept_and_left_out(coder, given):
    coder.write(LAST_COIN_WINS, given)
    assert "Case 1 does not fit this code" in coder.plan
    coder.click("Check")
    assert "Wrong answer" in coder.verdict and coder.cases[0] == (given, None)
    coder.click("Remove 1 case")
    assert len(coder.cases) == 1 and coder.cases[0][0] in coder.verdict


def test_a_case_with_another_problems_names_is_left_out(coder):
    coder.write(COINS.replace("coins", "kinds"), "prices = [1], fee = 2")
    assert "Case 1 does not fit this code" in coder.plan
    for given in ("coins = [1], amount = 2", "kinds = [1], amount = 2", "[1]\n2"):
        coder.replace(coder.page.pane.input, given)
        assert "left out" not in coder.plan


def test_another_problems_code_offers_to_remove_what_was_given_for_the_last(hopper):
    give(hopper, "Reference", STAIRS)
    hopper.replace(hopper.editor, STAIRS)
    assert "another problem" not in hopper.notice
    hopper.replace(hopper.editor, COINS)
    before = hopper.document.case
    assert "another problem" in hopper.notice and before.reference and len(before.cases) == 3
    hopper.click("Remove Them")
    left = hopper.document.case
    assert (left.source, hopper.cases, left.reference) == (COINS, [("", None)], None)
    assert not left.page.rule_lines and "322" in hopper.plan
    hopper.press("Ctrl+Z")
    assert hopper.document.case == before


def test_another_page_offers_to_remove_what_was_given_for_the_last(hopper):
    assert "were kept" not in hopper.notice
    give(hopper, "Generator", GENERATOR)
    hopper.paste(PAGE.replace("n = 5\nOutput: 8", "n = 2\nOutput: 2"))
    assert len(hopper.cases) == 4
    hopper.click("Remove Them")
    assert hopper.cases == [("n = 1", "1"), ("n = 4", "5"), ("n = 2", "2")]
    assert (hopper.document.case.generator, hopper.page.pane.rules.editor.text) == (None, "1 <= n <= 40")


def test_a_wrong_example_says_what_a_reference_would_add(hopper):
    hopper.check(CAPPED.replace("20", "6"))
    assert "Expected 8, got 6" in hopper.verdict and "give a reference" in hopper.verdict


def test_an_input_that_reaches_only_a_base_case_still_shows_the_table(coder):
    coder.write(
        "def best(prices):\n    dp = [[0, 0] for _ in prices]\n    dp[0][1] = -prices[0]\n"
        "    for i in range(1, len(prices)):\n        dp[i][1] = dp[i - 1][1]\n"
        "    return dp[-1][1] if len(prices) > 1 else -prices[0]\n",
        "prices = [3]",
    )
    coder.click("Run")
    tabs = coder.page.view.tables
    assert tabs.tabText(tabs.currentIndex()) == "No table"
    coder.replace(coder.page.pane.cases.expected, "0")
    coder.click("Check")
    assert "Expected 0, got -3" in coder.verdict
    assert tabs.tabText(tabs.currentIndex()) == coder.page.view.show_now.table.name == "dp"


def test_another_problems_code_takes_the_verdict_away(coder):
    coder.write(LAST_COIN_WINS)
    coder.click("Check")
    coder.replace(coder.editor, LAST_COIN_WINS + "# the same problem\n")
    assert "before your last edit" in coder.verdict
    coder.replace(coder.editor, STAIRS)
    assert not coder.page.checking.card.isVisible() and coder.page.view.comparison is None


def test_a_case_that_is_left_out_is_neither_played_nor_marked(hopper):
    hopper.click("Add a case")
    hopper.replace(hopper.page.pane.input, 'word = "frog"')
    hopper.choose_case(1)
    hopper.press("Ctrl+Return")
    cases = hopper.page.pane.cases
    assert "Case 4 does not fit" in hopper.plan and hopper.document.case.chosen != 3
    assert [cases.strip.tabIcon(at).isNull() for at in range(4)] == [False, False, False, True]
    hopper.window.resize(1100, 720)
    hopper.idle()
    assert cases.result.width() >= cases.result.fontMetrics().horizontalAdvance(cases.result.text()) > 0
