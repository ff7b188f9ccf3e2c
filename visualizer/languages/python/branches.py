"""The `if` statements in a Python program's functions."""

import ast
from itertools import accumulate

from visualizer.languages.model import Branch, Branches
from visualizer.languages.python.source import parsed


def branches_in(copied: str) -> Branches:
    source, found = parsed(copied), []
    starts = [0, 0, *accumulate(len(line) + 1 for line in source.text.encode().split(b"\n"))]
    waiting: list[tuple[ast.AST, ast.FunctionDef | None]] = [(source.tree, None)]
    while waiting:
        node, function = waiting.pop()
        function = node if isinstance(node, ast.FunctionDef) else function
        waiting += [(child, function) for child in ast.iter_child_nodes(node)]
        if function and isinstance(node, ast.If):
            body, then = _spelt(function.body), _spelt(node.body)
            for test in _operands(node.test):
                start = starts[test.lineno] + test.col_offset
                end = starts[test.end_lineno or test.lineno] + (test.end_col_offset or 0)
                found.append(Branch(function.name, body, start, end, ast.unparse(test), then))
    return Branches(source.text, found, ("False", "True"))


def _operands(test: ast.expr) -> list[ast.expr]:
    return (
        [each for one in test.values for each in _operands(one)] if isinstance(test, ast.BoolOp) else [test]
    )


def _spelt(statements: list[ast.stmt]) -> str:
    """Returns them with a semicolon after each line, as other languages have."""
    return "".join(f"{line};" for one in statements for line in ast.unparse(one).split("\n"))
