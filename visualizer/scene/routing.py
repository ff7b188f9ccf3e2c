"""The scene of a route that is being walked: alone at first, and at its end beside the best."""

from dataclasses import replace

import numpy as np

from visualizer.lessons.catalogue import text_of
from visualizer.lessons.explanation import Explanation
from visualizer.lessons.route import Route
from visualizer.messages import msg
from visualizer.scene.model import Curve, Mark, Panel, Plot, Role, Scene
from visualizer.scene.panels import input_panel, moves_of, trail_of
from visualizer.scene.stepping import HIDDEN, GridShow, Legend
from visualizer.solver.problem import Path

_YOURS, _BEST = msg("Your route"), msg("The best route")


def route_scene(show: GridShow, route: Route) -> Scene:
    study, board = show.study, route.board
    text = text_of(board.problem)
    judged = route.ended and not show.hide_answer
    role = (Role.PATH if route.arrived and route.slip is None else Role.WRONG) if judged else Role.READER
    grid = input_panel(board, study.input_shades.__getitem__)
    caption = text.running.caption if text.running else ""
    yours = replace(grid, title=_YOURS, caption=caption, trails=[trail_of(board, route.cells, role)])
    best = replace(grid, title=_BEST, caption=caption)
    legend: Legend = [(role, _YOURS)]
    if not judged:
        here = route.cells[-1]
        why = (
            msg("Hidden while Hide Answer is on.") if show.hide_answer else msg("Shown when your route ends.")
        )
        covered = replace(Panel.blank(_BEST, why, board.shape), tags=grid.tags, is_input=True)
        yours = replace(yours, marks=[Mark(here, Role.TOKEN)])
        return Scene((yours, covered), Explanation(""), HIDDEN, [*legend, (Role.TOKEN, msg("you"))], here)
    marks = [] if route.slip is None else [Mark(route.cells[route.slip], Role.CURRENT)]
    if route.best:
        best = replace(best, trails=[trail_of(board, route.best, Role.PATH)])
    if marks:
        legend += [(Role.PATH, _BEST), (Role.CURRENT, msg("where they part"))]
    return Scene(
        (replace(yours, marks=marks), replace(best, marks=marks)),
        Explanation(""),
        text.headline(study.solution, study.counts),
        legend,
        marks[0].cell if marks else route.cells[-1],
        plot=_plot(route),
    )


def _plot(route: Route) -> Plot | None:
    """Both walkers set out with what the best route starts with."""
    board, running = route.board, text_of(route.board.problem).running
    if running is None or route.best is None or route.slip is None:
        return None
    values = board.along(route.best)
    start = int(running.values(values)[0] - values[0])
    curves = [
        Curve(name, np.append(start, board.along(path)).cumsum().repeat([1, *_strides(path)]), role)
        for name, path, role in ((_YOURS, route.cells, Role.WRONG), (_BEST, route.best, Role.PATH))
    ]
    title = msg("{name} along each route, starting with {start}", name=running.name, start=start)
    return Plot(title, curves, sum(_strides(route.cells)[: route.slip]) + 1)


def _strides(path: Path) -> list[int]:
    """How far each cell's move goes. A diagonal counts twice, so that all routes reach the goal together."""
    return [*(abs(rows) + abs(columns) for rows, columns in moves_of(path)), 1]
