"""The solver. It needs NumPy only. The names below are its public, supported interface."""

from visualizer.base.messages import InputError
from visualizer.solver.library import GridResult, SugorokuResult, solve_grid, solve_sugoroku

__all__ = ["GridResult", "InputError", "SugorokuResult", "solve_grid", "solve_sugoroku"]
