"""However a table is changed, each step shows what the program's own container held."""

import contextlib
import copy
import itertools
import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.tracing.recorded import main_table, recorded, shown, working, writes
from visualizer.languages.python.child import changes
from visualizer.tracing.result import result_json

PRELUDE = """
import bisect, collections, functools, heapq, operator, random
import numpy as np
random.seed(1)
class Box: pass
def tidy(a): a.sort(reverse=True)
box = Box()
"""
# Each is one step at most. K is an index and V a value.
FAMILIES = {
    "list": (
        "dp = [3, 1, 4, 1]",
        "dp[0] = 9",
        """
        dp[K] = V | dp[K] += V | dp.append(V) | dp.pop() | dp.pop(K) | dp.insert(K, V) | dp.sort()
        tidy(dp) | dp.reverse()
        dp.remove(V) | del dp[K] | del dp[K:] | del dp[-1] | dp *= 2 | dp += dp | dp[K:] = (V, V)
        dp[:] = dp[K:] | dp[::2] = dp[::2][::-1] | heapq.heappush(dp, V) | heapq.heapify(dp) | dp.clear()
        heapq.heappop(dp) | bisect.insort(dp, V) | random.shuffle(dp) | operator.setitem(dp, K, V)
        list.sort(dp) | add = dp.append; add(V) | box.held = dp; box.held *= 2 | same = dp; same.reverse()
        functools.partial(heapq.heappush, dp)(V) | list(map(dp.append, [V])) | (lambda: dp.pop())()
        dp.__setitem__(K, V) | assert dp.pop() != 'no' | for dp[K] in [V]: pass | dp[K:] += (V,)
        """,
    ),
    "dictionary": (
        "dp = collections.Counter({0: 1, 1: 2})",
        "dp[0] = 9",
        """
        dp[K] = V | dp[K] += V | dp.update({K: V, 5: 1}) | dp |= {K: V} | dp.pop(K) | dp.popitem() | del dp[K]
        dp.subtract({K: V}) | dp.clear() | dp.setdefault(K, V) | dp += collections.Counter([K, K])
        dp -= collections.Counter([K]) | dict.update(dp, {K: V})
        """,
    ),
    "rows": (
        "dp = [[1, 2], [3, 4], [5, 6]]",
        "dp[0][0] = 9; dp[1][1] = 8; dp[2][0] = 7",
        """
        dp[K][K] = V | dp[K].sort() | dp[K].pop() | dp[K].insert(0, V) | dp[K] *= 2 | dp[K] += [V]
        dp.reverse() | dp.sort() | dp.pop(0)
        dp.insert(K, [V, V]) | del dp[K] | del dp[K][K] | row = dp[K]; row.reverse()
        dp[K].remove(V) | dp[K][:] = (V, V, V) | dp[:] = dp[::-1] | heapq.heappush(dp[K], V)
        """,
    ),
    "array": (
        "dp = np.arange(9).reshape(3, 3)",
        "dp[0, 0] = 9",
        """
        dp[K, K] = V | dp[K][K] = V | dp[K, :] = V | dp[:, K] += V | dp %= 3 | dp[dp > V] = V
        dp[K] = dp[K] + V
        dp[K] += V | dp.fill(V) | dp.sort() | dp.T[K, K] = V | column = dp[:, K]; column[K] = V | dp[K].sort()
        np.maximum(dp, V, out=dp) | np.copyto(dp[1:], dp[:-1]) | np.add.at(dp, (K, K), V) | dp.ravel()[K] = V
        np.fill_diagonal(dp, V) | corner = dp[1:, 1:]; corner *= 2 | dp[[0, 2], [K, K]] = V | dp[K, K] = 2.5
        """,
    ),
}


def templates(text):
    return [each.strip() for line in text.strip().splitlines() for each in line.split(" | ")]


@st.composite
def statements(draw, family):
    template = draw(st.sampled_from(templates(FAMILIES[family][2])))
    values = {"K": st.integers(0, 2), "V": st.integers(0, 6)}
    return "".join(str(draw(values[letter])) if letter in values else letter for letter in template)


def cells_of(held):
    if isinstance(held, dict):
        return {(key,): value for key, value in held.items()}
    rows = enumerate(held.tolist() if isinstance(held, np.ndarray) else held)
    return {
        key: value
        for at, item in rows
        for key, value in (
            (((at, across), each) for across, each in enumerate(item))
            if isinstance(item, list)
            else [((at,), item)]
        )
    }


def on_show(table, made):
    ids = table.state(made, tuple(slice(None) for _ in table.shape)).values
    places = map(tuple, np.argwhere(ids >= 0).tolist())
    return {tuple(table.keys(place)): table.values.json(ids[place]) for place in places}


