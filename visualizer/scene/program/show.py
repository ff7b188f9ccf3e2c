"""The one way from a recording to a Show, for the window and every export."""

from visualizer.base.progress import Progress, unwatched
from visualizer.scene.playing import Playing
from visualizer.scene.program.bare_show import ProgramShow
from visualizer.scene.program.stage import is_drawable
from visualizer.scene.program.table_show import TableShow
from visualizer.tracing.model import Recording, Table

__all__ = ["ProgramShow", "program_show", "shown_table"]


def shown_table(recording: Recording, playing: Playing) -> Table | None:
    name = playing.table if playing.table in recording.tables else recording.main
    table = None if name is None else recording.table(name, playing.unrolled, playing.in_fractions)
    return table if table is not None and is_drawable(table) else None


def program_show(
    recording: Recording,
    playing: Playing,
    progress: Progress = unwatched,
    *,
    source: str = "",
    last_run: Recording | None = None,
) -> ProgramShow:
    """Slow to make, and instant to play. `source` is the program that was run, for quoting its lines.

    Cells that differ from those of `last_run`, a run on the same input, are marked.
    """
    progress(0)
    if (table := shown_table(recording, playing)) is None:
        return ProgramShow(recording, playing, source)
    progress(0.5)
    return TableShow(recording, playing, source, table, progress, last_run)
