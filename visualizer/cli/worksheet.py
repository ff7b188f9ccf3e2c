"""The `worksheet` command."""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import cast

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import portion
from visualizer.cli.console import FAILURE, progress_bar, tell
from visualizer.cli.query import read_input
from visualizer.cli.writing import spare, start_qt
from visualizer.export.worksheet import USUAL_SHAPE, ClassSet, key_path, right_methods
from visualizer.export.worksheet_pdf import save
from visualizer.formats.reading import SavedDocument
from visualizer.solver.catalogue import grid_problem_that
from visualizer.solver.grid.problem import Board


def run(arguments: argparse.Namespace) -> int:
    output: Path = arguments.output
    if output.suffix.lower() != ".pdf":
        raise InputError(msg("Worksheets are PDF files, so the name must end in .pdf."))
    wanted = ClassSet(
        grid_problem_that(lambda problem: problem.name == arguments.problem),
        1 if arguments.count is None else arguments.count,
        arguments.size or USUAL_SHAPE,
        arguments.seed or 0,
        arguments.method,
        arguments.paper,
        arguments.title,
        arguments.lang,
    )
    if arguments.file is not None:
        wanted = _of_the_grid(wanted, arguments)
    if missing := start_qt(arguments.lang):
        tell(missing)
        return FAILURE
    try:
        with progress_bar(output.name) as progress:
            solutions = wanted.solved(portion(progress, 0, 2))
            save(wanted, solutions, output, portion(progress, 1, 2))
    except OSError as error:
        name = key_path(output) if error.filename == str(key_path(output)) else output
        tell(msg("Could not write “{name}”: {reason}.", name=name, reason=error.strerror), arguments.lang)
        return FAILURE
    if arguments.json:
        print(json.dumps([{"input": one.board.plain(), "answer": one.answer()} for one in solutions]))
    return 0


def _of_the_grid(wanted: ClassSet, arguments: argparse.Namespace) -> ClassSet:
    """A document brings its title and its method, unless that is wrong on purpose. A flag wins."""
    reading = read_input(arguments)
    for target in (arguments.output, key_path(arguments.output)):
        spare(target, arguments.file)
    for note in reading.notes:
        tell(note, arguments.lang)
    saved = reading.saved or SavedDocument(reading.case)
    method = wanted.method or (saved.method if saved.method in right_methods(wanted.problem) else None)
    return replace(wanted, grid=cast(Board, reading.case), method=method, title=wanted.title or saved.title)
