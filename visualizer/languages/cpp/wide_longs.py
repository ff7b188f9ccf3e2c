"""A judge's `long` has 64 bits, and Windows' only 32, on which a right solution could overflow."""

import re
from collections.abc import Iterator
from itertools import groupby

from visualizer.languages.cpp.source import parsed
from visualizer.languages.trees import Edit, edited, text_of, tokens

_TYPE_WORDS = {"long", "double", "int", "signed", "unsigned", "const", "volatile"}
_LIMITS = ("LONG_MAX", "LONG_MIN", "ULONG_MAX")
_FORMAT = re.compile(r"(%\d*l)(?=[diu])")  # printf's notation, inside a string


def with_wide_longs(text: str) -> str:
    """Every line keeps its number."""
    return edited(text, _edits(text))


def _edits(text: str) -> Iterator[Edit]:
    code = tokens(parsed(text))
    for token in code:
        if (wide := _widened(token.type, text_of(token))) != text_of(token):
            yield Edit(token.start_byte, token.end_byte, wide)
    for is_type, run in groupby(code, lambda one: one.type != "preproc_arg" and text_of(one) in _TYPE_WORDS):
        sizes = [one for one in run if text_of(one) in ("long", "double") and one.type != "string_content"]
        if is_type and [*map(text_of, sizes)] == ["long"]:
            yield Edit(sizes[0].start_byte, sizes[0].start_byte, "long ")


def _widened(kind: str, word: str) -> str:
    if kind == "preproc_arg":  # A macro's body is one token.
        # An edit puts back the line breaks that it replaces, which would end the macro early.
        return word if "\n" in word else with_wide_longs(word)
    if kind == "string_content":
        return _FORMAT.sub(r"\1l", word)
    if word in _LIMITS:
        return word.replace("LONG", "LLONG")
    plain = word.lower()
    is_whole = "." not in plain and (plain.startswith("0x") or "e" not in plain)
    if kind == "number_literal" and is_whole and plain.count("l") == 1:
        return word.replace("l", "ll").replace("L", "LL")
    return word
