"""Right programs that keep or print their tables in other ways, and the ranking of mistakes."""

import pprint
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.diagnosis.table_check import programs as p
from tests.diagnosis.table_check.test_checker import CAVE, COINS, SHADOWED, WALLS, checked, in_rows, part
from tests.solver.grid import brute
from visualizer.base.messages import InputError, say
from visualizer.diagnosis.table_check.conventions import LAYOUTS, PADDINGS

TOLLS = [[4, 9, 2, 6], [7, 1, 8, 3], [5, 6, 2, 9]]
SUMS = [row[1:] for row in p.min_path_sum(TOLLS)[1:]]
OPEN = [[0] * 4] * 3


def mapped(change, table, grid=None):
    cells = zip(table, grid or table, strict=True)
    return [[change(cell, own) for cell, own in zip(*rows, strict=True)] for rows in cells]


def as_table(memo, grid, empty):
    return [[memo.get((r, c), empty) for c in range(len(grid[0]))] for r in range(len(grid))]


def named(check):
    return [say(mistake.name) for mistake in check.mistakes(check.cell(0))]


@pytest.mark.parametrize(
    ("name", "rows", "output", "said"),
    [
        ("dungeon", CAVE, p.dungeon_deficit(CAVE), "a deficit"),
        ("dungeon", CAVE, p.dungeon_deficit(CAVE)[::-1], "Last row first. Your cells hold a deficit"),
        ("dungeon", [[-1, -2], [-4, -3]], p.dungeon_deficit([[-1, -2], [-4, -3]]), "a deficit"),
        ("dungeon", CAVE, p.dungeon_spare_health(CAVE), "must add 1"),
        ("dungeon", CAVE, p.dungeon_on_leaving(CAVE), "on leaving"),
        ("dungeon", CAVE, p.dungeon(CAVE)[::-1], "Last row first"),
        ("min-path-sum", TOLLS, np.transpose(SUMS), "Transposed"),
        ("min-path-sum", TOLLS, mapped(lambda cost, own: cost - own, SUMS, TOLLS), "before their own"),
        ("unique-paths", WALLS, mapped(lambda n, wall: wall or -n, p.unique_paths(WALLS), WALLS), "negated"),
        ("unique-paths", WALLS, mapped(lambda n, wall: -wall or n, p.unique_paths(WALLS), WALLS), ""),
        ("unique-paths", WALLS, as_table(p.unique_paths_memo(WALLS), WALLS, -1), "a memo"),
        ("unique-paths", WALLS, p.unique_paths_memo(WALLS), "a memo"),
        ("unique-paths", OPEN, p.unique_paths_memo(OPEN, True), "a memo"),
        ("unique-paths", OPEN, as_table(p.unique_paths_memo(OPEN, True), OPEN, 0), "a memo"),
        ("max-score", COINS, mapped(lambda cell, _: cell[0] + 1, p.max_score(COINS)), "subtract 1"),
        (
            "max-score",
            SHADOWED,
            mapped(
                lambda cell, own: cell if cell[1] else (int(own == "1"), 0), p.max_score(SHADOWED), SHADOWED
            ),
            "",
        ),
    ],
)
def test_another_convention_is_right_and_is_named(name, rows, output, said):
    summary = say(checked(name, rows, output).summary())
    assert summary.startswith("Every cell matches.")
    assert said in summary


@given(brute.boards(), st.data())
def test_a_right_table_is_right_however_it_lies(board, data):
    method = board.problem.methods[data.draw(st.sampled_from(brute.right_methods(board)))]
    layout, padding = data.draw(st.sampled_from(list(LAYOUTS))), data.draw(st.sampled_from(list(PADDINGS)))
    table = np.full(layout.turned(padding.around(board.shape)), None)
    for cell in np.ndindex(board.shape):
        entry = brute.entry(board, cell, method.forward)
        layout.upright(table)[padding.inside(board.shape)][cell] = (
            tuple(entry) if isinstance(entry, list) else entry
        )
    assert checked(board.problem.name, board.plain(), table.tolist()).is_right


def test_a_slip_is_found_under_another_convention():
    table = p.dungeon_deficit(CAVE)[::-1]
    table[3][1] -= 40
    check = checked("dungeon", CAVE, table)
    assert (check.cells.tolist(), check.wanted[0, 1]) == ([[0, 1]], table[3][1] + 40)


def test_a_mistake_is_named_in_a_rolling_row():
    check = checked("dungeon", CAVE, p.dungeon(CAVE, "no clamp")[-2::-1])
    assert (check.cell(0), named(check)) == ((3, 2), ["forgot the clamp"])


def numbered(table, line):
    return "\n".join(line(index, row) for index, row in enumerate(table))


def barred(cells):
    return "| " + " | ".join(map(str, cells)) + " |"


