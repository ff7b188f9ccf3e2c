from visualizer.base.formula import Formula, Leaf, Operation, best_of, joined, leaves, printed, values_line
from visualizer.base.messages import msg


def test_a_negative_value_is_bracketed_only_after_an_operator():
    two = Leaf("−2")
    tree = joined(" + ", two, best_of("min", [two, joined(" − ", two, two)], [True, False]))
    assert printed(tree, named=False) == "−2 + min(−2, −2 − (−2))"


def test_a_line_breaks_before_an_operator_or_after_a_comma_and_never_in_a_name():
    cells = [Leaf(name="f(i - 1, j)"), Leaf(name="dp[1, 2]")]
    (row,) = values_line(joined(" + ", best_of("max", cells, [True, False]), Leaf("3"))).rows()
    assert "".join("|" * run.breaks + run.text for run in row) == "= max(f(i - 1, j),| dp[1, 2])| + 3"


def test_all_of_an_option_that_lost_is_losing_and_a_tie_is_not():
    options = [Leaf("3"), joined(" + ", Leaf("1"), Leaf("1")), Operation(("abs(", ")"), (Leaf("-3"),))]
    tree = best_of("max", options, [True, False, True])
    (row,) = values_line(tree).rows()
    assert "".join(run.text for run in row if run.losing) == "1 + 1"
    assert [leaf.value for leaf in leaves(tree, losers=False)] == ["3", "-3"]


def test_a_translation_keeps_its_leaves():
    need, total = Leaf("5"), Leaf("−4")
    line = values_line(msg("kept: need {need}, sum {sum}", need=need, sum=total), "")
    assert Formula((line,)).texts() == ("kept: need 5, sum −4",)
    (row,) = line.rows("ja")
    assert {run.text: run.leaf for run in row if run.leaf} == {"5": need, "−4": total}
    assert "kept" not in Formula((line,)).texts("ja")[0]
