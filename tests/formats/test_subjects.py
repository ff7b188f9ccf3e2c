from hypothesis import example, given, settings
from markdown_it import MarkdownIt

from tests.formats.cases import boards, cases
from visualizer.formats.grid.copying import as_block, as_markdown
from visualizer.formats.reader import read_block, read_text
from visualizer.formats.subjects import as_judge_input, as_literal
from visualizer.solver.grid.dungeon import DUNGEON
from visualizer.solver.grid.problem import Board


@settings(max_examples=300)
@given(cases)
@example(Board.of(DUNGEON, [[2, 2], [1, 2], [3, 4]]))
def test_a_literal_and_judge_input_read_back(case):
    for write in (as_literal, as_judge_input):
        reading = read_text(write(case), case.problem, may_switch=True)
        assert (reading.case, reading.notes) == (case, ())


@settings(max_examples=300)
@given(boards())
@example(Board.of(DUNGEON, [[1], [5]]))
def test_markdown_and_blocks_read_back(board):
    assert read_text(as_markdown(board), board.problem).case == board
    assert read_block(as_block(board.problem, board.cells), board.problem).tolist() == board.cells.tolist()


@given(boards())
def test_markdown_renders_as_a_table(board):
    assert MarkdownIt().enable("table").render(as_markdown(board)).count("<td") == board.cells.size


def test_the_usual_spellings():
    board = Board.of(DUNGEON, [[1, -2, 3], [4, 5, 6]])
    assert as_literal(board) == "[[1,-2,3],[4,5,6]]"
    assert as_judge_input(board) == "2 3\n1 -2 3\n4 5 6\n"
    assert as_block(DUNGEON, board.cells) == "1\t-2\t3\n4\t5\t6\n"
