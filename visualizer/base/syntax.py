"""Parses Python from any thread."""

import ast
import threading

# Python 3.11 counts the depth of all threads' trees in one variable, and raises SystemError if two overlap.
_ONE_AT_A_TIME = threading.RLock()


def module_of(text: str, filename: str = "<unknown>") -> ast.Module:
    with _ONE_AT_A_TIME:
        return ast.parse(text, filename)


def expression_of(text: str) -> ast.expr:
    with _ONE_AT_A_TIME:
        return ast.parse(text.lstrip(" \t"), mode="eval").body
