"""Colours the lines in sight, so that a long program costs little more than a short one."""

import re
from collections.abc import Sequence

from pygments.lexer import Lexer
from pygments.lexers.python import PythonLexer
from PySide6.QtGui import QColor, QTextBlock, QTextLayout

from visualizer.ui.code.text_box import units
from visualizer.ui.player.code_text import colour_of

_LONGEST_COLOURED = 400  # of a line
_STRING_OR_COMMENT = re.compile(
    r"""#.*|("{3}|'{3})(?s:\\.|.)*?(?:\1|(?P<open>\Z))|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
)
_C_STRING_OR_COMMENT = re.compile(
    r"""//.*|(/\*)(?s:.)*?(?:\*/|(?P<open>\Z))|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
)


def colour(blocks: Sequence[QTextBlock], source: str, lexer: Lexer) -> None:
    """`blocks` are consecutive lines of `source`."""
    opener = _opener(source, blocks[0].blockNumber(), lexer)
    lines = [block.text()[:_LONGEST_COLOURED] for block in blocks]
    spans: list[list[QTextLayout.FormatRange]] = [[] for _ in range(len(lines) + 2)]
    line = column = 0
    for _, token, text in lexer.get_tokens_unprocessed("\n".join([opener, *lines, ""])):
        for index, part in enumerate(text.split("\n")):
            if index:
                line, column = line + 1, 0
            if part.strip() and (wanted := colour_of(token)):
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


def _opener(source: str, line: int, lexer: Lexer) -> str:
    """The triple quotes or the block comment that a line is inside, if any."""
    above = "\n".join(source.split("\n", line)[:line])
    if not any(opener in above for opener in ('"""', "'''", "/*")):
        return ""
    pattern = _STRING_OR_COMMENT if isinstance(lexer, PythonLexer) else _C_STRING_OR_COMMENT
    return next((found[1] for found in pattern.finditer(above) if found["open"] is not None), "")
