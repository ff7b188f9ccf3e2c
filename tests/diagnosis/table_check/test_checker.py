import pprint
from dataclasses import replace
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.diagnosis.table_check import programs as p
from tests.solver.grid import brute
from visualizer.base.messages import InputError, say
from visualizer.diagnosis.table_check.checker import Checker
from visualizer.diagnosis.table_check.conventions import PADDINGS
from visualizer.formats.grid.printout import MOST_CHARACTERS, read_printout
from visualizer.solver.grid.problem import MODULUS
from visualizer.solver.subject import method_of

CAVE = [[-2, -3, 3, 0], [-5, -10, 1, 4], [10, 2, -7, -3], [0, -4, 9, -5]]
COINS = ["E2314", "23X11", "12122", "2X221", "1231S"]
SHADOWED = ["E1121", "11111", "111X1", "111XS"]
CORNERED = ["EX11", "X111", "111S"]
COSTS = [[1, 3, 1], [1, 5, 1], [4, 2, 1]]
WALLS = [[0, 0, 1, 0], [0, 0, 0, 0], [0, 1, 0, 0]]


def checked(name, rows, output, order=None):
    board = brute.board(name, rows)
    return Checker(board, read_printout(str(output)), method_of(board.problem, None), order).likeliest()


def in_rows(table, cell=str, joint=" "):
    return "\n".join(joint.join(map(cell, row)) for row in table)


def part(table, field):
    return [[cell[field] for cell in row] for row in table]


@pytest.mark.parametrize(
    ("name", "rows", "output", "first", "mistake"),
    [
        ("dungeon", CAVE, p.dungeon(CAVE, "no clamp"), (3, 2), "forgot the clamp"),
        ("dungeon", CAVE, p.dungeon(CAVE, "add"), (3, 3), "added the cell instead of subtracting"),
        ("dungeon", CAVE, p.dungeon(CAVE, "max"), (3, 2), "took max for min"),
        ("dungeon", CAVE, p.dungeon(CAVE, "max", 2**31 - 1), (3, 2), "took max for min"),
        ("dungeon", CAVE, p.dungeon(CAVE, "max inside"), (2, 2), "took max for min"),
        ("dungeon", CAVE, p.dungeon(CAVE, "alive at 0"), (3, 2), "let the health reach 0"),
        ("dungeon", CAVE, p.dungeon(CAVE, "zero outside"), (3, 1), "read 0 outside the grid"),
        ("max-score", COINS, p.max_score(COINS, "replace on a tie"), (3, 3), "replaced the count on a tie"),
        (
            "max-score",
            COINS,
            part(p.max_score(COINS, "keep counts"), 1),
            (3, 3),
            "added the count of a worse neighbour",
        ),
        (
            "max-score",
            COINS,
            p.max_score(COINS, "keep counts"),
            (3, 3),
            "added the count of a worse neighbour",
        ),
        ("max-score", COINS, p.max_score(COINS, "ignore walls"), (3, 1), "read a wall"),
        ("max-score", SHADOWED, p.max_score(SHADOWED, "read walls", (0, 0)), (3, 2), "read a wall"),
        ("max-score", SHADOWED, p.max_score_from_zeros(SHADOWED), (3, 1), "took no path for a score of 0"),
        ("max-score", COINS, p.max_score(COINS, "min"), (3, 3), "took min for max"),
        ("max-score", CORNERED, p.max_score(CORNERED, "no diagonal"), (0, 0), "missed a neighbour"),
        ("max-score", COINS, p.max_score(COINS, "no coins"), (4, 3), "left out the cell's own value"),
        ("max-score", COINS, p.max_score_counting_ties(COINS), (2, 3), "counted neighbours instead of paths"),
        ("min-path-sum", COSTS, p.min_path_sum(COSTS, "max"), (0, 1), "took max for min"),
        ("min-path-sum", COSTS, p.min_path_sum(COSTS, "zero outside"), (0, 1), "read 0 outside the grid"),
        ("unique-paths", WALLS, p.unique_paths(WALLS, "ignore walls"), (0, 2), "read a wall"),
        ("unique-paths", WALLS, p.unique_paths(WALLS, "ones along the edge"), (0, 3), "read a wall"),
        ("unique-paths", WALLS, p.unique_paths(WALLS, "max"), (1, 1), "missed a neighbour"),
        ("unique-paths", WALLS, p.unique_paths(WALLS, "add one"), (0, 1), "added 1 for the cell"),
    ],
)
def test_a_program_with_a_mistake_is_told_of_it(name, rows, output, first, mistake):
    check = checked(name, rows, output)
    assert check.cell(0) == first
    assert say(check.mistakes(first)[0].name) == mistake


