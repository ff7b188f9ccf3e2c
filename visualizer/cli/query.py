"""Reads a command's input, and what is asked of it."""

import argparse
import sys
from pathlib import Path

from visualizer.cli.console import tell
from visualizer.formats.file_subject import Query
from visualizer.formats.reader import Reading, read_file, read_stream
from visualizer.formats.result import query_for
from visualizer.solver.catalogue import PROBLEMS


def read_input(arguments: argparse.Namespace) -> Reading:
    problem = PROBLEMS[arguments.problem]
    if arguments.file == "-":
        return read_stream(sys.stdin.buffer, problem)
    return read_file(Path(arguments.file), problem)


def query_of(reading: Reading, language: str, method: str | None, **wishes: object) -> Query:
    """What is asked of an input. Its notes go to standard error."""
    query = query_for(reading.case, method, **wishes)
    for note in filter(None, (*reading.notes, query.note)):
        tell(note, language)
    return query
