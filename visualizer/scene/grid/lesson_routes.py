"""A show with some routes drawn on one of its steps, for a lesson that talks about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from visualizer.base.messages import msg
from visualizer.scene.grid.panels import trail_of
from visualizer.scene.model import Askable, Mark, Role, Scene
from visualizer.solver.grid.problem import Board, Path
from visualizer.solver.trace import Cell


@dataclass(frozen=True, eq=False)
class WithRoutes:
    show: Askable
    board: Board
    step: int
    routes: Sequence[Path]

    @property
    def steps(self) -> int:
        return self.show.steps

    def scene(self, step: int) -> Scene:
        scene = self.show.scene(step)
        if step != self.step:
            return scene
        ends = [Mark(route[-1], Role.CURRENT) for route in self.routes]
        grid, *tables = (replace(panel, marks=ends, arrows=(), trails=()) for panel in scene.panels)
        trails = [trail_of(self.board, route, Role.READER) for route in self.routes]
        legend = [(Role.CURRENT, msg("the cells to compare")), (Role.READER, msg("the way there"))]
        return replace(scene, panels=(replace(grid, trails=trails), *tables), legend=legend)

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        return self.show.asked(step, panel, cell)

    def step_of(self, panel: int, cell: Cell) -> int | None:
        return self.show.step_of(panel, cell)
