"""The user's program, for quoting."""

import ast
import io
import re
import tokenize
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from visualizer.base.clipping import clipped
from visualizer.base.messages import InputError, Words, msg
from visualizer.languages.python.source import parsed
from visualizer.languages.source import plain_lines
from visualizer.tracing.model import CallLog

_LONGEST_QUOTED = 140
_LAYOUT = (tokenize.NL, tokenize.INDENT, tokenize.DEDENT)


class _Outline(NamedTuple):
    statements: dict[int, range]  # the lines of the statement that each line is in
    comments: dict[int, str]
    returns: set[int]  # the lines of every `return`


@lru_cache(4)
def _outline(text: str) -> _Outline:
    """Empty for a text that is not Python."""
    found, first = _Outline({}, {}, set()), 0
    with suppress(InputError, SyntaxError, tokenize.TokenError):
        source = parsed(text)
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
    """The user's lines, numbered as Python numbers them."""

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
