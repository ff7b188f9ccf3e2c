"""What the commands that export share. It needs no display, and loads Qt only for a painted format."""

import argparse
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from visualizer.base.messages import InputError, Message, Words, msg
from visualizer.base.progress import Progress
from visualizer.cli.console import FAILURE, PROGRAM, progress_bar, tell
from visualizer.cli.startup import load_qt
from visualizer.export.catalogue import ALL_STEPS, FORMATS, TABLE_ALONE, Format, format_of
from visualizer.export.job import Job
from visualizer.export.request import Options, Request
from visualizer.export.saving import save, writer_of
from visualizer.export.subjects import subject_of
from visualizer.scene.playing import BOTH, INPUT_TREE, TABLE, TREE


def checked_format(arguments: argparse.Namespace, formats: Mapping[str, Format] = FORMATS) -> Format:
    format_ = format_of(arguments.output, formats)
    for flag in sorted(frozenset().union(*(one.takes for one in FORMATS.values())) - format_.takes):
        value = getattr(arguments, flag.replace("-", "_"), None)
        if value is not None and value is not False:
            raise InputError(
                msg(
                    "--{flag} does not apply to {extension}. It goes with: {others}.",
                    flag=flag,
                    extension=format_.extension,
                    others=" ".join(name for name, one in formats.items() if flag in one.takes),
                )
            )
    return format_


def spare(output: Path, *inputs: str | Path | None) -> None:
    if output.exists() and any(output.samefile(one) for one in inputs if one and one != "-"):
        raise InputError(msg("“{name}” is the input, which an export would destroy.", name=output.name))


def look_of(arguments: argparse.Namespace) -> Options:
    return Options(
        scale=arguments.scale,
        speed=arguments.speed,
        theme=arguments.theme or "light",
        language=arguments.lang,
        page=arguments.page,
        layout=arguments.layout,
    )


def write(request: Request, format_: Format, arguments: argparse.Namespace) -> int:
    """Returns the exit status."""
    request, every_step = _in_view(request, format_, arguments), arguments.steps == ALL_STEPS
    steps = None if every_step else arguments.steps
    options = replace(look_of(arguments), step=arguments.step, steps=steps, every_step=every_step)

    def work(progress: Progress) -> Sequence[Words]:
        job = Job(request, format_, options, progress)
        save(job, arguments.output)
        return job.notes

    return written(work, format_, arguments)


def written(
    work: Callable[[Progress], Sequence[Words]], format_: Format, arguments: argparse.Namespace
) -> int:
    """`work` writes the output and returns its notes. Returns the exit status."""
    output: Path = arguments.output
    if format_.painted and (missing := start_qt(arguments.lang)):
        tell(missing)
        return FAILURE
    try:
        with progress_bar(output.name) as progress:
            notes = work(progress)
    except OSError as error:
        reason = error.strerror or str(error)
        tell(msg("Could not write “{name}”: {reason}.", name=output, reason=reason), arguments.lang)
        return FAILURE
    for note in notes:
        tell(note, arguments.lang)
    return 0


def _in_view(request: Request, format_: Format, arguments: argparse.Namespace) -> Request:
    """Unless asked, only a picture shows a tree: a document's, or that of a recursion with no table."""
    views = subject_of(request.case.problem).recursion_views(request)
    view, saved_tree = (
        arguments.view,
        request.playing.view in (TREE, BOTH, INPUT_TREE) or not request.playing.memo,
    )
    shows_a_tree = format_.painted and not (saved_tree and arguments.layout == TABLE_ALONE)
    if view is None and (shows_a_tree or not views):
        return request
    if view not in (None, TABLE):
        if not views:
            raise InputError(
                msg(
                    "--view {view} needs a recursion: a recursive program, "
                    "or one method of a grid problem with --order recursive.",
                    view=view,
                )
            )
        if view == INPUT_TREE and view not in views:
            raise InputError(msg("The recursion goes down no tree of the input. Use --view tree."))
        if view not in views:
            raise InputError(msg("The recursion fills no table to go beside its tree. Use --view tree."))
    memo = request.playing.memo or view != TREE  # With none, there is no table.
    return replace(request, playing=replace(request.playing, view=view or TABLE, memo=memo))


def load_writer(arguments: argparse.Namespace) -> None:
    format_ = format_of(arguments.output)
    if format_.painted:
        start_qt(arguments.lang)
    writer_of(format_)


def start_qt(language: str) -> Message | None:
    """Returns what to install, if there is no font for the language."""
    load_qt()
    from PySide6.QtGui import QGuiApplication

    from visualizer.render.fonts import missing_font

    if QGuiApplication.instance() is None:
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)  # A desktop's theme would look for a display.
        # On Windows there is always a display, and only its own platform finds the fonts.
        QGuiApplication([PROGRAM, "-platform", "windows" if sys.platform == "win32" else "offscreen"])
    return missing_font(language)
