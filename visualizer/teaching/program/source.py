"""The user's program, for quoting."""

import ast
import io
import re
import tokenize
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from visualizer.base.clipping import clipped
from visualizer.base.messages import InputError, Words, msg
from visualizer.languages.python.source import PythonSource, parsed
from visualizer.languages.source import plain_lines
from visualizer.tracing.model import CallLog

_LONGEST_QUOTED = 140
_LAYOUT = (tokenize.NL, tokenize.INDENT, tokenize.DEDENT)
_STRING_OR_COMMENT = re.compile(r"""//.*|/\*(?s:.)*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'""")
_OPERATOR = re.compile(r"[?:.%/]|&&|\|\||[-+*] ")


class _Outline(NamedTuple):
    statements: dict[int, range]  # the lines of the statement that each line is in
    comments: dict[int, str]
    returns: set[int]  # the lines of every `return`


@lru_cache(4)
def _outline(text: str) -> _Outline:
    try:
        return _python_outline(parsed(text))
    except InputError:
        return _braced_outline(text)


def _braced_outline(text: str) -> _Outline:
    """Of C++ or Java, where a statement goes on while a bracket is open or an operator is at the break."""
    found, first, depth = _Outline({}, {}, set()), 1, 0
    bare = _STRING_OR_COMMENT.sub(
        lambda one: "\n" * one[0].count("\n") if one[0][0] == "/" else "0", "\n".join(plain_lines(text))
    )
    codes = [code.strip() for code in bare.split("\n")]
    for line, (code, following) in enumerate(pairwise([*codes, ""]), 1):
        depth = max(0, depth + sum(map(code.count, "([")) - sum(map(code.count, ")]")))
        goes_on = depth or code.endswith(tuple("=+-*/%&|?,")) or _OPERATOR.match(following)
        if code.endswith(("{", "}")) or not goes_on or (code.endswith(";") and not depth):
            span, first, depth = range(first, line + 1), line + 1, 0
            found.statements.update(dict.fromkeys(span, span))
            if any(re.search(r"\breturn\b", codes[one - 1]) for one in span):
                found.returns.update(span)
    for line, whole in enumerate(plain_lines(text), 1):
        found.comments.update(
            (line, one[0]) for one in _STRING_OR_COMMENT.finditer(whole) if one[0][:2] == "//"
        )
    return found


def _python_outline(source: PythonSource) -> _Outline:
    found, first = _Outline({}, {}, set()), 0
    with suppress(SyntaxError, tokenize.TokenError):
        for node in ast.walk(source.tree):
            if isinstance(node, ast.Return):
                found.returns.update(range(node.lineno, (node.end_lineno or node.lineno) + 1))
        for token in tokenize.generate_tokens(io.StringIO(source.text).readline):
            line = token.start[0]
            if token.type == tokenize.COMMENT:
                found.comments[line] = token.string
            elif token.type == tokenize.NEWLINE:
                span, first = range(first or line, line + 1), 0
                found.statements.update(dict.fromkeys(span, span))
            elif token.type not in _LAYOUT:
                first = first or line
    return found


class SourceLines:
    """The user's lines, numbered as their compiler numbers them."""

    def __init__(self, text: str) -> None:
        self._lines, self._outline = plain_lines(text), _outline(text)

    def statement(self, line: int) -> range:
        """The lines of the statement that a line is part of."""
        return self._outline.statements.get(line, range(line, line + 1))

    def quoted(self, line: int) -> Words:
        code = self._code(line)
        return msg("Line {line}: {code}", line=line, code=code) if code else msg("Line {line}", line=line)

    def return_line(self, calls: CallLog, call: int) -> int:
        """Of its `return`, or the caller's if it ran none: a cache answered, or it ran off its end."""
        return self._own_return(calls, call) or calls.line(call)

    def quoted_return(self, calls: CallLog, call: int) -> Words:
        line = self.return_line(calls, call)
        code = self._code(line)
        if self._own_return(calls, call) or not code or code.startswith("def "):
            return self.quoted(line)
        return msg("Back in the caller, line {line}: {code}", line=line, code=code)

    def _own_return(self, calls: CallLog, call: int) -> int | None:
        line = calls.return_line(call)
        return line if line in self._outline.returns else None

    def _code(self, line: int) -> str:
        """The whole statement, on one line."""
        if not 0 < line <= len(self._lines):
            return ""
        span = self.statement(line)
        if len(span) == 1:
            return clipped(self._lines[line - 1].strip(), _LONGEST_QUOTED)
        parts = (
            self._lines[one - 1].removesuffix(self._outline.comments.get(one, "")).removesuffix("\\").strip()
            for one in span[:_LONGEST_QUOTED]
        )
        joined = re.sub(r"(?<=[(\[{])\n|\n(?=[)\]}])", "", "\n".join(filter(None, parts)))
        return clipped(joined, _LONGEST_QUOTED)
