"""Recognises code that was written for another Python than the installed one."""

import ast
import platform
import re
import sys

from visualizer.base.messages import Message, msg

PYTHON_2 = msg("This looks like Python 2, but it is run as Python 3.")
_OLD_SYNTAX = re.compile(
    r"\b(print|exec)[ \t]+[\w'\">\[-]|\bexcept\s+[\w.]+\s*,\s*[a-z]\w*\s*:|\braise\s+\w+\s*,|<>|\b\d+L\b"
    r"|`[^`]+`|\bur['\"]|\blambda\s*\("
)
_GONE = re.compile(
    r"(name|attribute|named) '(raw_input|xrange|unicode|unichr|basestring|long|cmp|maxint|has_key|izip|imap"
    r"|ifilter|iter(items|keys|values)|Queue|cStringIO|StringIO|cPickle)'"
)
_NEW_SYNTAX = {
    (3, 12): r"^\s*type\s+\w+(\[.*\])?\s*=|\b(def|class)\s+\w+\["
    r"""|\b[rR]?[fF][rR]?(["'])(?:(?!\3).)*\{[^{}]*(\3|\\)[^{}]*\}""",
    (3, 14): r"""\bt["']|\bexcept\s+[\w.]+\s*,""",
}


def of_another_version(line: str) -> Message | None:
    """Returns why a line is a syntax error, if some other Python would take it."""
    if _OLD_SYNTAX.search(line):
        return PYTHON_2
    for version, pattern in _NEW_SYNTAX.items():
        if sys.version_info < version and re.search(pattern, line):
            return msg(
                "This looks like syntax of Python {needed}, which is newer than the installed {installed}.",
                needed=".".join(map(str, version)),
                installed=platform.python_version(),
            )
    return None


def lacks_an_old_name(error_text: str) -> bool:
    """Returns whether an exception is about a name that only Python 2 has."""
    return bool(_GONE.search(error_text))


def has_the_style_of_python_2(tree: ast.Module) -> bool:
    """Returns whether it uses `xrange`, or LeetCode's old template: `Solution(object)`, `:rtype:`."""
    nodes = list(ast.walk(tree))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    typed = (":rtype:" in (ast.get_docstring(one) or "") for one in nodes if isinstance(one, ast.FunctionDef))
    return bool(names & {"xrange", "raw_input"}) or ("object" in names and any(typed))


def old_division(tree: ast.Module) -> Message | None:
    """Returns a remark on the first `/` of a program in Python 2's style, unless it means true division."""
    if not has_the_style_of_python_2(tree):
        return None
    nodes = list(ast.walk(tree))
    if any(isinstance(node, ast.alias) and node.name == "division" for node in nodes):
        return None
    lines = [
        node.lineno
        for node in nodes
        if isinstance(node, ast.BinOp | ast.AugAssign)
        and isinstance(node.op, ast.Div)
        and not re.search(r"\bfloat\(|\d\.\d", ast.unparse(node))
    ]
    if not lines:
        return None
    return msg(
        "This looks like Python 2, where the / on line {line} rounds down. It is run as Python 3: write //.",
        line=min(lines),
    )
