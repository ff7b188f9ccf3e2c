import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from visualizer.languages.running import record
from visualizer.solver.sugoroku.answer import residue
from visualizer.solver.sugoroku.game import SUGOROKU, Game
from visualizer.teaching.sugoroku.listings import listing

pytestmark = pytest.mark.parametrize("method", SUGOROKU.methods)


@st.composite
def games(draw):
    n = draw(st.integers(2, 14))
    square, die = st.integers(1, n - 1), st.integers(1, 10)
    return Game(n, draw(square), draw(square), draw(die), draw(die))


@given(game=games())
@example(game=Game(100, 1, 1, 10, 10))
def test_a_listing_reads_the_game_and_prints_its_residue(game, method):
    code, printed = listing(game, method), []
    exec(code.source(), {"input": code.input, "print": printed.append})
    assert printed == [residue(game)]
    assert max(len(line.code) for line in code.lines) <= 46


def test_the_recorder_finds_the_table_with_no_warning(method):
    game = Game(8, 1, 3, 3, 2)
    recording = record(listing(game, method).program())
    assert (recording.answer, recording.main, list(recording.warnings)) == (str(residue(game)), "dp", [])


def test_a_game_too_long_to_trace_is_left_behind(method):
    code = listing(Game(300, 1, 1, 100, 100), method)
    assert code.caveat and code.program().input == ""