def without_repeats(states):
    return [state for state, _ in itertools.groupby(states)]


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_every_step_shows_a_state_of_the_plain_run_and_every_state_is_a_step(family, data):
    made, first_writes, _ = FAMILIES[family]
    lines = [*first_writes.split("; "), *data.draw(st.lists(statements(family), min_size=1, max_size=7))]
    names = {}
    exec(PRELUDE + made, names)
    states = [cells_of(copy.deepcopy(names["dp"]))]
    for line in lines:
        with contextlib.suppress(LookupError, ValueError):
            exec(line, names)
        states.append(cells_of(names["dp"]))
    caught = "".join(f"\ntry:\n    {line}\nexcept (LookupError, ValueError): pass" for line in lines)
    recording = recorded(PRELUDE + made + caught)
    table = recording.table("dp", unrolled=False)
    assert not table.is_in_doubt
    assert without_repeats(on_show(table, made) for made in (0, *table.step_ends)) == without_repeats(states)
    for number, write in enumerate(writes(table), 1):
        assert on_show(table, number).get(tuple(table.keys(write.place))) == table.values.json(write.value)
    if not recording.table("dp").unrolled:
        replayed = dict(states[0])
        for write in json.loads("".join(result_json(recording, "dp")))["writes"]:
            replayed[tuple(write["cell"])] = None if write.get("removed") else write["value"]
        assert {cell: value for cell, value in replayed.items() if value is not None} == states[-1]


def test_a_change_is_one_step_of_its_line_and_later_workings_agree_with_it():
    table = main_table("""
        import numpy as np
        dp = np.array([1, 0, 0, 0])
        for i in range(1, 4):
            dp[i] = dp[i - 1] * 5
            dp %= 7
    """)
    assert [shown(table, made) for made in table.step_ends][1:3] == [[1, 5, 25, 0], [1, 5, 4, 0]]
    assert [(write.line, write.by_comparison) for write in writes(table)][1:3] == [(4, False), (5, True)]
    assert working(table.write(4)) == "dp[3] = dp[2] * 5 = 4 * 5 = 20"


@pytest.mark.parametrize(
    "step",
    [
        "dp[w:] = np.maximum(dp[w:], dp[:-w] + v)",
        "np.maximum(dp[w:], dp[:-w] + v, out=dp[w:])",
        "dp = np.maximum(dp, np.concatenate([dp[:w], dp[:-w] + v]))",
    ],
)
def test_a_knapsack_of_whole_arrays_has_a_row_for_each_item(step):
    table = main_table(f"""
        import numpy as np
        dp = np.zeros(5, int)
        for w, v in [(2, 3), (1, 2), (3, 6)]:
            {step}
        print(dp[4])
    """)
    assert len(table.step_ends) == 3
    assert shown(table)[-3:] == [[0, 0, 3, 3, 3], [0, 2, 3, 5, 5], [0, 2, 3, 6, 8]]


def test_a_list_that_takes_the_place_of_the_table_is_a_step():
    table = main_table(
        "dp = [0] * 4\nfor i in range(1, 4):\n    dp[i] = dp[i - 1] - 1\ndp = sorted(dp)[1:]", unrolled=False
    )
    assert (len(table.step_ends), shown(table)) == (4, [-2, -1, 0, " "])


def test_rows_that_change_places_are_written_where_they_are():
    table = main_table(
        """
        dp = [[1, 1], [0, 0]]
        for _ in range(2):
            dp[1][0] = dp[0][0] + 1
            dp[0], dp[1] = dp[1], dp[0]
        """,
        unrolled=False,
    )
    assert [(write.place, write.reads) for write in writes(table)[:2]] == [((1, 0), ((0, 0),))] * 2
    assert shown(table) == [[3, 1], [2, 0]]


def test_clearing_the_spare_of_two_dictionaries_begins_its_pass():
    table = main_table("""
        ways, spare = {0: 1}, {}
        for _ in range(3):
            for total, count in ways.items():
                for more in (0, 1):
                    spare[total + more] = spare.get(total + more, 0) + count
            ways, spare = spare, ways
            spare.clear()
    """)
    assert shown(table) == [[1, ".", ".", " "], [1, 1, ".", "."], [1, 2, 1, " "], [1, 3, 3, 1]]


@pytest.mark.parametrize(
    ("made", "unseen"),
    [("[0] * 4", "exec('dp[1] = 50')"), ("{0: 0}", "exec('dp[1] = 50')"), ("[0] * 4", "class C: dp[1] = 50")],
)
def test_a_change_that_cannot_be_seen_is_unknown_until_the_end(made, unseen):
    source = (
        f"dp = {made}\nfor i in range(1, 4):\n    dp[i] = dp[i - 1] + 1\n    if i == 2:\n        {unseen}"
    )
    table = recorded(source).table("dp")
    assert table.is_in_doubt
    assert [shown(table, made)[:2] for made in table.step_ends] == [[0, 1], [0, "?"], [0, "?"], [0, 50]]


def test_a_table_that_is_too_dear_to_compare_is_unknown_and_no_other_is(monkeypatch):
    monkeypatch.setattr(changes, "MOST_COMPARED", 10)
    recording = recorded("""
        queue, dp = [1, 2, 3, 4], [0] * 5
        for i in range(1, 5):
            queue.reverse()
            queue[0] += 10
            dp[i] = dp[i - 1] + queue[0]
    """)
    queue = recording.table("queue", unrolled=False)
    assert [shown(queue, made) for made in queue.step_ends][-4:] == [
        [11, 2, 3, 14],
        [24, "?", "?", "?"],
        [21, "?", "?", "?"],
        [21, 2, 3, 24],
    ]
    assert (recording.table("dp").is_in_doubt, shown(recording.table("dp"))) == (False, [0, 14, 25, 49, 70])