@pytest.mark.parametrize(
    ("output", "stand_in"),
    [
        (p.dungeon(CAVE), "inf or None"),
        (pprint.pformat(p.dungeon(CAVE), width=30), "inf or None"),
        ("\n".join(map(str, p.dungeon(CAVE))), "inf or None"),
        (np.array(p.dungeon(CAVE)), "inf or None"),
        (repr(np.array(p.dungeon(CAVE, outside=1e9))), "1e9, INT_MAX or more"),
        (np.array(p.dungeon(CAVE, outside=2**31 - 1)), "1e9, INT_MAX or more"),
        (p.dungeon(CAVE, outside=1e9), "1e9, INT_MAX or more"),
        (in_rows(p.dungeon(CAVE, outside=0x3F3F3F3F), joint="\t"), "1e9, INT_MAX or more"),
        (in_rows(p.dungeon(CAVE), "{:8.3f}".format), "inf or None"),
        (in_rows(p.dungeon(CAVE), joint=", ").replace("inf", "INT_MAX"), "inf or None"),
        ("dp:\n" + in_rows(p.dungeon(CAVE)).upper(), "inf or None"),
        (str(p.dungeon(CAVE)).replace("inf", "None"), "inf or None"),
        (str(p.dungeon(CAVE)).replace("inf", "Infinity"), "inf or None"),
        (str(p.dungeon(CAVE)).replace("inf", "-1"), "−1"),
        (p.dungeon(CAVE, outside=9999), "9999"),
        (tuple(map(tuple, p.dungeon(CAVE))), "inf or None"),
    ],
)
def test_a_right_table_matches_however_it_is_printed(output, stand_in):
    check = checked("dungeon", CAVE, output)
    assert say(check.summary()) == "Every cell matches."
    assert say(PADDINGS[check.convention.padding]) == "Last row and column"
    assert say(check.convention.stand_in.title) == stand_in


@pytest.mark.parametrize(
    ("output", "fields"),
    [
        (p.max_score(SHADOWED), (0, 1)),
        (p.max_score(SHADOWED, nothing=(0, 0)), (0, 1)),
        (p.max_score(SHADOWED, nothing=(-inf, 0)), (0, 1)),
        (p.max_score(SHADOWED, nothing=(-7777, 0)), (0, 1)),
        (np.array(p.max_score(SHADOWED)), (0, 1)),
        (in_rows(p.max_score(SHADOWED)), (0, 1)),
        (in_rows(p.max_score(SHADOWED), lambda cell: "{}/{}".format(*cell)), (0, 1)),
        (str(p.max_score(SHADOWED)).replace("(-1, 0)", "None"), (0, 1)),
        ([[cell[::-1] for cell in row] for row in p.max_score(SHADOWED)], (1, 0)),
        (part(p.max_score(SHADOWED), 0), (0,)),
        (part(p.max_score(SHADOWED), 1), (1,)),
    ],
)
def test_max_score_takes_scores_counts_or_pairs(output, fields):
    check = checked("max-score", SHADOWED, output)
    assert (check.convention.method, check.convention.fields, len(check.cells)) == ("forward", fields, 0)


