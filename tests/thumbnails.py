"""Outlines of the gallery's runs. `python -m tests.thumbnails` stores them for the picker."""

import json

import numpy as np

from visualizer.base.resources import resource
from visualizer.languages.running import record
from visualizer.teaching.program.gallery import entries_in, gallery


def outline(entry, recording):
    if entry.kind in ("recursion", "memo"):
        return {"parents": recording.calls.parents.tolist()}
    table = recording.table(recording.main, entry.kind != "row", entry.fractions)
    ids = table.state(len(table), tuple(slice(None) for _ in table.shape)).values
    ids = ids[..., -1] if table.slices_by_last else ids
    numbers = np.where(ids >= 0, table.values.numbers[np.maximum(ids, 0)], np.nan).reshape(-1, ids.shape[-1])
    finite = numbers[np.isfinite(numbers)]
    low, span = finite.min(), np.ptp(finite) or 1
    shades = [[str(int(9 * (n - low) / span)) if np.isfinite(n) else "." for n in row] for row in numbers]
    return {"rows": ["".join(row) for row in shades]}


def path_of(folder):
    return resource("gallery", folder, "thumbnails.json")


if __name__ == "__main__":
    for folder in {entry.folder for entry in gallery()}:
        outlines = {entry.kind: outline(entry, record(entry.program)) for entry in entries_in(folder)}
        path_of(folder).write_text(json.dumps(outlines) + "\n", encoding="utf-8")
