"""A formula's leaves lead to the cells in which their numbers are drawn."""

import re

import pytest
from hypothesis import given

from tests.solver.grid import brute
from visualizer.base.formula import LineRole, leaves
from visualizer.languages.running import record
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.comparison import Comparison
from visualizer.scene.grid.show import GridShow
from visualizer.scene.playing import Playing
from visualizer.scene.program.show import program_show
from visualizer.scene.sugoroku.show import StateShow
from visualizer.solver.grid.problem import TableMethod
from visualizer.solver.program.program import Program
from visualizer.solver.sugoroku.game import Game

LAYERS = """def f(grid):
    dp = [[[1] * 2 for _ in range(2)] for _ in range(3)]
    for k in range(1, 3):
        for i in range(2):
            for j in range(2):
                dp[k][i][j] = max(dp[k - 1][j][i], 2) + grid[i][j]
    return dp[2][1][1]
"""
ROLLING = """def f(grid):
    dp = [1] * 3
    for k in range(3):
        for j in range(1, 3):
            dp[j] = dp[j] + 2 * dp[j - 1]
    return dp[2]
"""


def drawn(scene, leaf):
    panel, row, column = scene.slot_of(leaf.cell)
    return scene.panels[panel].texts((slice(row, row + 1, 1), slice(column, column + 1, 1)))[0][0]


def in_cells(formula, *roles):
    return [leaf for line in formula.only(*roles).lines for leaf in leaves(line.expression) if leaf.cell]


@given(brute.boards(longest=3))
def test_on_a_grid_each_number_is_its_cells_and_the_chosen_cells_do_not_lose(board):
    for name, method in board.problem.methods.items():
        analysis = Analysis.complete(board, name, "rows" if isinstance(method, TableMethod) else None)
        show = GridShow(analysis)
        for step in range(1, show.fill_steps + 1):
            scene, done = show.scene(step), analysis.trace.step(step)
            formula = scene.explanation.formula
            for leaf in in_cells(formula, LineRole.RESULT, LineRole.VALUES):
                numbers = re.findall(r"−?\d+", drawn(scene, leaf))
                assert numbers[leaf.field] == leaf.value if numbers else leaf.value in ("0", "∅")
            if analysis.table and done.chosen:
                winning = leaves(formula.expression, losers=False)
                cells = {one.cell.place for one in winning if one.cell and one.cell.table == name}
                read = {cell for cell in cells if analysis.table.entry(cell)}
                clamped = not cells and formula.texts()[-1] == "= 1"
                assert clamped or read == {slot[1:] for slot in done.chosen}


def test_in_a_comparison_each_method_has_its_own_panel():
    board = brute.board("min-path-sum", [[1, 2], [3, 4]])
    scene = Comparison(
        *(GridShow(Analysis.complete(board, name, "rows")) for name in ("forward", "backward"))
    ).scene(2)
    slots = [
        [scene.slot_of(leaf.cell) for leaf in in_cells(one.formula, *LineRole)]
        for one in (scene.explanation, scene.compared)
    ]
    assert slots == [
        [(1, 0, 1), (1, 0, 0), (0, 0, 1), (1, 0, 1)],
        [(2, 1, 0), (2, 1, 1), (0, 1, 0), (2, 1, 0)],
    ]


@pytest.mark.parametrize("method", ["forward", "backward"])
def test_in_a_race_each_chance_is_its_states(method):
    show = StateShow(Game(5, 1, 2, 3, 2), method, "fraction")
    for step in range(1, show.steps + 1):
        scene, done = show.scene(step), show.trace.step(step)
        read, written = (
            in_cells(scene.explanation.formula, role) for role in (LineRole.VALUES, LineRole.RESULT)
        )
        assert {scene.slot_of(leaf.cell) for leaf in read} == set(done.reads or [done.focus])
        assert {scene.slot_of(leaf.cell) for leaf in written} == set(done.writes or [done.focus])
        assert [drawn(scene, leaf).replace("\n", "") for leaf in read] == [leaf.value for leaf in read]


@pytest.mark.parametrize("source", [LAYERS, ROLLING])
def test_in_a_program_each_number_is_its_cells(source):
    show = program_show(record(Program(source, "grid = [[5,6],[7,8]]")), Playing("trace"), source=source)
    for scene in map(show.scene, range(1, show.steps)):
        found = in_cells(scene.explanation.formula, LineRole.VALUES, LineRole.RESULT)
        in_sight = [leaf for leaf in found if leaf.cell.table == "dp" or scene.slot_of(leaf.cell)]
        assert len(found) == 3
        assert [drawn(scene, leaf) for leaf in in_sight] == [leaf.value for leaf in in_sight]
