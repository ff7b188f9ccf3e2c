"""The result object of a run, which `trace --json` prints and an exported .json holds."""

import json
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise

import numpy as np

from visualizer.base.messages import InputError, msg, say
from visualizer.base.progress import Progress, unwatched
from visualizer.solver.trace import Array
from visualizer.tracing.model import CallLog, Finding, Lists, Recording, Table

# A batch is small enough to cancel after, even where each of its writes has to be searched.
_FIRST_BATCH, _MOST_WRITES, _MOST_CELLS = 64, 8_192, 50_000


def table_name(recording: Recording, wanted: str | None) -> str | None:
    if wanted is None:
        return recording.main
    for name in (wanted, wanted.removeprefix("self.")):
        if name in recording.tables:
            return name
    if not recording.tables:
        raise InputError(msg("There is no table “{name}”: the program has none.", name=wanted))
    names = ", ".join(recording.tables)
    raise InputError(msg("There is no table “{name}”. Choose from: {names}.", name=wanted, names=names))


def result_json(
    recording: Recording, table: str | None, progress: Progress = unwatched, expected: str | None = None
) -> Iterator[str]:
    """The object as text, in pieces. With no table named, it is of the main one."""
    name = table_name(recording, table)
    shown = None if name is None else recording.table(name)
    before = {
        "answer": recording.answer,
        "expected": expected,
        "tables": list(recording.tables),
        "table": name,
        "unrolled": shown is not None and shown.unrolled,
    }
    yield json.dumps(before)[:-1] + ', "writes": ['
    chain, calls = "null", recording.calls
    if shown is not None:
        yield from _writes(shown, progress)
        if shown.branches:
            chain = f"[{', '.join(_CellTexts(shown).of(shown.branches[0]))}]"
        calls = calls if shown.calls is None else shown.calls
    after = {
        "calls": None if calls is None else _counts(calls),
        "warnings": [_finding(warning) for warning in recording.warnings],
        "error": None if recording.error is None else _finding(recording.error),
        "complete": recording.complete,
    }
    yield f'], "traceback": {chain}, ' + json.dumps(after)[1:] + "\n"


def _writes(table: Table, progress: Progress) -> Iterator[str]:
    cells, numbers = _CellTexts(table), range(1, len(table) + 1)
    size, start = _FIRST_BATCH, 0
    while start < len(numbers):
        progress(start / len(numbers))
        batch = table.batch(numbers[start : start + size])
        ids = batch.values.tolist()
        values = {value: _dumped(table.values.json(value)) for value in set(ids)}
        lists = (batch.reads, batch.tests, batch.chosen)
        lines = [line or "null" for line in batch.lines.tolist()]
        marks = np.where(batch.removed, ', "removed": true', "").tolist()
        rows = zip(cells.of(batch.places), ids, lines, marks, *map(cells.joined, lists), strict=True)
        yield (", " if start else "") + ", ".join(
            f'{{"cell": {cell}, "value": {values[value]}, "line": {line}, '
            f'"reads": [{reads}], "tests": [{tests}], "chosen": [{chosen}]{removed}}}'
            for cell, value, line, removed, reads, tests, chosen in rows
        )
        start += size
        listed = sum(len(each.places) for each in lists)
        size = max(1, min(2 * size, _MOST_WRITES, size * _MOST_CELLS // max(listed, 1)))


def _dumped(value: object) -> str:
    return str(value) if type(value) is int else json.dumps(value)


class _CellTexts:
    """Each key along each axis is spelt once, when it is first needed."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._texts = [np.empty(size, object) for size in table.shape]
        self._spelt = [np.zeros(size, bool) for size in table.shape]

    def of(self, places: Array) -> list[str]:
        texts, last = [], len(self._texts) - 1
        for axis, column in enumerate(places.T):
            fresh = np.unique(column[~self._spelt[axis][column]])
            before, after = "[" if axis == 0 else ", ", "]" if axis == last else ""
            self._texts[axis][fresh] = [
                before + _dumped(self._key(axis, at)) + after for at in fresh.tolist()
            ]
            self._spelt[axis][fresh] = True
            texts.append(self._texts[axis][column])
        return list(reduce(np.add, texts).tolist())

    def _key(self, axis: int, at: int) -> object:
        return self._table.keys((0,) * axis + (at,) + (0,) * (len(self._texts) - axis - 1))[axis]

    def joined(self, lists: Lists) -> list[str]:
        texts, ends = self.of(lists.places), np.cumsum(lists.counts).tolist()
        return [", ".join(texts[start:end]) for start, end in pairwise([0, *ends])]


def _counts(calls: CallLog) -> dict[str, int]:
    return {
        "made": len(calls.first),
        "distinct": len(set(calls.first.tolist())),
        "memo_hits": int(calls.hits.sum()),
    }


def _finding(finding: Finding) -> dict[str, object]:
    return {"kind": finding.kind, "line": finding.line, "message": say(finding.message)}
