"""Our own JSON: saved documents, and results read back.

Grids pass a row at a time, so that other threads keep running.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.formats.fields import damaged, field, wrong
from visualizer.formats.parsing.table import too_large
from visualizer.formats.parsing.text import (
    MOST_BYTES,
    check_length,
    check_text_length,
    near_the_ends,
    shortened,
    text_of,
)
from visualizer.formats.reading import SavedDocument
from visualizer.formats.subjects import subject_of
from visualizer.solver.catalogue import WITH_A_TAB, problem_named
from visualizer.solver.grid.problem import LONGEST_SIDE, MOST_CELLS
from visualizer.solver.subject import Case, method_of
from visualizer.solver.sugoroku.arithmetic import ARITHMETICS
from visualizer.solver.sugoroku.simulation import LARGEST_SEED, MOST_GAMES

FORMAT, VERSION = "dp-visualizer", 3  # the latest that can be read
HEAD = 200  # bytes that show a result
_RESULT = re.compile(rb'\s*\{\s*"problem":\s*"[\w-]+",\s*"method":')
_AFTER_THE_INPUT = re.compile(rb'\],\s*"table":')
_MOST_KEYS = 100
_KEY = re.compile(rf'"(problem|version|input|answer)"\s*:|"format"\s*:\s*"({FORMAT})"')
_SPACE = re.compile(r"\s*")
_PATH_NUMBER = re.compile(r"[1-9][0-9]{0,3999}")  # A string, since JSON readers round long numbers.
# The keys for what is on show, each with its types. One is written only if it differs from its default.
_SHOWN: dict[str, tuple[type, ...]] = {
    "compare": (str, type(None)),
    "path": (str, type(None)),
    "survivors": (bool,),
    "view": (str, type(None)),
    "memo": (bool,),
    "cumulative": (bool,),
    "values": (str,),
    "games": (int,),
    "seed": (int,),
}


def encode(document: SavedDocument, progress: Progress = unwatched) -> bytes:
    subject = subject_of(document.case.problem)
    fields: dict[str, object] = {
        "format": FORMAT,
        "version": max(subject.version, subject.version_for(document.case)),
        "problem": document.case.problem.name,
        "title": document.title,
        "notes": document.notes,
    }
    usual = SavedDocument(document.case)
    shown = {key: value for key in subject.shown if (value := getattr(document, key)) != getattr(usual, key)}
    if document.stops:
        shown["stops"] = document.stops
    if subject.source:
        fields |= {key: getattr(document, key) for key in ("step", "table", "unrolled", "layer")} | shown
        fields |= subject.source.fields(document.case)
        data = f"{json.dumps(fields, indent=2)}\n".encode()
    else:
        fields |= {key: getattr(document, key) for key in ("method", "order", "step")} | shown
        head = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in fields.items())
        rows = b",\n    ".join(row.encode() for row in subject.json_rows(document.case, progress))
        data = b"".join((b"{\n", head.encode(), b'  "input": [\n    ', rows, b"\n  ]\n}\n"))
    check_length(len(data))
    return data


def decode(data: bytes, progress: Progress = unwatched) -> SavedDocument:
    check_length(len(data))
    return _document(_fields(text_of(data), progress))


def is_our_json(text: str) -> bool:
    """Whether the text is a document or an exported result, whole or not."""
    if "{" not in text[:1000]:
        return False
    keys = {key[1] or key[2] for key in near_the_ends(_KEY, text)}
    return FORMAT in keys or ("problem" in keys and len(keys) > 1)


def read_our_json(text: str, progress: Progress) -> SavedDocument | Case:
    """A document, or the case of an exported result."""
    fields = _fields(text, progress)
    if "format" in fields or "version" in fields:
        return _document(fields)
    if "input" not in fields:
        raise InputError(msg("This result does not hold its input. Make it again with --json --table."))
    return _case(fields)


def starts_as_a_result(head: bytes) -> bool:
    return _RESULT.match(head, 0, HEAD) is not None


def bytes_within_limit(data: bytes) -> bytes:
    """The input, or InputError if it is too long. Only its first MOST_BYTES + 1 bytes are needed.

    Our own result may pass the limit, since its tables come after its input and can be cut off.
    """
    if len(data) > MOST_BYTES and starts_as_a_result(data):
        end = _AFTER_THE_INPUT.search(data, 0, MOST_BYTES)
        data = data[: end.start()] + b"]}" if end else data
    check_length(len(data))
    return data


def text_within_limit(text: str) -> str:
    if len(text) > MOST_BYTES and starts_as_a_result(text[:HEAD].encode(errors="replace")):
        return bytes_within_limit(text[: MOST_BYTES + 1].encode(errors="replace")).decode()
    check_text_length(text)
    return text


def _document(fields: dict[str, Any]) -> SavedDocument:
    if fields.get("format") != FORMAT:
        raise InputError(msg("This is not a DP Visualizer document."))
    version = field(fields, "version", int)
    if version > VERSION:
        raise InputError(
            msg(
                "This document is in format {version}, and this program reads up to format {known}. "
                "Open it with a newer DP Visualizer.",
                version=shortened(str(version)),
                known=VERSION,
            )
        )
    optional = {"title": "", "notes": "", "method": None, "order": None, "step": 0} | fields
    document = SavedDocument(
        _case(fields),
        field(optional, "title", str),
        field(optional, "notes", str),
        field(optional, "method", str, type(None)),
        field(optional, "order", str, type(None)),
        field(optional, "step", int, type(None)),
    )
    problem = document.case.problem
    if subject_of(problem).source:
        optional = {"table": None, "unrolled": True, "layer": None} | fields
        document = replace(
            document,
            table=field(optional, "table", str, type(None)),
            unrolled=field(optional, "unrolled", bool),
            layer=field(optional, "layer", int, type(None)),
        )
    shown = {key: field(fields, key, *_SHOWN[key]) for key in subject_of(problem).shown if key in fields}
    if shown.get("view") not in subject_of(problem).views:  # It may be a later release's.
        shown["view"] = None
    document = replace(document, **shown, stops=_stops(fields))
    for key, valid in (
        ("version", version >= subject_of(problem).version),
        ("order", document.order in (None, *subject_of(problem).orders)),
        ("step", (document.step or 0) >= 0),
        ("layer", (document.layer or 0) >= 0),
        ("compare", document.compare in (None, *problem.methods)),
        ("path", document.path is None or bool(_PATH_NUMBER.fullmatch(document.path))),
        ("values", document.values in ARITHMETICS),
        ("games", 1 <= document.games <= MOST_GAMES),
        ("seed", 0 <= document.seed <= LARGEST_SEED),
    ):
        if not valid:
            raise wrong(key)
    try:
        method_of(problem, document.method and shortened(document.method))
    except InputError as error:
        raise damaged(error.message) from None
    return document


def _stops(fields: dict[str, Any]) -> tuple[int, ...]:
    stops = field({"stops": []} | fields, "stops", list)
    if not all(type(stop) is int and stop >= 0 for stop in stops):
        raise wrong("stops")
    return tuple(sorted(set(stops)))


def _case(fields: dict[str, Any]) -> Case:
    name = field(fields, "problem", str)
    problem = WITH_A_TAB.get(name)
    if problem and (source := subject_of(problem).source):
        return source.from_fields(fields)
    rows = field(fields, "input", list)
    if set(map(type, rows)) not in ({np.ndarray}, {str}, {int}):
        raise wrong("input")
    try:
        return (problem or problem_named(shortened(name))).case_of(rows)
    except InputError as error:
        raise damaged(error.message) from None


def _fields(text: str, progress: Progress) -> dict[str, Any]:
    scanner = _Scanner(text, progress)
    try:
        return scanner.whole_object()
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        position = error.pos if isinstance(error, json.JSONDecodeError) else scanner.position
        line = text.count("\n", 0, position) + 1
        raise damaged(msg("It is cut short or not valid JSON at line {line}.", line=line)) from None


class _Scanner:
    """Reads the outer object and the list of rows itself, and leaves every other value to `json`."""

    def __init__(self, text: str, progress: Progress) -> None:
        self.text, self.position, self._progress = text, int(text.startswith("\ufeff")), progress
        self._decoder = json.JSONDecoder()

    def whole_object(self) -> dict[str, Any]:
        fields = {}
        for _ in self._items("{", "}", _MOST_KEYS):
            key = self._value()
            if not isinstance(key, str) or not self._take(":"):
                raise ValueError
            fields[key] = self._rows() if key == "input" and self._next() == "[" else self._value()
        if self._next():
            raise ValueError
        return fields

    def _rows(self) -> list[Any]:
        rows, cells = [], 0
        for _ in self._items("[", "]", LONGEST_SIDE):
            self._progress(self.position / len(self.text))
            if self._next() == "[":
                commas = self.text.count(",", self.position, self.text.find("]", self.position))
                cells += commas + 1
                if commas >= LONGEST_SIDE or cells > MOST_CELLS:
                    raise too_large()
            row = self._value()
            rows.append(np.array(row) if type(row) is list and set(map(type, row)) == {int} else row)
        return rows

    def _items(self, opener: str, closer: str, most: int) -> Iterator[None]:
        """Stops before each item, for the caller to read it."""
        if not self._take(opener):
            raise ValueError
        for count in range(most + 1):
            if self._take(closer):
                return
            if count and not self._take(","):
                raise ValueError
            yield
        raise too_large()

    def _next(self) -> str:
        space = _SPACE.match(self.text, self.position)
        self.position = space.end() if space else self.position
        return self.text[self.position : self.position + 1]

    def _take(self, mark: str) -> bool:
        found = self._next() == mark
        self.position += found
        return found

    def _value(self) -> Any:
        self._next()
        value, self.position = self._decoder.raw_decode(self.text, self.position)
        return value
