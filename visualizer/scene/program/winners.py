"""The last frame of a run, which lights the winning choices."""

from visualizer.base.messages import msg
from visualizer.scene.model import Role
from visualizer.scene.program.cells import about_cell
from visualizer.scene.program.frames import Frame
from visualizer.scene.program.stage import Legend, Stage
from visualizer.teaching.program import steps
from visualizer.teaching.program.source import Source
from visualizer.tracing.model import Place
from visualizer.tracing.tables.scales import Lazy


def with_winners(last: Frame, number: int | None, stage: Stage, source: Source) -> Frame:
    """The last step, which made the write `number`, with the winning choices in place of its arrows."""
    table = stage.board.table
    if not table.branches:
        return last
    chain = table.branches[0][::-1]
    end: Place = tuple(chain[-1].tolist())
    layers = stage.board.layout.layers_of(chain)
    elsewhere = chain[layers != layers[-1]][-1:]  # The slice that the chain comes from goes beside its end's.
    drawing = stage.drawing(len(table), end, [tuple(place) for place in elsewhere.tolist()])
    for branch in table.branches:
        drawing.walk(table.name, branch[::-1], Role.PATH)
    legend: Legend = [(Role.PATH, msg("winning choices")), *stage.shades]
    if number is not None:
        place, meaning = table.write(number).place, msg("this step")
        if not drawing.find(table.name, place):  # It is in another slice, so the chain's end speaks.
            place, meaning = end, msg("this cell")
            last = last._replace(explanation=about_cell(drawing.panes[-1], place, source), summary="")
        drawing.mark(table.name, [place], Role.CURRENT)
        legend.insert(0, (Role.CURRENT, meaning))
    path = steps.winning_choices(table, Lazy(len(chain), lambda at: tuple(chain[at].tolist())))
    return last._replace(drawing=drawing, legend=legend, focus=None, path=path)
