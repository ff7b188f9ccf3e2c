"""The rows that need no window."""

import tempfile
import tracemalloc
from functools import partial

import numpy as np

from tests.benchmarks import textbook
from tests.benchmarks.measuring import (
    MIB,
    in_turns,
    ms,
    process,
    random_board,
    report,
    report_faster,
    timed,
    write_csv,
)
from visualizer.scene.grid.analysis import Analysis
from visualizer.solver import solve_sugoroku
from visualizer.solver.catalogue import GRID_PROBLEMS, PROBLEMS
from visualizer.solver.grid.problem import LARGEST_VALUE, Board
from visualizer.solver.grid.solution import Solution


def tables():
    for name, target in (("dungeon", 20), ("max-score", 12)):
        board = random_board(name, 1000)
        array, rows = board.cells.astype(np.int64), board.cells.tolist()
        loops = (
            partial(textbook.max_score, wall=board.problem.wall) if board.problem.wall else textbook.dungeon
        )

        def ours(problem=board.problem, array=array):
            return Solution.of(Board.of(problem, array)).answer()

        assert ours() == str(loops(rows))
        report_faster(f"Table of a 1000×1000 {name}", *in_turns(15, ours, partial(loops, rows)), target)


def command():
    with tempfile.TemporaryDirectory() as folder:
        path = write_csv(folder, random_board("dungeon", 2000))
        ours = partial(process, "-m", "visualizer", "solve", "dungeon", path)
        plain = partial(process, textbook.__file__, path)
        assert ours() == plain()
        report_faster("`solve dungeon`, 2000×2000 CSV, whole process", *in_turns(11, ours, plain), 6)
        script = (
            "import sys; from visualizer.cli import main; main(sys.argv[1:]);"
            "from tests.benchmarks.measuring import peak_memory; print(peak_memory())"
        )
        peak = float(process("-c", script, "solve", "dungeon", path).split()[-1])
        report("Its peak memory", f"{peak:.0f} MiB", target="under 500 MiB", met=peak < 500)


def sugoroku():
    game = 1000, 1, 1, 10, 10

    def ours():
        result = solve_sugoroku(*game)
        return result.residue, result.first_wins_in_round, result.second_wins_in_round

    baseline, residue = timed(partial(textbook.sugoroku, *game))
    assert ours()[0] == residue
    report_faster("Sugoroku's answer and distribution, N = 1000", *in_turns(7, ours), baseline, 100)


def scaling():
    """Everything that the window works out for its first frame: the table, a path and the shades."""
    for problem in GRID_PROBLEMS:
        works = [partial(Analysis.begun, random_board(problem.name, side)) for side in (632, 2000)]
        small, large = in_turns(7, *works)
        less, more = map(_allocated, works)
        report(
            f"{problem.name}, 2000×2000 against 632×632",
            f"{ms(large)}, {more:.0f} MiB",
            f"{ms(small)}, {less:.0f} MiB",
            f"{large / small:.1f}×, {more / less:.1f}×",
            "at most 12×",
            max(large / small, more / less) <= 12,
        )


def _allocated(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / MIB


def shapes():
    dungeon, score = PROBLEMS["dungeon"], PROBLEMS["max-score"]
    random = np.random.default_rng(1)
    walls = np.where(random.random((2000, 2000)) < 0.95, score.wall, 1)
    awkward = {
        "dungeon, 1×10,000": (random_board("dungeon", 1, 10_000), None),
        "dungeon, 10,000×400": (random_board("dungeon", 10_000, 400), None),
        "max-score, 2000×2000, all ties": (Board.of(score, np.zeros((2000, 2000), int)), None),
        "max-score, 2000×2000, 95% walls": (Board.of(score, walls), None),
        "dungeon, 2000×2000, values of ±10⁹": (
            Board.of(dungeon, random.choice([-LARGEST_VALUE, LARGEST_VALUE], (2000, 2000))),
            None,
        ),
        "dungeon, 500×500, recursive": (random_board("dungeon", 500), "recursive"),
    }
    for name, (board, order) in awkward.items():
        first, analysis = timed(partial(Analysis.begun, board, None, order))
        extras, _ = timed(partial(list, analysis.deepened()))
        report(f"{name}: the answer; then counts and shares", f"{ms(first)}; {ms(extras)}")
