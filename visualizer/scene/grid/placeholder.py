"""What a grid looks like until it is solved. Nothing here costs more than the cells in sight."""

from collections.abc import Sequence
from dataclasses import replace

from visualizer.base.messages import msg
from visualizer.scene.grid.analysis import input_shades
from visualizer.scene.grid.panels import input_panel, table_title
from visualizer.scene.model import Panel, Scene
from visualizer.solver.grid.problem import Board
from visualizer.teaching.explanation import Explanation, Headline
from visualizer.teaching.grid.catalogue import text_of


def unsolved(board: Board, methods: Sequence[str]) -> Scene:
    texts = text_of(board.problem).methods
    tables = [
        replace(
            Panel.blank(
                texts[name].title if len(methods) > 1 else table_title(board, name),
                texts[name].meaning,
                board.shape,
            ),
            wrong=board.problem.methods[name].wrong,
        )
        for name in methods
    ]
    waiting = msg("Not solved yet")
    grid = input_panel(board, input_shades(board))
    return Scene((grid, *tables), Explanation(waiting), Headline("…", waiting))
