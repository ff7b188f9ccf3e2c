"""Naive references: list every path, and judge each one."""

from itertools import pairwise

import numpy as np
from hypothesis import strategies as st

from visualizer.solver.catalogue import GRID_PROBLEMS, PROBLEMS
from visualizer.solver.grid.problem import Board


def board(name, rows):
    return PROBLEMS[name].case_of(rows)


@st.composite
def boards(draw, problems=GRID_PROBLEMS, longest=5):
    """Small values, so that ties are common."""
    problem = draw(st.sampled_from(problems))
    height, width = draw(st.integers(1, longest)), draw(st.integers(1 + problem.lettered, longest))
    values = [value for value in (0, 0, 0, 1, 1, 2, 5, -1, -2, -6) if value in problem.values]
    cell = st.sampled_from(values + [problem.wall] * (problem.wall is not None))
    row = st.lists(cell, min_size=width, max_size=width)
    return Board.of(problem, draw(st.lists(row, min_size=height, max_size=height)))


def tangled_dungeon(side):
    """Nearly every path has a health of its own, and the monsters by the goal keep those healths apart."""
    cells = np.random.default_rng(0).integers(0, 10**6, (side, side))
    cells[0, 0], cells[-1, -1] = 10**9, -1
    cells[-2, -1] = -(10**9)
    cells[-3, -1] = -(10**9)
    return cells


def every_path(board, start=None, goal=None):
    """In dictionary order of the moves."""
    start, goal = start or board.start, goal or board.goal
    if start not in board or board.is_wall(start):
        return []
    if start == goal:
        return [[start]]
    return [
        [start, *rest] for move in board.problem.moves for rest in every_path(board, move.after(start), goal)
    ]


def total(board, path):
    return sum(int(board.cells[cell]) for cell in path)


def need(board, path):
    return max(1, *(1 - total(board, path[: length + 1]) for length in range(len(path))))


def least_need(board, cell):
    return min(need(board, path) for path in every_path(board, cell))


def is_route(board, path):
    for here, there in pairwise(path):
        options = [move.after(here) for move in board.problem.moves if move.after(here) in board]
        if least_need(board, there) > min(least_need(board, option) for option in options):
            return False
    return True


def optimal_paths(board, start=None, goal=None):
    paths = every_path(board, start, goal)
    if board.problem.name == "dungeon":
        return [path for path in paths if is_route(board, path)]
    if board.problem.name == "unique-paths" or not paths:
        return paths
    best = (max if board.problem.name == "max-score" else min)(total(board, path) for path in paths)
    return [path for path in paths if total(board, path) == best]


def entry(board, cell, forward):
    """What a table should hold in a cell."""
    if board.problem.name == "dungeon":
        return least_need(board, cell)
    paths = optimal_paths(board, *((board.start, cell) if forward else (cell, board.goal)))
    if not paths:
        return None
    return {
        "max-score": [total(board, paths[0]), len(paths)],
        "min-path-sum": total(board, paths[0]),
        "unique-paths": len(paths),
    }[board.problem.name]


def right_methods(board):
    return [name for name, method in board.problem.methods.items() if not method.wrong]
