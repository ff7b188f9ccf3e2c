"""Rewrites C++ token by token, as its macros may not have been expanded. Every line keeps its number."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from visualizer.languages import ESCAPED_LINE_MARK
from visualizer.languages.cpp.declarations import Names
from visualizer.languages.cpp.source import parsed
from visualizer.languages.rewriting.syntax import child
from visualizer.languages.source import cleaned
from visualizer.languages.trees import Edit, descendants, edited, text_of, tokens

_TYPE_WORDS = {"long", "double", "int", "signed", "unsigned", "const", "volatile"}
_LIMITS = ("LONG_MAX", "LONG_MIN", "ULONG_MAX")
_PRINTERS = ("printf", "puts", "putchar")
_FORMAT = re.compile(r"(%\d*l)(?=[diu])")  # printf's notation, inside a string


def with_wide_longs(text: str) -> str:
    """Returns the text with `long long` for `long`, which has 64 bits on a judge and only 32 on Windows."""
    return edited(text, _widenings(text))


def _widenings(text: str) -> Iterator[Edit]:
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


def without_explicit_this(text: str) -> str:
    """Returns the text with `dpv_recursive([&](auto&& go) {...})` for each `[&](this auto&& go) {...}`."""
    if not re.search(r"\(\s*this\s+(const\s+)?auto", text):
        return text
    code = tokens(parsed(text))
    words = [one.type if one.type in ("character", "string_content") else text_of(one) for one in code]
    edits = []
    for at in range(len(words) - 3):
        if words[at : at + 3] == ["]", "(", "this"] and words[at + 3] in ("auto", "const"):
            with suppress(ValueError):  # Its brackets do not match, which the compiler will say.
                start = code[_partner(words, at, "[", -1)].start_byte
                body = words.index("{", _partner(words, at + 1, ")", 1))
                end, this = code[_partner(words, body, "}", 1)].end_byte, code[at + 2]
                edits += [Edit(start, start, "dpv_recursive("), Edit(end, end, ")")]
                edits.append(Edit(this.start_byte, this.end_byte, ""))
    return f'#include "recursive.hpp"\n{edited(text, edits)}'


def without_reopening(text: str) -> str:
    """Returns the text with each `freopen` made to leave standard input and output as they are."""
    edits = [Edit(at, at, "dpv_") for at in _reopenings(text, 0)] if "freopen" in text else []
    return f'#include "reopening.hpp"\n{edited(text, edits)}' if edits else text


def _reopenings(text: str, offset: int) -> Iterator[int]:
    for token in tokens(parsed(text)):
        if token.type == "preproc_arg":
            yield from _reopenings(text_of(token), offset + token.start_byte)
        elif text_of(token) == "freopen" and token.type != "string_content":
            yield offset + token.start_byte


def _partner(words: list[str], start: int, wanted: str, step: int) -> int:
    depth = 0
    for at in range(start, len(words) if step > 0 else -1, step):
        depth += (words[at] == words[start]) - (words[at] == wanted)
        if not depth:
            return at
    raise ValueError(wanted)


def with_line_marks(source: str) -> str:
    """Returns a copy in which each `cout <<`, `printf`, `puts` and `putchar` first prints a LINE_MARK.

    Another way of printing, such as `fwrite`, gets no mark, so its text is put down to the statement before.
    """
    text = cleaned(source)
    return edited(text, (Edit(at, at, mark) for at, mark in _marks(text, 0)))


def _marks(text: str, offset: int) -> Iterator[tuple[int, str]]:
    """Yields what to insert, and where. In a macro, __LINE__ is the line that uses it."""
    code = [one for one in tokens(parsed(text)) if one.text]
    words = ["", "", *map(text_of, code), ""]
    for index, token in enumerate(code):
        scope, before, word, after = words[index : index + 4]
        start, end = offset + token.start_byte, offset + token.end_byte
        if token.type == "preproc_arg":
            yield from _marks(word, start)
        elif (word, after) == ("cout", "<<"):
            yield end, ' << "' + ESCAPED_LINE_MARK.format('" << std::to_string(__LINE__) << "') + '"'
        elif word in _PRINTERS and after == "(" and before not in (".", "->"):
            if before == "::":
                start = offset + code[index - 1 - (scope == "std")].start_byte
            yield start, f'(printf("{ESCAPED_LINE_MARK.format("%d")}", __LINE__), '
            yield end, ")"


def unambiguous(text: str) -> str:
    """Returns the text, with its macros expanded, as the parser cannot mistake it.

    It takes the `(n) - 1` that a macro leaves for a cast of -1, and knows no `register` in a `for`.
    """
    root = parsed(text)
    text = edited(
        text,
        (
            Edit(one.start_byte, one.end_byte, "")
            for one in tokens(root)
            if text_of(one) == "register" and one.type != "string_content"
        ),
    )
    while True:
        root = parsed(text)
        names, edits = Names(root), []
        for cast in (each for each in descendants(root) if each.type == "cast_expression"):
            kind, first = child(cast, "type"), tokens(child(cast, "type"))[0]
            is_value = text_of(first) in names.variables or text_of(child(cast, "value"))[0] in "+-*&"
            if (
                first.type == "type_identifier"
                and is_value
                and not names.is_type(text_of(first))
                and (text_of(first) in names.variables or kind.end_byte == first.end_byte)
            ):
                edits += [
                    Edit(kind.start_byte, kind.start_byte, "("),
                    Edit(kind.end_byte, kind.end_byte, ")"),
                ]
        if not edits:
            return text
        text = edited(text, edits)
