"""The first steps of a run are those of the whole run, and taking them changes nothing."""

import contextlib
import io
import random
from textwrap import dedent
from unittest.mock import patch

import numpy as np
import pytest

from tests.tracing.random_recurrences import random_recurrence
from tests.tracing.recorded import analysis_of, recorder_of
from visualizer.languages.python.child import hooks
from visualizer.tracing.early import early_log, events_in, start_of_log
from visualizer.tracing.schema import ARRAYS_FILE, FACTS_FILE

PROGRAMS = {
    "rows": """
        dp = [[1] * 7 for _ in range(9)]
        for i in range(7, -1, -1):
            for j in range(5, -1, -1):
                dp[i][j] = dp[i + 1][j] + dp[i][j + 1] / 2""",
    "pairs": """
        dp = {(0, 0): "a"}
        for i in range(1, 30):
            dp[i, i % 3] = dp[i - 1, (i - 1) % 3] + "bc"[i % 2]""",
    "set": """
        seen = {0}
        for x in (3, 5, 9, 14, 20):
            for old in sorted(seen):
                seen.add(old + x)""",
    "cache": """
        from functools import cache
        @cache
        def ways(i, j):
            return 1 if not i or not j else ways(i - 1, j) + ways(i, j - 1)
        ways(5, 5)""",
    "swapped rows": """
        old, new = [1] * 6, [1] * 6
        for i in range(8):
            for j in range(1, 6):
                new[j] = old[j] + new[j - 1]
            old, new = new, old""",
    "numpy": """
        import numpy as np
        dp = np.ones((8, 6), int)
        for i in range(1, 8):
            dp[i] = dp[i - 1] * 2
            for j in range(1, 6):
                dp[i, j] += dp[i][j - 1]""",
    "a sort that calls back": """
        dp = list(range(9))
        def key(x):
            return x * 7 % 5
        for i in range(1, 9):
            dp[i] += dp[i - 1]
            dp.sort(key=key)""",
    "a heap and a deque": """
        import heapq, collections
        heap, queue = [], collections.deque([1])
        for i in range(25):
            heapq.heappush(heap, i * 7 % 11)
            queue.append(queue[-1] + heap[0])
            if i % 3 == 2:
                heapq.heappop(heap), queue.popleft()""",
    "variables": """
        a, b = 0, 1
        for i in range(30):
            a, b = b, a + b
        print(a)""",
    **{f"random {seed}": random_recurrence(random.Random(seed)) for seed in (1, 2, 3, 4, 5, 6, 7, 8, 10, 11)},
}


def run(source, early):
    """Returns the recorder, the whole recording and the folders of the early logs."""
    recorder, folders = recorder_of(dedent(source).strip("\n")), []

    def leave_one():
        folders.append(recorder.folder / str(len(folders)))
        folders[-1].mkdir()
        assert recorder.hand_over_so_far(folders[-1])

    if early:
        recorder.between_changes(leave_one)
    with patch.object(hooks, "BATCH", 50), contextlib.redirect_stdout(io.StringIO()):
        exec(recorder.code, dict(recorder.globals))
    return recorder, analysis_of(recorder), folders


def cells(table, writes):
    values = table.state(writes, (slice(None),) * len(table.shape)).values
    places = map(tuple, np.argwhere(values >= 0).tolist())
    return {repr(table.keys(place)): table.values.text(int(values[place])) for place in places}


def assert_is_the_start(early, whole, most=12):
    """Returns how many steps it compared."""
    assert early.is_early and not (early.complete or early.answer or early.error)
    assert not (early.warnings or early.notes)
    compared = 0
    for name in set(early.tables) & set(whole.tables):
        first, final = early.table(name, False), whole.table(name, False)
        assert not (first.branches or first.answer_place or first.answer_sources)
        for writes in {*first.step_ends[:: len(first.step_ends) // most + 1], *first.step_ends[-1:]}:
            same = next(at for at in final.step_ends if final.time_of(at) >= first.time_of(writes))
            shown, true = cells(first, writes), cells(final, same)
            assert shown.items() >= true.items() or shown.items() <= true.items()  # Either may be cropped.
            assert shown or not true
            assert first.keys(first.write(writes).place) == final.keys(final.write(same).place)
            compared += 1
    return compared


@pytest.mark.parametrize("name", PROGRAMS)
def test_each_early_step_is_that_of_the_whole_run(name):
    recorder, whole, folders = run(PROGRAMS[name], early=True)
    starts = [early_log(recorder.folder, folder) for folder in folders[:: len(folders) // 4 + 1]]
    starts.append(start_of_log(recorder.folder, events_in(recorder.folder) // 2))
    assert len(starts) > 2 and sum(assert_is_the_start(early, whole) for early in starts) > 3
    undisturbed, _, _ = run(PROGRAMS[name], early=False)
    for file in (ARRAYS_FILE, FACTS_FILE):
        assert (recorder.folder / file).read_bytes() == (undisturbed.folder / file).read_bytes()


def test_only_the_end_gives_warnings():
    source = (
        "dp = [[0] * 9] * 9\nfor i in range(1, 9):\n for j in range(1, 9):\n  dp[i][j] = dp[i - 1][j] + 1"
    )
    recorder, whole, folders = run(source, early=True)
    assert whole.warnings and not early_log(recorder.folder, folders[-1]).warnings
