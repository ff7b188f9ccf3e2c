"""Where a table keeps one path into each cell, this shows the one that a cell gives up."""

from dataclasses import replace

from visualizer.base.messages import msg
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.panels import trail_of
from visualizer.scene.model import Role, Scene
from visualizer.solver.grid.paths import follow
from visualizer.solver.trace import Cell
from visualizer.teaching.grid.catalogue import table_text


def with_discarded_path(scene: Scene, analysis: Analysis, cell: Cell) -> Scene:
    table = analysis.table
    if table is None or not table_text(table).discards:
        return scene
    losers = [neighbour.cell for neighbour, _ in table.working(cell).usable if not neighbour.chosen]
    if not losers:
        return scene
    path = [*follow(analysis.solution.choices, table.offsets, losers[0])[::-1], cell]
    grid, panel = scene.panels
    panel = replace(
        panel,
        marks=[mark for mark in panel.marks if mark.cell != losers[0]],
        arrows=[arrow for arrow in panel.arrows if arrow.head != losers[0]],
        trails=[*panel.trails, trail_of(table.board, path, Role.WRONG, False)],
    )
    return replace(scene, panels=(grid, panel), legend=[*scene.legend, (Role.WRONG, msg("thrown away"))])
