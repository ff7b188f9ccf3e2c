"""The `worksheet` command."""

import argparse
import json
from pathlib import Path

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import portion
from visualizer.cli.console import FAILURE, progress_bar, tell
from visualizer.cli.writing import start_qt
from visualizer.export.worksheet import ClassSet, key_path
from visualizer.export.worksheet_pdf import save
from visualizer.solver.catalogue import grid_problem_that


def run(arguments: argparse.Namespace) -> int:
    output: Path = arguments.output
    if output.suffix.lower() != ".pdf":
        raise InputError(msg("Worksheets are PDF files, so the name must end in .pdf."))
    wanted = ClassSet(
        grid_problem_that(lambda problem: problem.name == arguments.problem),
        arguments.count,
        arguments.size,
        arguments.seed,
        arguments.method,
        arguments.paper,
        arguments.title,
        arguments.lang,
    )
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
