"""The `solve` command. It never loads Qt."""

import argparse
import sys

from visualizer.cli.query import query_of, read_input
from visualizer.formats.result import result_json
from visualizer.formats.subjects import subject_of


def run(arguments: argparse.Namespace) -> int:
    wishes = {"order": arguments.order, "path": arguments.path, "modulus": arguments.mod}
    query = query_of(read_input(arguments), arguments.lang, arguments.method, **wishes)
    if arguments.json:
        sys.stdout.writelines(result_json(query, arguments.table))
    else:
        print(subject_of(query.case.problem).answer(query))
    return 0
