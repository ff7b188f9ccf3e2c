import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from visualizer.formats.reading import SavedDocument
from visualizer.solver.grid.dungeon import DUNGEON
from visualizer.solver.grid.problem import Board
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.history import MOST_BYTES

GRIDS = arrays(
    int, array_shapes(min_dims=2, max_dims=2, max_side=4), elements=st.sampled_from([0, -128, 128])
)


def document_of(qapp, cells):
    return Document(SavedDocument(Board.of(DUNGEON, cells)), qapp)


@given(st.lists(GRIDS, min_size=2, max_size=6))
def test_undo_and_redo_pass_through_every_grid(qapp, grids):
    document, seen = document_of(qapp, grids[0]), [grids[0].tolist()]
    for grid in grids[1:]:
        document.edit(Board.of(DUNGEON, grid))
        seen += [grid.tolist()] * (grid.tolist() != seen[-1])
    for wanted in seen[-2::-1]:
        document.history.undo()
        assert document.case.plain() == wanted
    assert not document.unsaved and not document.history.can_undo
    for wanted in seen[1:]:
        document.history.redo()
        assert document.case.plain() == wanted


def test_a_deleted_row_or_column_costs_only_itself(qapp):
    cells = np.random.default_rng(1).integers(-(10**9), 10**9, (500, 500))
    document = document_of(qapp, cells)
    for turn in range(120):
        document.edit(Board.of(DUNGEON, np.delete(document.case.cells, 7, turn % 2)))
    assert document.history.size < 120 * 4000
    while document.history.can_undo:
        document.history.undo()
    assert np.array_equal(document.case.cells, cells)


def test_the_oldest_edits_go_when_memory_is_full(qapp):
    document = document_of(qapp, np.full((2000, 2000), 10**9))
    for turn in range(1, 12):
        document.edit(Board.of(DUNGEON, np.full((2000, 2000), 10**9 - turn)))
    assert MOST_BYTES / 2 < document.history.size <= MOST_BYTES
    while document.history.can_undo:
        document.history.undo()
    assert document.case.cells[0, 0] == 10**9 - 3 and document.unsaved
    document.deleteLater()
