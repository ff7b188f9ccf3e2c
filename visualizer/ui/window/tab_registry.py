"""A tab for each problem, which its subject makes."""

from visualizer.solver.catalogue import WITH_A_TAB
from visualizer.ui.grid.subject import grid_tab
from visualizer.ui.program.subject import program_tab
from visualizer.ui.sugoroku.subject import sugoroku_tab

_BY_SUBJECT = {"grid": grid_tab, "sugoroku": sugoroku_tab, "program": program_tab}
TABS = {name: _BY_SUBJECT[problem.subject](problem) for name, problem in WITH_A_TAB.items()}
