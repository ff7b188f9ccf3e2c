import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from visualizer.base.messages import InputError
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.grid.problem import Board
from visualizer.ui.grid import edits
from visualizer.ui.grid.edits import COLUMNS, ROWS, CellRange

DUNGEON, MAX_SCORE = PROBLEMS["dungeon"], PROBLEMS["max-score"]
cells = st.tuples(st.integers(0, 30), st.integers(0, 30))


def region_by_search(values, start):
    found, waiting = {start}, [start]
    while waiting:
        row, column = waiting.pop()
        for near in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
            inside = 0 <= near[0] < values.shape[0] and 0 <= near[1] < values.shape[1]
            if inside and near not in found and values[near] == values[start]:
                found.add(near)
                waiting.append(near)
    return found


@given(
    arrays(
        int, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.integers(0, 1), fill=st.nothing()
    ),
    cells,
)
def test_a_flood_reaches_what_a_search_reaches(values, cell):
    start = cell[0] % values.shape[0], cell[1] % values.shape[1]
    flooded = edits.flooded(Board.of(DUNGEON, values), start, 7).cells
    assert set(map(tuple, np.argwhere(flooded == 7).tolist())) == region_by_search(values, start)
    assert (flooded == values)[flooded != 7].all()


@given(cells, cells)
def test_a_line_joins_its_ends_without_a_gap(one, other):
    line = np.column_stack(edits.line(one, other))
    assert (tuple(line[0]), tuple(line[-1])) == (one, other)
    assert (np.abs(np.diff(line, axis=0)).max(axis=1) == 1).all()


@pytest.mark.parametrize(
    ("change", "rows"),
    [
        (lambda board: edits.resized(board, (2, 2)), ["E1", "2S"]),
        (lambda board: edits.resized(board, (3, 4)), ["E120", "2X30", "450S"]),
        (lambda board: edits.inserted(board, ROWS, 0, 1), ["E00", "012", "2X3", "45S"]),
        (lambda board: edits.inserted(board, COLUMNS, 3, 1), ["E120", "2X30", "450S"]),
        (lambda board: edits.deleted(board, ROWS, CellRange((0, 1), (1, 1))), ["EX3", "45S"]),
        (lambda board: edits.painted(board, np.s_[:, :], MAX_SCORE.wall), ["EXX", "XXX", "XXS"]),
        (lambda board: edits.typed(board, CellRange((2, 2), (1, 1)), MAX_SCORE.wall), ["E12", "2X3", "45X"]),
    ],
)
def test_the_letters_stay_in_their_corners(change, rows):
    assert change(MAX_SCORE.case_of(["E12", "2X3", "45S"])).plain() == rows


def test_a_paste_repeats_over_the_selection_or_grows_the_grid():
    board, pair = Board.of(DUNGEON, np.zeros((2, 4), int)), np.array([[1, 2]])
    assert edits.pasted(board, CellRange((0, 0), (2, 4)), pair)[0].plain() == [[1, 2, 1, 2]] * 2
    assert edits.pasted(board, CellRange((0, 0), (2, 3)), pair)[0].plain() == [[1, 2, 0, 0], [0] * 4]
    grown, landed = edits.pasted(board, CellRange((1, 3), (1, 1)), pair)
    assert (grown.plain(), landed) == ([[0] * 5, [0, 0, 0, 1, 2]], CellRange((1, 3), (1, 2)))


def test_growing_past_the_limit_is_refused():
    with pytest.raises(InputError, match="10,000"):
        edits.inserted(Board.of(DUNGEON, np.zeros((1, 10_000), int)), COLUMNS, 0, 1)
