"""Tells code from other text, and takes it as a program."""

import io
import re
import tokenize
from contextlib import suppress
from dataclasses import replace

from visualizer.base.messages import InputError, msg
from visualizer.formats.parsing.text import near_the_ends, text_of
from visualizer.solver.program.program import MOST_SOURCE_BYTES, Program
from visualizer.solver.program.recognising import SUFFIXES

_CODE = re.compile(
    r"^[ \t\xa0]*+(def\s\w+\(|class\s\w+(\(.{0,99}\))?:|(for\s.{1,200}\sin\s|while\s).{1,200}:\s*?(#.*)?$)"
    r"|\binput\(\)|\bsys\.stdin\b"
    # C++ and Java: a header, a class, or the start of a function's body.
    r"|^[ \t\xa0]*+#\s?include\s?<|\b(class|struct)\s\w{1,99}\s{0,9}\{"
    r"|^[ \t\xa0]*+[A-Za-z][\w<>\[\],:*& \xa0]{0,99}[ \xa0*&]\w{1,99}\s?\([^(){};=]{0,400}\)[\w\s]{0,40}\{",
    re.MULTILINE,
)


def is_program(text: str) -> bool:
    """More than the assignment or the call in which a grid is often written."""
    return any(near_the_ends(_CODE, text))


def source_text(data: bytes) -> str:
    """In the encoding that it declares, as in `# coding: cp1251`, unless it has been saved as UTF-8 since."""
    with suppress(SyntaxError, UnicodeError, LookupError):
        # The lines of the declaration may hold a comment in that encoding.
        head = re.sub(rb"[\x80-\xff]", b"?", data[:1000])
        declared = tokenize.detect_encoding(io.BytesIO(head).readline)[0]
        if declared != "utf-8":
            with suppress(UnicodeError):
                return data.decode()
            return data.decode(declared)
    return text_of(data)


def program_in(text: str, suffix: str = "") -> Program:
    """The suffix of its file settles its language."""
    if len(text.encode(errors="replace")) > MOST_SOURCE_BYTES:
        raise InputError(msg("The program is larger than {most} KiB.", most=MOST_SOURCE_BYTES // 1024))
    program = Program(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    language = SUFFIXES.get(suffix.lower(), program.language)
    return program if language == program.language else replace(program, chosen_language=language)


def with_source(program: Program, source: str) -> Program:
    """The choice of a function goes when the function does."""
    name = (program.function or "").rpartition(".")[2]
    changed = replace(program, source=source)
    before = r"\bdef\s+" if name and changed.language == "python" else r"\b"
    stays = name and re.search(rf"{before}{re.escape(name)}\s*[(\[]", source)
    return changed if stays else replace(changed, function=None)
