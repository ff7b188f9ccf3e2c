"""A log that is written from the schema's description alone, as another language would, gives a table."""

import json
import struct

from tests.tracing.recorded import shown, working
from visualizer.tracing import schema
from visualizer.tracing.analysis import analysed
from visualizer.tracing.model import Outcome
from visualizer.tracing.schema import CONTAINER, END, LEAVE, SiteKind


def test_a_log_from_another_language(tmp_path):
    # int dp[4] = {1, 1};  for (int i = 2; i < 4; i++) dp[i] = std::max(dp[i - 1], dp[i - 2]) * 2;
    bind, loop, first, second, choice, formula, write = range(LEAVE + 1, LEAVE + 8)
    table = {"name": "dp", "variable": "dp", "line": 2, "statement": 3, "loops": [loop]}

    def subscript(kind, offset, **fields):
        return {**table, "kind": kind, "indices": [["i", "i", offset, [loop], True, False, False]], **fields}

    doubled = [["", " * ", ""], 10, [10, 11], [None, ["2", 2]], "multiply"]
    sites = [
        *[{"floating": True}] * (LEAVE + 1),
        {"kind": SiteKind.BIND, "name": "dp", "variable": "dp", "line": 1, "statement": 1},
        {
            "kind": SiteKind.LOOP,
            "name": "i",
            "variable": "i",
            "statement": 2,
            "loops": [loop],
            "binds": [loop],
        },
        subscript(SiteKind.READ, -1),
        subscript(SiteKind.READ, -2),
        {"kind": SiteKind.CHOICE, "text": "max", "parts": [first, second], "statement": 3, "loops": [loop]},
        {"kind": SiteKind.FORMULA, "shape": doubled, "parts": [choice], "statement": 3},
        subscript(SiteKind.WRITE, 0, parts=[formula]),
    ]
    dp, events, in_dp = [1, 1, 0, 0], [bind, 0, CONTAINER + 1], 1 << schema.SITE_BITS
    for i in (2, 3):
        dp[i] = dp[i - 1] * 2
        events += [loop, 0, i, first + in_dp, i - 1, dp[i - 1], second + in_dp, i - 2, dp[i - 2]]
        events += [choice, 0, dp[i - 1], write + in_dp, i, dp[i]]
    arrays = {"events": [*events, END, 0, 0], "contents": [1, 1, 0, 0], "sizes": [0, 4]}
    arrays |= {"kinds": [schema.LIST] * 2, "starts": [0, 0], "key_starts": [0, 0]}
    packed = (
        struct.pack(kind, item) for name, kind in schema.ARRAYS.items() for item in arrays.get(name, ())
    )
    (tmp_path / schema.ARRAYS_FILE).write_bytes(b"".join(packed))
    lengths = {name: len(items) for name, items in arrays.items()}
    (tmp_path / schema.FACTS_FILE).write_text(
        json.dumps({"lengths": lengths, "sites": sites, "complete": True})
    )

    recording = analysed(tmp_path, Outcome("4", "", (), None))
    found = recording.table(recording.main)
    assert (shown(found, 1), shown(found), found.dimensions[0].name) == ([1, 1, 2, 0], [1, 1, 2, 4], "i")
    assert (found.write(2).reads, found.write(2).chosen) == (((2,), (1,)), ((2,),))
    assert working(found.write(2)) == "dp[3] = max(dp[2], dp[1]) * 2 = max(2, 1) * 2 = 4"
