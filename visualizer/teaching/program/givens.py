"""The values in a write's working that a reader cannot find in the tables."""

import ast
from collections.abc import Collection, Iterator
from contextlib import suppress

from visualizer.base.clipping import clipped
from visualizer.tracing.model import Write

_WITH_NAMES = 4  # lines of working: the cell, the names, their values and the result


def givens(write: Write, in_sight: Collection[str]) -> str:
    """The loop variables, and the likes of values[1] = 5. `in_sight` names the cells that are drawn."""
    found = dict(write.variables)
    # After a condition, what the statement reads would tell how that came out.
    if len(write.working) >= _WITH_NAMES and not write.tests:
        with suppress(SyntaxError, ValueError):
            named, valued = (ast.parse(line, mode="eval").body for line in write.working[1:3])
            seen = {name.replace(" ", "") for name in in_sight}
            found |= {
                name: value for name, value in _pairs(named, valued) if name.replace(" ", "") not in seen
            }
    return ", ".join(f"{name} = {clipped(value, 40)}" for name, value in found.items())


def _pairs(named: ast.AST, valued: ast.AST) -> Iterator[tuple[str, str]]:
    """The two lines differ only where one has a name and the other its value."""
    if ast.dump(named) == ast.dump(valued):
        return
    parts = [list(ast.iter_child_nodes(one)) for one in (named, valued)]
    if type(named) is type(valued) and len(parts[0]) == len(parts[1]) and parts[0]:
        for pair in zip(*parts, strict=True):
            yield from _pairs(*pair)
    elif isinstance(named, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
        yield ast.unparse(named), ast.unparse(valued)
