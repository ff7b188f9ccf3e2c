"""The views that a run has, and the Show of the one that is being played."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from visualizer.base.clipping import clipped
from visualizer.base.progress import Progress, portion, unwatched
from visualizer.scene.playing import INPUT_TREE, TABLE, TREE, Playing
from visualizer.scene.program.bare_show import ProgramShow
from visualizer.scene.program.input_tree_show import InputTreeShow
from visualizer.scene.program.show import program_show
from visualizer.scene.program.tree_show import ProgramTreeShow
from visualizer.scene.recursion import CALL_VIEWS, Recursion
from visualizer.solver.calls import CallArrays
from visualizer.teaching.program.steps import call_name
from visualizer.teaching.program.words import headline_without_memo, short_numbers
from visualizer.tracing.model import CallLog, Recording, Table

_LONGEST_RESULT = 60


def calls_beside(recording: Recording, table: Table | None) -> CallLog | None:
    """Of the recursion that fills a table, or else of the program's main one."""
    calls = recording.calls if table is None or table.calls is None else table.calls
    return calls if calls is not None and len(calls.opened) else None


def views_of(recording: Recording, table: Table | None) -> Sequence[str]:
    """The usual one first. With no recursion there is nothing to choose."""
    if (calls := calls_beside(recording, table)) is None:
        return ()
    views = (TREE, TABLE) if table is None else CALL_VIEWS if calls is table.calls else (TABLE, TREE)
    if calls.visits is None:
        return views
    return (INPUT_TREE, *views) if table is None or calls is table.calls else (*views, INPUT_TREE)


def is_switchable(recording: Recording, table: Table | None) -> bool:
    return _is_derivable(recording, table) or _second_run(recording, table) is not None


def _second_run(recording: Recording, table: Table | None) -> Recording | None:
    """Where a hit does not stand for the same call, only the run that checked the memo shows it off."""
    return recording.without_memo if calls_beside(recording, table) is recording.calls else None


def _is_derivable(recording: Recording, table: Table | None) -> bool:
    """Only a whole run shows what each hit stands for."""
    calls = calls_beside(recording, table)
    finished = recording.complete and recording.error is None
    return calls is not None and finished and calls.hits_stand_for_calls


def view_in_use(recording: Recording, table: Table | None, playing: Playing) -> str:
    views = views_of(recording, table) or (TABLE,)
    if not playing.memo and is_switchable(recording, table):
        return TREE
    return playing.view if playing.view is not None and playing.view in views else views[0]


def viewed_show(
    recording: Recording,
    playing: Playing,
    progress: Progress = unwatched,
    *,
    source: str = "",
    earlier: ProgramShow | None = None,
    last_run: Recording | None = None,
) -> ProgramShow:
    """`program_show`, in the view that is being played. An `earlier` show may lend its tree."""
    base = program_show(recording, playing, portion(progress, 0, 2), source=source, last_run=last_run)
    view, calls = view_in_use(recording, base.table, playing), calls_beside(recording, base.table)
    if view == TABLE or calls is None:
        return base
    second = None if playing.memo else _second_run(recording, base.table)
    if second is not None and second.calls is not None:
        tree = _recursion(second, None, second.calls, playing.hide_answer).tree(True, portion(progress, 1, 2))
        show = ProgramTreeShow(base, replace(playing, view=view), source, second.calls, tree)
        if not playing.hide_answer:
            show._headline = headline_without_memo(second)
        return show
    if (
        isinstance(earlier, ProgramTreeShow)
        and earlier.calls is calls
        and earlier.hidden == playing.hide_answer
    ):
        recursion = earlier.tree.recursion
    else:
        recursion = _recursion(recording, base.table, calls, playing.hide_answer)
    tree = recursion.tree(playing.memo, portion(progress, 1, 2))
    if view == INPUT_TREE:
        lent = earlier if isinstance(earlier, InputTreeShow) and earlier.tree is tree else None
        return InputTreeShow(base, replace(playing, view=view), source, calls, tree, lent)
    return ProgramTreeShow(base, replace(playing, view=view), source, calls, tree)


def _recursion(recording: Recording, table: Table | None, calls: CallLog, hide: bool) -> Recursion:
    filled = table if table is not None and table.calls is calls else None
    values = recording.values if filled is None else filled.values
    results, secret = calls.results, None if filled is None else filled.answer_place
    outermost = np.isin(calls.first, calls.first[calls.parents < 0])

    def result(call: int) -> str:
        hidden = hide and (outermost[call] or (secret is not None and calls.place(call) == secret))
        if hidden or results[call] < 0:
            return "?"
        return clipped(short_numbers(values.text(int(results[call]))), _LONGEST_RESULT)

    arrays = CallArrays(calls.parents, calls.opened, calls.closed, calls.first, calls.hits)
    empty = calls.visits.is_empty if calls.visits else None
    return Recursion(
        arrays, lambda call: call_name(calls, call), result, _is_derivable(recording, table), empty
    )
