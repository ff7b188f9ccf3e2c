"""The variables of a Python program that outlive a call."""

import ast

from visualizer.languages.model import Lasting
from visualizer.languages.python.source import parsed


def lasting_in(copied: str) -> tuple[list[Lasting], str]:
    """Returns globals, class variables, default arguments and caches, and the functions' code."""
    found: list[Lasting] = []
    code: list[str] = []
    waiting = list(parsed(copied).tree.body)
    for node in waiting:
        if isinstance(node, ast.ClassDef):
            waiting += node.body
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = (one for target in targets for one in ast.walk(target) if isinstance(one, ast.Name))
            found += [Lasting(one.id, one.lineno) for one in names]
        elif isinstance(node, ast.FunctionDef):
            code += map(ast.unparse, node.body)
            parameters = node.args.args[::-1]
            found += [
                Lasting(one.arg, one.lineno)
                for one, default in zip(parameters, node.args.defaults[::-1], strict=False)
                if isinstance(default, ast.Dict | ast.List | ast.Call | ast.BinOp)
            ]
            # A method's cache has the object in its key, and each case has a new one.
            is_method = bool(parameters) and parameters[-1].arg == "self"
            if not is_method and any("cache" in ast.unparse(one) for one in node.decorator_list):
                found.append(Lasting(node.name, node.lineno, is_cache=True))
    return found, "\n".join(code)
