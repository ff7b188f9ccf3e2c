"""The View and Memo choices, in Your Code and on a grid."""

from tests.tracing.tree_programs import BEST, ROOT
from tests.ui.program.driving import STAIRS
from visualizer.base.messages import say
from visualizer.teaching.grid.catalogue import ORDER_TITLES

FIB = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"


def test_the_choices_show_only_for_a_recursion_and_one_with_no_table_opens_on_its_tree(coder):
    choices = coder.page.view.recursion
    coder.run(STAIRS, "5")
    assert not choices.view.isVisible() and not choices.memo.isVisible()
    coder.run(FIB, "5")
    coder.type(">")
    assert not coder.scene.panels and not choices.memo.isVisible()
    assert say(coder.scene.tree.caption) == "Calls made: 15. Distinct: 6. Memo hits: 0."


def test_switching_the_memo_never_runs_the_program(coder, tmp_path):
    runs, choices = tmp_path / "runs", coder.page.view.recursion
    coder.window.resize(1920, 1080)
    coder.run(f"with open({str(runs)!r}, 'a') as file:\n    file.write('x')\n@cache\n{FIB}print(fib(10))\n")
    assert coder.scene.tree is None
    coder.choose(choices.memo, "Off")
    assert say(coder.scene.tree.caption).startswith("Calls made: 177.") and not coder.scene.panels
    coder.choose(choices.view, "Table and tree")
    assert say(coder.scene.tree.caption).startswith("Calls made: 19.") and coder.scene.panels
    assert choices.memo.currentText() == "On" and runs.read_text() == "x"
    coder.click_cell((0, 9))
    assert coder.scene.tree.layout.calls.label(coder.scene.tree.selected) == "fib(9)"


def test_a_grids_tree_follows_its_order_and_its_edits_and_is_exported(user):
    choices = user.page.recursion
    assert not choices.view.isVisible()
    user.choose(user.page.choices.order, say(ORDER_TITLES["recursive"]))
    user.choose(choices.view, "Table and tree")
    user.paste("[[1, -2], [3, -4]]")
    assert len(user.scene.panels) == 2 and len(user.scene.tree.layout.calls.parents) == 7
    user.choose(choices.memo, "Off")
    assert len(user.scene.panels) == 1 and user.page.presenter.show.fill_steps == 14
    user.menu("File", "Export…")
    form = user.dialog.form
    assert form.plots.currentText() == "Call tree" and not form.request.playing.memo
    assert user.dialog.write_button.isEnabled()
    user.click("Cancel")
    user.choose(user.page.choices.compare, user.page.choices.compare.itemText(1))
    assert user.scene.tree is None and not choices.view.isVisible()
    user.choose(user.page.choices.compare, "Nothing")
    assert user.page.presenter.show.fill_steps == 14 and user.scene.tree
    user.choose(user.page.choices.order, say(next(iter(ORDER_TITLES.values()))))
    assert user.scene.tree is None and not choices.memo.isVisible()


def test_choosing_a_node_asks_about_its_cell_until_the_tree_goes(user):
    user.choose(user.page.choices.order, say(ORDER_TITLES["recursive"]))
    user.choose(user.page.recursion.view, "Table and tree")
    user.type(">")
    user.page.scene_view.tree_card.view.setFocus()
    user.press("Down", "Return")
    tree = user.scene.tree
    assert tree.layout.calls.label(tree.selected) == "need(0, 1)"
    assert user.scene.explanation.formula.texts()[0] == "dp[0][1]"
    assert user.scene.panels[1].marks[-1].cell == (0, 1)
    user.choose(user.page.choices.order, say(next(iter(ORDER_TITLES.values()))))
    assert user.scene.tree is None and user.page.presenter.asked is None


def practises_on_the_table_and_comes_back(user, choices):
    user.choose(choices.memo, "Off")
    steps = user.page.player.steps
    user.click("Practise")
    assert user.page.activity and user.scene.panels and user.scene.tree is None
    user.press("Esc")
    assert user.page.activity is None and user.scene.tree and user.page.player.steps == steps


def test_practise_leaves_a_programs_tree_for_its_table(coder):
    coder.run("@cache\n" + FIB, "6")
    practises_on_the_table_and_comes_back(coder, coder.page.view.recursion)


def test_practise_leaves_a_grids_tree_for_its_table(user):
    user.choose(user.page.choices.order, say(ORDER_TITLES["recursive"]))
    practises_on_the_table_and_comes_back(user, user.page.recursion)


def test_a_recursion_on_a_tree_opens_on_that_tree_and_keeps_it_when_run_again(coder):
    card = coder.page.scene_view.tree_card
    coder.run(BEST, ROOT)
    coder.type(">")
    assert card.title.text() == "Input tree" and coder.scene.tree.result(0) == "13"
    card.view.setFocus()
    coder.press("Home", "Down", "Return")
    assert say(coder.scene.explanation.title) == "Node root.left (1)"
    coder.run(BEST, "root = [1, 2]")
    assert card.title.text() == "Input tree" and coder.scene.tree.made == 2
    coder.choose(coder.page.view.recursion.view, "Call tree")
    assert card.title.text() == "Call tree" and coder.scene.tree.layout.facts.count == 5