PRINTERS = {
    "answer after": lambda t: "\n".join(map(str, t)) + "\n3 by 4 costs 27, in 0.2 ms",
    "route after": lambda t: f"{t}\nroute: [(0, 0), (1, 0), (1, 1)]\n27",
    "size before": lambda t: f"3 4\n{in_rows(t)}",
    "one line": lambda t: "".join(map(str, t)),
    "flat": lambda t: str([cell for row in t for cell in row]),
    "grid before": lambda t: f"grid:\n{in_rows(TOLLS)}\ndp:\n{in_rows(t)}",
    "grid after": lambda t: f"{t}\n{TOLLS}",
    "states": lambda t: f"{[[0] * 4] * 3}\n{SUMS}\n{t}",
    "list of states": lambda t: str([SUMS, t]),
    "states with gaps": lambda t: f"{in_rows(SUMS)}\n\n{in_rows(t)}",
    "states without gaps": lambda t: f"{in_rows(SUMS)}\n{in_rows(t)}",
    "states with rules": lambda t: f"{in_rows(SUMS)}\n-------\n{in_rows(t)}\n-------",
    "wrapped states": lambda t: f"{np.array(SUMS)}\n{pprint.pformat(t, width=25)}",
    "labelled passes": lambda t: numbered(t, lambda i, row: f"after pass {i}: dp = {row}"),
    "headed passes": lambda t: numbered(t, lambda i, row: f"pass {i}\n{in_rows([row])}\n"),
    "data frame": lambda t: (
        "    0   1   2   3\n" + numbered(t, lambda i, row: in_rows([[i, *row]], joint="  "))
    ),
    "markdown": lambda t: (
        "| i | 0 | 1 | 2 | 3 |\n|---|---|---|---|---|\n" + numbered(t, lambda i, row: barred([i, *row]))
    ),
    "boxed": lambda t: "+---+---+\n" + "\n+---+---+\n".join(map(barred, t)) + "\n+---+---+",
    "R": lambda t: "     [,1] [,2] [,3] [,4]\n" + numbered(t, lambda i, row: f"[{i + 1},] {in_rows([row])}"),
    "numpy scalars": lambda t: str([list(row) for row in np.array(t)]),
    "assignments": lambda t: "\n".join(f"dp[{r}][{c}] = {t[r][c]}" for r, c in np.ndindex(3, 4)),
    "string keys": lambda t: str({f"{r},{c}": t[r][c] for r, c in np.ndindex(3, 4)}),
}


@pytest.mark.parametrize("printer", PRINTERS)
def test_the_table_is_found_in_what_a_program_prints(printer):
    assert checked("min-path-sum", TOLLS, PRINTERS[printer](SUMS)).is_right
    spoilt = [row.copy() for row in SUMS]
    spoilt[1][2] = 77
    assert checked("min-path-sum", TOLLS, PRINTERS[printer](spoilt)).cells.tolist() == [[1, 2]]


def test_an_unreadable_last_table_is_not_passed_over():
    with pytest.raises(InputError):
        checked("min-path-sum", TOLLS, f"{SUMS}\n" + str(SUMS).replace("12", "1z"))


@pytest.mark.parametrize("form", [str, in_rows])
@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_scores_and_counts_are_both_judged(form, order):
    def output(table):
        return "\n\n".join(form(part(table, field)) for field in order)

    assert checked("max-score", COINS, output(p.max_score(COINS))).is_right
    assert named(checked("max-score", COINS, output(p.max_score(COINS, "replace on a tie"))))[0] == (
        "replaced the count on a tie"
    )


def test_one_row_is_told_how_to_print_the_rest():
    with pytest.raises(InputError, match="after each pass"):
        checked("min-path-sum", TOLLS, SUMS[-1])


@pytest.mark.parametrize("outside", [200, 173])
def test_too_small_an_infinity_is_named(outside):
    grid = [[90, 80, 70, 60, 75], [85, 95, 65, 70, 80]]
    table = [row[1:] for row in p.min_path_sum(grid, outside=outside)[1:]]
    assert named(checked("min-path-sum", grid, table)) == [f"let {outside} stand for infinity"]


def test_the_mistake_that_explains_most_cells_comes_first():
    grid = [[-1, 6, -4], [2, -5, 7], [-2, -6, 1]]
    assert named(checked("dungeon", grid, p.dungeon(grid, "clamp below 0"))) == ["let the health reach 0"]
    assert named(checked("dungeon", grid, p.dungeon(grid, "no clamp"))) == ["forgot the clamp"]


def test_a_mistake_that_the_other_cells_refute_is_not_named():
    table = [row.copy() for row in SUMS]
    table[2][3] -= TOLLS[2][3]
    assert named(checked("min-path-sum", TOLLS, table)) == []


def test_a_wall_on_the_goal_may_not_hold_a_count():
    assert checked("unique-paths", [[0, 0, 1]], [[1, 1, 1]]).cells.tolist() == [[0, 2]]


def test_a_value_past_every_limit_is_only_a_difference():
    table = [row.copy() for row in SUMS]
    table[0][1], table[1][1] = 10**40, -inf
    check = checked("min-path-sum", TOLLS, table)
    assert (check.cells.tolist(), named(check)) == ([[0, 1], [1, 1]], [])


@pytest.mark.parametrize(
    ("slip", "mistake"), [("no clamp", "forgot the clamp"), ("add", "added the cell instead of subtracting")]
)
def test_a_mistake_that_spoils_most_cells_settles_the_padding(slip, mistake):
    grid = [[1, 4, 2], [-1, -8, 4], [4, 3, 2]]
    check = checked("dungeon", grid, p.dungeon(grid, slip))
    assert (check.cell(0), named(check)[0]) == ((2, 2), mistake)
