"""The `solve` command. It never loads Qt."""

import argparse
import sys

from visualizer.cli.query import read_query
from visualizer.formats.result import answer_line, result_json


def run(arguments: argparse.Namespace) -> int:
    query, _ = read_query(arguments, arguments.mod)
    if arguments.json:
        sys.stdout.writelines(result_json(query, arguments.table))
    else:
        print(answer_line(query))
    return 0
