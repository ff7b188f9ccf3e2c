"""The last frame of a run, which lights the winning choices."""

from visualizer.lessons.program import steps
from visualizer.lessons.program.source import Source
from visualizer.messages import msg
from visualizer.scene.model import Role
from visualizer.scene.program.cells import about_cell
from visualizer.scene.program.frames import Frame
from visualizer.scene.program.stage import Legend, Stage


def with_winners(last: Frame, number: int | None, stage: Stage, source: Source) -> Frame:
    """The last step, which made the write `number`, with the winning choices in place of its arrows."""
    table = stage.board.table
    chain = list(table.traceback or ())
    if len(chain) < 2:
        return last._replace(path=steps.why_it_stops(table, chain[0])) if chain else last
    drawing = stage.drawing(len(table), chain[0], chain)
    chain.reverse()
    drawing.walk(table.name, chain, Role.PATH)
    legend: Legend = [(Role.PATH, msg("winning choices")), *stage.shades]
    if number is not None:
        place, meaning = table.write(number).place, msg("this step")
        if not drawing.find(table.name, place):  # It is in another slice, so the chain's end speaks.
            place, meaning = chain[-1], msg("this cell")
            last = last._replace(explanation=about_cell(drawing.panes[-1], place, source), summary="")
        drawing.mark(table.name, [place], Role.CURRENT)
        legend.insert(0, (Role.CURRENT, meaning))
    return last._replace(drawing=drawing, legend=legend, focus=None, path=steps.winning_choices(table, chain))
