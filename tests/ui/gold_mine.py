"""Run by test_adding_a_problem.py, in a copy of the program that has the manual's new problem."""

import json
from dataclasses import replace

import pytest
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


METHOD = """class Solution:
    def solve(self, mine):
        row = [0] * (len(mine[0]) + 1)
        for cells in mine:
            for j, cell in enumerate(cells):
                row[j] = max(row[j], row[j - 1]) + cell
        return row[-2]
"""
SCRIPT = (
    METHOD.replace("Solution", "Miner")
    + """m, n = map(int, input().split())
print(Miner().solve([[*map(int, input().split())] for _ in range(m)]))
"""
)


@pytest.mark.parametrize("source", [METHOD, SCRIPT], ids=["method", "script"])
def test_a_solution_is_checked(source, tmp_path, capsys):
    def checked(text):
        (program := tmp_path / "mine.py").write_text(text)
        status = main(["check", "gold-mine", str(program), "--json"])
        return status, json.loads(capsys.readouterr().out)

    status, right = checked(source)
    assert (status, right["verdict"]) == (0, "passed") and right["cases"] > 50
    status, wrong = checked(source.replace("max(row[j], row[j - 1])", "row[j] + row[j - 1]"))
    assert (status, wrong["verdict"]) == (1, "wrong")
    assert wrong["input"] in ([[1, 0], [0, 0]], [[0, 1], [1, 0]])  # the two from which no step is simpler
    assert (wrong["expected"], wrong["got"]) == ("1", "2")
