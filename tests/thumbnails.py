"""Outlines of the gallery's runs. `python -m tests.thumbnails [FOLDER...]` stores them for the picker."""

import json
import sys

import numpy as np

from visualizer.base.resources import resource
from visualizer.formats.classics import classics
from visualizer.languages.running import record
from visualizer.teaching.program.gallery import usual_entry


def outline(entry, recording):
    if entry.kind == "memo":
        return {"parents": recording.calls.parents.tolist()}
    table = recording.table(recording.main, True, entry.fractions)
    ids = table.state(len(table), tuple(slice(None) for _ in table.shape)).values
    ids = ids[..., -1] if table.slices_by_last else ids
    numbers = np.where(ids >= 0, table.values.numbers[np.maximum(ids, 0)], np.nan).reshape(-1, ids.shape[-1])
    finite = numbers[np.isfinite(numbers)]
    low, span = finite.min(), np.ptp(finite) or 1
    shades = [[str(int(9 * (n - low) / span)) if np.isfinite(n) else "." for n in row] for row in numbers]
    return {"rows": ["".join(row) for row in shades]}


def path_of(folder):
    return resource("gallery", folder, "thumbnail.json")


if __name__ == "__main__":
    for folder in sys.argv[1:] or classics():
        entry = usual_entry(folder)
        path_of(folder).write_text(json.dumps(outline(entry, record(entry.program))) + "\n", encoding="utf-8")
