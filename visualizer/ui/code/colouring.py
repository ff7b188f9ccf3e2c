"""Colours lines of code, for every view and editor. Import it late: Pygments is slow to load."""

import re
from collections.abc import Sequence
from functools import cache

from pygments.lexer import Lexer
from pygments.lexers.c_cpp import CppLexer
from pygments.lexers.jvm import JavaLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Literal, Name, Operator, _TokenType, is_token_subtype
from PySide6.QtGui import QColor, QTextBlock, QTextLayout

from visualizer.solver.program.recognising import Language
from visualizer.ui.code.text_box import units
from visualizer.ui.theme.appearance import look

_LEXERS: dict[Language, type[Lexer]] = {"python": PythonLexer, "cpp": CppLexer, "java": JavaLexer}
_LONGEST_COLOURED = 400  # of a line
_STRING_OR_COMMENT = re.compile(
    r"""#.*|("{3}|'{3})(?s:\\.|.)*?(?:\1|(?P<open>\Z))|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
)
_C_STRING_OR_COMMENT = re.compile(
    r"""//.*|(/\*)(?s:.)*?(?:\*/|(?P<open>\Z))|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
)


def colour(blocks: Sequence[QTextBlock], source: str, language: Language) -> None:
    """`blocks` are consecutive lines of `source`. An editor passes only those in sight."""
    lexer = _lexer(language)
    opener = _opener(source, blocks[0].blockNumber(), lexer)
    lines = [block.text()[:_LONGEST_COLOURED] for block in blocks]
    spans: list[list[QTextLayout.FormatRange]] = [[] for _ in range(len(lines) + 2)]
    line = column = 0
    for _, token, text in lexer.get_tokens_unprocessed("\n".join([opener, *lines, ""])):
        for index, part in enumerate(text.split("\n")):
            if index:
                line, column = line + 1, 0
            if part.strip() and (wanted := _colour_of(token)):
                span = QTextLayout.FormatRange()
                span.start, span.length = column, units(part)
                span.format.setForeground(QColor(wanted))
                spans[line].append(span)
            column += units(part)
    for block, formats in zip(blocks, spans[1:], strict=False):
        layout = block.layout()
        if not layout.preeditAreaText():  # An input method has formats of its own there.
            layout.setFormats(formats)
    start, end = blocks[0].position(), blocks[-1].position() + blocks[-1].length()
    blocks[0].document().markContentsDirty(start, end - start)


@cache
def _lexer(language: Language) -> Lexer:
    """Late, as each takes a while to compile its patterns."""
    return _LEXERS[language]()


def _opener(source: str, line: int, lexer: Lexer) -> str:
    """The triple quotes or the block comment that a line is inside, if any."""
    above = "\n".join(source.split("\n", line)[:line])
    if not any(opener in above for opener in ('"""', "'''", "/*")):
        return ""
    pattern = _STRING_OR_COMMENT if isinstance(lexer, PythonLexer) else _C_STRING_OR_COMMENT
    return next((found[1] for found in pattern.finditer(above) if found["open"] is not None), "")


def _colour_of(token: _TokenType) -> str | None:
    theme = look().theme
    colours = {
        Keyword: theme.accent,
        Operator.Word: theme.accent,
        Name.Builtin: theme.call,
        Literal: theme.chosen,
        Comment.Preproc: theme.call,
        Comment: theme.muted,
    }
    return next((colour for kind, colour in colours.items() if is_token_subtype(token, kind)), None)
