"""The `export` command."""

import argparse
from dataclasses import replace

from visualizer.base.messages import InputError, msg
from visualizer.cli.query import query_of, read_input
from visualizer.cli.writing import checked_format, spare, write
from visualizer.export.catalogue import TABLE_ALONE, Format
from visualizer.export.request import Request
from visualizer.export.subjects import subject_of
from visualizer.formats.file_subject import does_not_apply
from visualizer.formats.reading import SavedDocument
from visualizer.scene.playing import TABLE, Playing
from visualizer.solver.grid.problem import GridProblem
from visualizer.solver.grid.solution import order_in_use
from visualizer.solver.subject import Case


def run(arguments: argparse.Namespace) -> int:
    format_ = checked_format(arguments)
    if arguments.hide_answer and arguments.path is not None:
        raise InputError(msg("--path does not apply with --hide-answer, which hides the paths too."))
    reading = read_input(arguments)
    saved = reading.saved or SavedDocument(reading.case)
    playing = _under_the_flags(saved, arguments, format_)
    query = query_of(
        reading,
        arguments.lang,
        playing.method,
        order=playing.order,
        path=playing.path,
        compared=playing.compared,
    )
    spare(arguments.output, arguments.file)
    playing = replace(playing, order=query.order, view=_view(arguments, query.case, playing, format_))
    request = Request(query.case, playing, saved.title if arguments.title is None else arguments.title)
    return write(request, format_, arguments)


def _under_the_flags(saved: SavedDocument, arguments: argparse.Namespace, format_: Format) -> Playing:
    """What a document has on show. A flag wins, and whatever does not go with the flags is left out."""
    problem = saved.case.problem
    # A format that takes no view holds what `solve` prints, which only the flags decide.
    playing = Playing.as_saved(saved if "view" in format_.takes else SavedDocument(saved.case))
    method = arguments.method or playing.method
    keeps_path = method == playing.method and "path" in format_.takes and not arguments.hide_answer
    keeps_comparison = method != playing.compared and arguments.view in (None, TABLE)
    playing = replace(
        playing,
        method=method,
        step=None,
        compared=arguments.compare or (playing.compared if keeps_comparison else None),
        path=playing.path if arguments.path is None and keeps_path else arguments.path,
        hide_answer=arguments.hide_answer,
        simulation=playing.simulation if playing.view == "simulate" else None,
    )
    has_order = isinstance(problem, GridProblem) and any(
        order_in_use(problem, name, None) for name in playing.methods if name in problem.methods
    )
    return replace(playing, order=arguments.order or (playing.order if has_order else None))


def _view(arguments: argparse.Namespace, case: Case, playing: Playing, format_: Format) -> str | None:
    plot: str | None = arguments.plot
    subject = subject_of(case.problem)
    plots = subject.views(playing)
    if not plots:
        if plot is not None:
            raise InputError(does_not_apply("--plot", case))
        return playing.view
    if arguments.view == TABLE:
        if plot not in (None, TABLE):
            raise InputError(msg("--view table does not apply to a chart."))
        plot = TABLE
    if plot not in (None, *plots):
        raise InputError(
            msg("There is no plot “{name}”. Choose from: {names}.", name=plot, names=", ".join(plots))
        )
    if plot is None and playing.view not in subject.moving and (format_.animated or arguments.steps):
        if format_.animated and not format_.video:
            return TABLE
        plot = next(iter(plots))
    stepped = format_.animated or arguments.steps or arguments.step is not None
    if plot and plot in subject.played and stepped:
        return subject.played[plot]
    plot = plot or playing.view
    if plot not in subject.moving and arguments.layout == TABLE_ALONE:
        raise InputError(
            msg("--{flag} does not apply to a chart. It goes with --plot table.", flag="layout table")
        )
    for flag in ("step", "steps", "speed"):
        if plot not in subject.moving and getattr(arguments, flag) is not None:
            raise InputError(msg("--{flag} does not apply to a chart. It goes with --plot table.", flag=flag))
    return plot
