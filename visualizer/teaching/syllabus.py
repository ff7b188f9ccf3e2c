"""The guided lessons, by the name of their problem."""

from visualizer.solver.catalogue import GRID_PROBLEMS
from visualizer.solver.sugoroku.game import SUGOROKU
from visualizer.teaching.grid.catalogue import text_of
from visualizer.teaching.sugoroku.lesson import LESSON as SUGOROKU_LESSON

LESSONS = {problem.name: lesson for problem in GRID_PROBLEMS if (lesson := text_of(problem).lesson)}
LESSONS[SUGOROKU.name] = SUGOROKU_LESSON
WHY_NOT_LESSONS = {problem.name: lesson for problem in GRID_PROBLEMS if (lesson := text_of(problem).why_not)}
