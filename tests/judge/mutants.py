"""Right solutions, and every small change to them."""

import ast
from pathlib import Path
from typing import NamedTuple

from visualizer.judge.answers import Answers, Stated
from visualizer.judge.check import check
from visualizer.judge.model import UNKNOWN
from visualizer.judge.specs.registry import spec_of
from visualizer.languages.model import Submission
from visualizer.solver.catalogue import PROBLEMS

RIGHT = {path.stem: path.read_text() for path in sorted(Path(__file__).with_name("right").glob("*.txt"))}
MODULI = 1_000_000_007, 998_244_353
FLIPPED = {
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
}
SWAPPED = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.FloorDiv: ast.Div}

# The mutants that are right on every legal input, and why.
EQUIVALENT = {
    name: reason
    for line in Path(__file__).with_name("equivalent.tsv").read_text().splitlines()
    for name, reason in [line.split("\t")]
}


class Mutant(NamedTuple):
    parent: str
    name: str
    source: str


def problem_of(name):
    return PROBLEMS[name.split(".")[0]]


def checked(name, source, first=None, **options):
    answers = Answers([Stated(first, UNKNOWN)] if first else [])
    return check(spec_of(problem_of(name)), Submission(source, "python"), answers=answers, **options)


def mutants():
    for parent, source in RIGHT.items():
        lines = source.splitlines()
        for node, changes in _changes(ast.parse(source)):
            line, start, end = lines[node.lineno - 1], node.col_offset, node.end_col_offset
            for new in changes:
                changed = line[:start] + (new if isinstance(node, ast.stmt) else f"({new})") + line[end:]
                text = "\n".join([*lines[: node.lineno - 1], changed, *lines[node.lineno :]])
                yield Mutant(parent, f"{parent} {node.lineno}:{start} {line[start:end]} -> {new}", text)


def _changes(node):
    match node:
        case ast.BinOp(ast.Constant(10), ast.Pow(), ast.Constant(power)):  # an infinity
            yield node, [f"10**{smaller}" for smaller in range(2, min(power, 6))]
            return
        case ast.Constant(int(value)):  # a bound, a base case or a modulus
            yield node, [str(value - 1), str(value + 1)]
        case ast.Compare(left, [operator], right) if type(operator) in FLIPPED:
            yield node, [ast.unparse(ast.Compare(left, [one()], right)) for one in FLIPPED[type(operator)]]
        case ast.Call(ast.Name("min" | "max" as name), [one, other]):
            flipped = ast.Call(ast.Name({"min": "max", "max": "min"}[name]), [one, other], [])
            yield node, [*map(ast.unparse, (flipped, one, other))]
        case ast.BinOp(left, ast.Mod(), ast.Constant(value)) if value in MODULI:
            yield node, [ast.unparse(left)]
        case ast.BinOp(left, operator, right) if type(operator) in SWAPPED:
            yield node, [ast.unparse(ast.BinOp(left, SWAPPED[type(operator)](), right))]
        case ast.BoolOp(ast.And(), values):
            yield node, [*map(ast.unparse, (ast.BoolOp(ast.Or(), values), *values))]
        case ast.AugAssign(target, _, value):
            yield node, [f"{ast.unparse(target)} = {ast.unparse(value)}", "pass"]
    for child in ast.iter_child_nodes(node):
        yield from _changes(child)
