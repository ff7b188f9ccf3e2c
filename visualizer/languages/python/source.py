"""A program as people copy it, made into what Python reads. Every line keeps its number."""

import ast
import io
import re
import tokenize
import warnings
from contextlib import suppress
from typing import NamedTuple

from visualizer.base.messages import InputError, Message, msg
from visualizer.base.syntax import module_of
from visualizer.languages.python.child.protocol import FILENAME
from visualizer.languages.python.dialects import of_another_version
from visualizer.languages.source import (
    BANNER,
    FENCE,
    ODD_SPACE,
    PLAIN,
    STRING,
    BadSource,
    check_size,
    plain_lines,
)


class PythonSource(NamedTuple):
    text: str
    tree: ast.Module


def parsed(copied: str) -> PythonSource:
    """Cleans and parses a copied program, or raises InputError. Nothing of it runs."""
    check_size(len(copied.encode(errors="replace")))
    original = plain_lines(copied)
    lines = _without_banner(_inside_fence(original))
    lines = _dedented(_with_plain_spaces(lines))
    text = "\n".join(lines)
    if not text.strip():
        raise InputError(msg("The program is empty."))
    if unreadable := re.search("[\0\ud800-\udfff]", text):
        line = text.count("\n", 0, unreadable.start()) + 1
        raise BadSource(msg("This is not the text of a program."), line, 1)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = module_of(text, FILENAME)
            compile(text, FILENAME, "exec", dont_inherit=True)  # It finds more, such as a stray `return`.
    except SyntaxError as error:
        line = min(max(error.lineno or 1, 1), len(lines))
        column = max(error.offset or 1, 1) + len(original[line - 1]) - len(lines[line - 1])
        raise BadSource(_cause(error, text, lines[line - 1]), line, column) from None
    except (RecursionError, MemoryError):
        raise BadSource(msg("The program is nested too deeply for Python."), 1, 1) from None
    return PythonSource(text, tree)


def _cause(error: SyntaxError, text: str, line: str) -> Message:
    if re.search(r"^\s*(#include\s*[<\"]|public:|(public )?class \w+\s*\{)", text, re.MULTILINE):
        return msg("This looks like C++ or Java. It was read as Python, so choose its language.")
    said = msg("{kind}: {cause}", kind=type(error).__name__, cause=error.msg)
    remark = None if isinstance(error, IndentationError) else of_another_version(line)
    return msg("{remark} {error}", remark=remark, error=said) if remark else said


def _inside_fence(lines: list[str]) -> list[str]:
    fences = [(index, found[1]) for index, line in enumerate(lines) if (found := FENCE.fullmatch(line))]
    if not fences or _is_python(lines):  # A docstring may hold a fence.
        return lines
    ends = [index for index, _ in fences[1::2]] + [len(lines)]
    blocks = [(start, end, tag.lower()) for (start, tag), end in zip(fences[::2], ends, strict=False)]
    blocks = [block for block in blocks if "".join(lines[block[0] + 1 : block[1]]).strip()]
    blocks = [block for block in blocks if block[2].startswith("py")] or blocks
    if len(blocks) > 1:
        raise BadSource(msg("A second block of code starts here. Keep only one."), blocks[1][0] + 1, 1)
    start, end = blocks[0][:2] if blocks else (-1, fences[0][0])  # Only the closing fence was copied.
    return [line if start < index < end else "" for index, line in enumerate(lines)]


def _is_python(lines: list[str]) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            module_of("\n".join(_dedented(_with_plain_spaces(lines))))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _without_banner(lines: list[str]) -> list[str]:
    """Blanks a judge's banner, but only above the code: further down, `//` may be a division."""
    lines = list(lines)
    for index, line in enumerate(lines):
        if BANNER.match(line) or line.translate(PLAIN).lstrip().startswith("//"):
            lines[index] = ""
        elif _is_code(line):
            break
    return lines


def _is_code(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _with_plain_spaces(lines: list[str]) -> list[str]:
    """Strings keep theirs, which may be meant."""
    text = "\n".join(lines)
    if not ODD_SPACE.search(text):
        return lines
    spaced = re.sub(
        f"(#.*|{STRING})|{ODD_SPACE.pattern}", lambda hit: hit[1] or hit[0].translate(PLAIN), text
    )
    return spaced.split("\n")


def _dedented(lines: list[str]) -> list[str]:
    """Removes the statements' indent. Comments and the insides of strings and brackets may stick out."""
    first = next(filter(_is_code, lines), "")
    if not first[:1].isspace():
        return lines
    indents, fresh = [], True
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO("\n".join(map(str.lstrip, lines))).readline):
            if fresh and _is_code(token.string):
                line = lines[token.start[0] - 1]
                indents.append(line[: len(line) - len(line.lstrip())])
                fresh = False
            fresh = fresh or token.type == tokenize.NEWLINE
    indent = min(indents, key=len, default="")
    return [line.removeprefix(indent) for line in lines]
