"""Run by test_adding_a_problem.py, in a copy of the program that has the manual's new problem."""

from dataclasses import replace

from visualizer.solver.grid.gold_mine import GOLD_MINE

from visualizer.cli import main
from visualizer.solver import solve_grid
from visualizer.solver.counterexample import counterexample
from visualizer.solver.grid.dungeon import DUNGEON
from visualizer.teaching.grid.listings import listings


def test_it_is_solved_played_practised_saved_and_exported(user, tmp_path, capsys):
    user.paste("mine = [[1, 5], [3, 2]]")
    assert (user.document.case.problem, user.answer) == (GOLD_MINE, "8")
    user.press("<", ".", ".")
    assert user.cells() == [["", ""], ["5", "2"]]

    (listing,) = listings(user.document.case, "backward", "rows")
    exec(listing.source(), names := {})
    assert names["Solution"]().solve(mine=user.grid) == 8

    user.click("Practise")
    user.press("F7", "F7")
    user.type("6\n")
    assert "Not quite." in user.texts()
    user.type("7\n")
    user.press("F7", "F7")
    user.type("8\n")
    user.click_cell((0, 1), panel=1)
    assert "built on the cell to the right" in user.texts()
    assert "The table is full" in user.texts()
    user.press("Escape")

    saved = tmp_path / "mine.dpviz"
    user.press("Ctrl+S")
    user.name_file(saved)
    assert main(["solve", "gold-mine", str(saved)]) == 0
    assert capsys.readouterr().out == "8\n"
    for suffix in ("md", "svg", "html"):
        exported = saved.with_suffix(f".{suffix}")
        assert main(["export", "gold-mine", str(saved), "-o", str(exported)]) == 0
        assert "is the most gold" in exported.read_text(encoding="utf-8")


def test_a_wrong_method_is_refuted_on_its_own_problem():
    problem = replace(GOLD_MINE, methods={**GOLD_MINE.methods, "greedy": DUNGEON.methods["greedy"]})
    board = counterexample("greedy", 0, problem=problem)
    greedy = board.along(DUNGEON.methods["greedy"].walk(board.cells)).sum()
    assert board.problem is problem
    assert greedy < int(solve_grid("gold-mine", board.plain()).answer)
