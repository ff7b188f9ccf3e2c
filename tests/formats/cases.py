"""Small cases of every problem, rich in the values that look like a size line."""

from hypothesis import strategies as st

from visualizer.solver.catalogue import GRID_PROBLEMS
from visualizer.solver.grid.problem import Board
from visualizer.solver.sugoroku.game import Game


@st.composite
def boards(draw):
    problem = draw(st.sampled_from(GRID_PROBLEMS))
    height = draw(st.integers(1, 3))
    width = draw(st.integers(2 if problem.lettered and height == 1 else 1, 3))
    values = st.integers(problem.values[0], problem.values[-1])
    values |= st.integers(0, 3) if problem.wall is None else st.just(problem.wall)
    row = st.lists(values, min_size=width, max_size=width)
    return Board.of(problem, draw(st.lists(row, min_size=height, max_size=height)))


games = st.builds(Game, st.integers(10, 10_000), *[st.integers(1, 9)] * 4)
cases = boards() | games
