"""The `counterexample` command."""

import argparse

from visualizer.formats.subjects import as_literal
from visualizer.solver.counterexample import counterexample


def run(arguments: argparse.Namespace) -> int:
    print(as_literal(counterexample(arguments.method, arguments.seed)))
    return 0
