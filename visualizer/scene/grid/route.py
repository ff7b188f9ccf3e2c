"""The scene of a route that is being walked: alone at first, and at its end beside the best."""

from dataclasses import replace

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.scene.grid.panels import input_panel, moves_of, trail_of
from visualizer.scene.grid.show import GridShow
from visualizer.scene.model import Curve, LegendEntries, Mark, Panel, Plot, Role, Scene
from visualizer.solver.grid.problem import Board, Path
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.grid.catalogue import text_of
from visualizer.teaching.grid.route import Route
from visualizer.teaching.phrases import HIDDEN

_YOURS, _BEST, _ANY = msg("Your route"), msg("The best route"), msg("A route that arrives")


def route_scene(show: GridShow, route: Route) -> Scene:
    analysis, board = show.analysis, route.board
    text = text_of(board.problem)
    judged = route.ended and not show.hide_answer
    role = (Role.PATH if route.arrived and route.slip is None else Role.WRONG) if judged else Role.READER
    grid = input_panel(board, analysis.input_shades.__getitem__)
    other = _BEST if board.problem.worth else _ANY
    # Once both are on show, the two routes and the plot all set out with the same.
    start = _start(board, route.best if judged and route.best else route.cells)
    caption: Words = text.running.caption if text.running else ""
    if start:
        caption = msg("{carrying}, starting with {start}", carrying=caption, start=start)
    trail = trail_of(board, route.cells, role)
    if trail.badges is not None:
        trail = replace(trail, badges=start + board.along(route.cells).cumsum())
    yours = replace(grid, title=_YOURS, caption=caption, trails=[trail])
    best = replace(grid, title=other, caption=caption)
    legend: LegendEntries = [(role, _YOURS)]
    if not judged:
        here = route.cells[-1]
        why = (
            msg("Hidden while Hide Answer is on.") if show.hide_answer else msg("Shown when your route ends.")
        )
        covered = replace(Panel.blank(other, why, board.shape), tags=grid.tags, is_input=True)
        yours = replace(yours, marks=[Mark(here, Role.TOKEN)])
        return Scene((yours, covered), Explanation(""), HIDDEN, [*legend, (Role.TOKEN, msg("you"))], here)
    marks = [] if route.slip is None else [Mark(route.cells[route.slip], Role.CURRENT)]
    if route.best:
        best = replace(best, trails=[trail_of(board, route.best, Role.PATH)])
    if marks:
        legend += [(Role.PATH, other), (Role.CURRENT, msg("where they part"))]
    return Scene(
        (replace(yours, marks=marks), replace(best, marks=marks)),
        Explanation(""),
        text.headline(analysis.solution, analysis.counts),
        legend,
        marks[0].cell if marks else route.cells[-1],
        plot=_plot(route),
    )


def _start(board: Board, path: Path) -> int:
    """What a walker sets out with, to get through this path."""
    running, values = text_of(board.problem).running, board.along(path)
    return int(running.values(values)[0] - values[0]) if running else 0


def _plot(route: Route) -> Plot | None:
    """Both walkers set out with what the best route starts with."""
    board, running = route.board, text_of(route.board.problem).running
    if running is None or route.best is None or route.slip is None:
        return None
    start = _start(board, route.best)
    curves = [
        Curve(name, np.append([start], board.along(path)).cumsum().repeat([1, *_strides(path)]), role)
        for name, path, role in ((_YOURS, route.cells, Role.WRONG), (_BEST, route.best, Role.PATH))
    ]
    title = msg("{name} along each route, starting with {start}", name=running.name, start=start)
    return Plot(title, curves, sum(_strides(route.cells)[: route.slip]) + 1)


def _strides(path: Path) -> list[int]:
    """How far each cell's move goes. A diagonal counts twice, so that all routes reach the goal together."""
    return [*(abs(rows) + abs(columns) for rows, columns in moves_of(path)), 1]