@given(brute.boards(), st.data())
def test_exactly_the_spoilt_cell_is_found(board, data):
    method = board.problem.methods[data.draw(st.sampled_from(brute.right_methods(board)))]
    padding = data.draw(st.sampled_from(list(PADDINGS)))
    table = np.full(padding.around(board.shape), None)
    inside = table[padding.inside(board.shape)]
    for cell in np.ndindex(board.shape):
        entry = brute.entry(board, cell, method.forward)
        inside[cell] = tuple(entry) if isinstance(entry, list) else entry

    def checker():
        return Checker(board, read_printout(str(table.tolist())), method.name, None)

    right = checker().likeliest()
    assert not right.differs.any()
    assert right.convention.method == method.name
    cell = data.draw(st.sampled_from(list(np.ndindex(board.shape))))
    inside[cell] = (777, 5) if right.printout.has_pairs else 777
    assert checker().check(replace(right.convention, padding=padding)).cells.tolist() == [list(cell)]


@pytest.mark.parametrize("after", ["", "7", "answer = 7", "[7, 1]", "7\n\nProcess finished with exit code 0"])
@pytest.mark.parametrize(
    "line", ["{1} {2} {3}", "[{1}, {2}, {3}]", "row {0}: {1},{2},{3}", "dp[{0}] = [{1}, {2}, {3}]"]
)
def test_row_labels_and_a_printed_answer_are_no_part_of_the_table(line, after):
    rows = [line.format(index, *row) for index, row in enumerate([[1, 4, 5], [2, 7, 99], [6, 8, 7]])]
    assert checked("min-path-sum", COSTS, "\n".join([*rows, after])).cells.tolist() == [[1, 2]]


def test_the_first_difference_follows_the_order():
    table = [row[:-1] for row in p.dungeon(CAVE)[:-1]]
    table[3][0] = table[0][3] = 99
    assert checked("dungeon", CAVE, table, "rows").cells.tolist() == [[3, 0], [0, 3]]
    assert checked("dungeon", CAVE, table, "columns").cells.tolist() == [[0, 3], [3, 0]]


def test_a_memo_may_leave_its_base_case_out():
    assert "It is a memo" in say(checked("dungeon", CAVE, p.dungeon_memo(CAVE)).summary())


def test_a_table_of_a_wrong_method_is_called_wrong():
    check = checked("dungeon", CAVE, p.dungeon_from_the_start(CAVE))
    assert check.convention.method == "forward"
    assert say(check.summary()).startswith("Every cell matches, but this method is wrong.")


def test_counts_may_be_whole_or_residues():
    grid = [[0] * 40] * 40
    whole = p.unique_paths(grid)
    assert whole[-1][-1] > 2**64
    for table in (whole, [[count % MODULUS for count in row] for row in whole]):
        assert not checked("unique-paths", grid, table).differs.any()
    whole[-1][-1] -= 1
    assert checked("unique-paths", grid, whole).cells.tolist() == [[39, 39]]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("1 2 3\n4 5 6\n7 8", "Row 2 has 2 values, but row 0 has 3"),
        ("1 2 3\n4 5 6\n7", "Your table is 2 × 3"),
        ("[1, 2, 3]\n[4, 5, b]\n[7, 8, 9]\n7", "Row 1, column 2: “b” is not a number"),
        ("[[1, 2, 3], [4, 5, 6], [7, 8, 1+1]]", "Row 2, column 2: “1\\+1” is not a number"),
        ("[[1, 2, 3], [4, 5, 6], [7, 8, 2.5]]", "whole numbers"),
        ("[[1, 2, 3], [4, 5, 6], [7, 8, 1e999999999]]", "not a number"),
        (np.zeros((40, 40)), "left out"),
        ("1 2\n3 4", "Your table is 2 × 2, which does not fit a grid of 3 × 3"),
        ([[(1, 1)] * 3] * 3, "holds pairs"),
        pytest.param("1 " * MOST_CHARACTERS, "past the limit", id="too long"),
    ],
)
def test_what_cannot_be_read_is_refused(output, cause):
    with pytest.raises(InputError, match=cause):
        checked("min-path-sum", COSTS, output)


@given(st.text("0123456789 \n,.-e[](){}infNone/×", max_size=60) | st.text(max_size=30))
def test_any_text_gives_a_verdict_or_one_clear_error(text):
    try:
        assert say(checked("max-score", ["E1", "1S"], text).summary())
    except InputError as error:
        assert str(error)
