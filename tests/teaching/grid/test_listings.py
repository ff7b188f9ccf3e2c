import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.solver.grid import brute
from visualizer.languages.running import record
from visualizer.solver.catalogue import GRID_PROBLEMS
from visualizer.solver.grid.orders import ORDERS
from visualizer.solver.grid.problem import Board
from visualizer.solver.grid.solution import Solution
from visualizer.teaching.grid.catalogue import text_of
from visualizer.teaching.grid.listings import listings

SIGNATURES = {
    "dungeon": [("calculateMinimumHP", "dungeon")],
    "max-score": [("pathsWithMaxScore", "board")],
    "min-path-sum": [("minPathSum", "grid")],
    "unique-paths": [("uniquePaths", None), ("uniquePathsWithObstacles", "obstacleGrid")],
}


def submit(listing, function, arguments):
    """Its answer, and the cells in the order that it wrote them."""
    written = []
    lines = listing.source().splitlines()
    source = "\n".join(
        f"{line}; written.append((i, j))" if line.lstrip().startswith("dp[i][j] = ") else line
        for line in lines
    )
    exec(source, names := {"written": written})
    return getattr(names["Solution"](), function)(**arguments), written


@settings(max_examples=300)
@given(brute.boards(), st.sampled_from(ORDERS))
def test_each_listing_returns_the_answer_and_fills_in_the_solvers_order(board, order):
    for method in board.problem.methods:
        used = None if Solution.of(board, method).table is None else order
        forms = zip(listings(board, method, used), SIGNATURES[board.problem.name], strict=True)
        for listing, (function, parameter) in forms:
            seen = board if parameter else Board.of(board.problem, np.zeros(board.shape, int))
            arguments = (
                {parameter: board.plain()} if parameter else {"m": board.shape[0], "n": board.shape[1]}
            )
            solution = Solution.of(seen, method)
            answer, written = submit(listing, function, arguments)
            assert json.dumps(answer, separators=(",", ":")) == solution.answer()
            assert bool(listing.caveat) == (seen != board)
            trace = solution.trace(used)
            kinds = {trace.step(number).kind for number in range(1, len(trace) + 1)}
            assert kinds <= {kind for line in listing.lines for kind in line.kinds}
            assert max(len(line.code) for line in listing.lines) <= 46
            if used:
                cells = [*map(tuple, trace.fill_order().tolist())]
                if used == "recursive":
                    cells = [cell for cell in cells if cell != solution.table.base and not seen.is_wall(cell)]
                assert written == cells


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    ("problem", "method"),
    [
        pytest.param(problem, name, id=f"{problem.name}-{name}")
        for problem in GRID_PROBLEMS
        for name, method in problem.methods.items()
        if not method.wrong
    ],
)
def test_the_recorder_finds_the_table_with_no_warning(problem, method, order):
    board = problem.case_of(text_of(problem).examples[0].rows)
    for listing in listings(board, method, order):
        seen = Board.of(problem, np.zeros(board.shape, int)) if listing.caveat else board
        recording = record(listing.program())
        assert recording.answer.replace(" ", "") == Solution.of(seen, method).answer()
        assert (recording.main, list(recording.warnings), list(recording.notes)) == ("dp", [], [])


@given(brute.boards(longest=4))
def test_a_recursion_with_no_memo_keeps_no_table(board):
    function, parameter = SIGNATURES[board.problem.name][-1]
    for method in board.problem.methods:
        listing = listings(board, method, "recursive", memo=False)[-1]
        answer, _ = submit(listing, function, {parameter: board.plain()})
        assert json.dumps(answer, separators=(",", ":")) == Solution.of(board, method).answer()
        assert "dp" not in listing.source()


def test_a_deep_recursion_raises_the_limit():
    (listing,) = listings(brute.board("dungeon", np.full((2, 3000), -1)), "backward", "recursive")
    code = f"{listing.source()}{listing.input()}\nprint(Solution().calculateMinimumHP(dungeon))"
    printed = subprocess.check_output([sys.executable, "-"], input=code, text=True)
    assert printed == "3002\n"
