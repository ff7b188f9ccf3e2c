"""A deque, a heap, a set and a bitset show what the program's own held, and what went in or out."""

import contextlib
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.tracing.recorded import recorded, shown, working, writes
from tests.tracing.test_changes import on_show, templates, without_repeats
from visualizer.base.messages import say
from visualizer.teaching.program import moves
from visualizer.tracing.model import End, Nature
from visualizer.tracing.result import result_json

PRELUDE = "from collections import deque\nfrom heapq import *\n"
QUEUE_CHANGES = """
    it.append(V) | it.appendleft(V) | it.pop() | it.popleft() | it.extend([V, V]) | it.extendleft([V, V])
    it.rotate(K) | it.reverse() | it.clear() | it.remove(V) | it[K] = V | it[-1] += V | del it[K]
    it += [V] | it.insert(K, V) | take = it.popleft; take() | list(map(it.append, [V]))
    it.append(it.popleft())
"""
# How it is made and first changed, and what may follow. K is an index and V a value.
KINDS = {
    "deque": ("it = deque([3, 1])", "it.append(9)", QUEUE_CHANGES),
    "bounded deque": ("it = deque([3, 1], 3)", "it.append(9)", QUEUE_CHANGES),
    "heap": (
        "it = [1, 3]",
        "heappush(it, 2)",
        """
        heappush(it, V) | heappush(it, V) | heappop(it) | heapreplace(it, V) | heappushpop(it, V)
        it.append(V) | heapify(it) | it[K] = V | it.pop() | it.clear()
        """,
    ),
    "set": (
        "it = {3, 1}",
        "it.add(9)",
        """
        it.add(V) | it.discard(V) | it.remove(V) | it.pop() | it.clear() | it.update([V, V]) | it ^= {V, 1}
        it |= {x + K for x in it} | it &= {V, V, 9} | it -= {V} | it.difference_update({V})
        put = it.add; put(V) | list(map(it.add, [V])) | same = it; same.add(V)
        """,
    ),
    "bits": (
        "it = 5; by = 1",
        "it |= it << by",
        "it |= it << V | it &= V * 9 | it ^= 1 << V | it >>= K | it = it + V | it = (it|it << by) & 63",
    ),
}


def held(table, cells):
    """In the terms of `plain`."""
    if table.nature in (Nature.SET, Nature.BITS):
        return sorted(key for (key,), value in cells.items() if value)
    return [value for _, value in sorted(cells.items())]


def plain(container):
    if isinstance(container, int):
        return [place for place in range(container.bit_length()) if container >> place & 1]
    return sorted(container) if isinstance(container, set) else list(container)


def is_subsequence(some, every):
    remaining = iter(every)
    return all(each in remaining for each in some)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=60, derandomize=True, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_the_steps_are_the_states_of_the_plain_run(kind, data):
    made, first, choices = KINDS[kind]
    values = {"K": st.integers(0, 2), "V": st.integers(0, 6)}
    lines = [first] + [
        "".join(str(data.draw(values[letter])) if letter in values else letter for letter in template)
        for template in data.draw(st.lists(st.sampled_from(templates(choices)), min_size=1, max_size=8))
    ]
    names = {}
    exec(PRELUDE + made, names)
    states = [plain(names["it"])]
    for line in lines:
        if line == "it.append(it.popleft())" and names["it"]:
            states.append(plain(names["it"])[1:])
        with contextlib.suppress(LookupError, ValueError):
            exec(line, names)
        states.append(plain(names["it"]))
    caught = "".join(f"\ntry:\n    {line}\nexcept (LookupError, ValueError): pass" for line in lines)
    table = recorded(PRELUDE + made + caught).table("it", unrolled=False)
    assert not table.is_in_doubt
    steps = [(made, on_show(table, made)) for made in (0, *table.step_ends)]
    assert without_repeats(held(table, cells) for _, cells in steps) == without_repeats(states)
    for made, cells in steps:
        ends = {end: tuple(table.keys(place)) for end, place in table.ends(made).items()}
        if table.nature is Nature.QUEUE:
            assert ends == ({End.FRONT: min(cells), End.BACK: max(cells)} if cells else {})


def told(table):
    return [say(moves.told(table, table.move(made))) for made in table.step_ends]


def test_a_window_of_candidates_is_a_table_beside_the_main_one():
    recording = recorded("""
        from collections import deque
        nums, dp, best = [1, -1, 4], [1, 0, 0], deque([0])
        for i in range(1, 3):
            dp[i] = dp[best[0]] + nums[i]
            if best[0] < i - 1:
                best.popleft()
            while best and dp[best[-1]] <= dp[i]:
                best.pop()
            best.append(i)
        print(dp[-1])
    """)
    assert (recording.main, recording.warnings) == ("dp", [])
    assert told(recording.table("best"))[:3] == [
        "Pushes 1 at the back of best.",
        "Pops 0 from the front of best.",
        "Takes 1 out of best.",
    ]


def test_a_push_onto_a_heap_is_one_step_with_its_working():
    table = recorded("""
        from heapq import *
        heap = [1]
        for _ in range(2):
            least = heappop(heap)
            heappush(heap, least * 5)
            heappush(heap, least * 2)
    """).table("heap")
    assert told(table)[2:4] == ["Pushes 2 onto heap.", "Pops 2 from the top of heap."]
    assert working(table.write(table.step_ends[2])).endswith("1 * 2 = 2")
    assert shown(table) == [4, 10, 5]


@pytest.mark.parametrize(
    ("made", "step"),
    [
        ("1", "sums |= sums << x"),
        ("{0}", "sums |= {each + x for each in sums}"),
        ("{0}", "sums = sums | {each + x for each in sums}"),
        ("{0}", "for each in list(sums): sums.add(each + x)"),
    ],
)
def test_each_new_sum_has_an_arrow_from_the_one_that_it_was_made_of(made, step):
    recording = recorded(f"sums = {made}\nfor x in (2, 5):\n    {step}\nprint(sums)")
    table = recording.table(recording.main)
    arrows = {
        (table.keys(read)[-1], table.keys(write.place)[-1]) for write in writes(table) for read in write.reads
    }
    assert {(start, end) for start, end in arrows if start != end} == {(0, 2), (0, 5), (2, 7)}


def test_a_set_that_serves_as_a_memo_counts_its_hits():
    recording = recorded("""
        dead = set()
        def walk(i, left):
            if (i, left) in dead:
                return False
            if i == 3:
                return left == 0
            if walk(i + 1, left - 2) or walk(i + 1, left):
                return True
            dead.add((i, left))
            return False
        print(walk(0, 5))
    """)
    result = json.loads("".join(result_json(recording, None)))
    assert (result["table"], result["calls"]["memo_hits"], result["warnings"]) == ("dead", 1, [])
    assert result["writes"][0]["cell"] == [2, 1]


def test_a_step_names_which_of_many_sets_it_changes():
    table = recorded("""
        jumps = {0: {1}, 1: set(), 3: set()}
        for stone in (0, 1):
            for jump in jumps[stone]:
                jumps[stone + jump + stone].add(jump + stone)
    """).table("jumps")
    assert told(table) == ["Adds 1 to jumps[1].", "Adds 2 to jumps[3]."]


def test_items_that_begin_and_end_as_a_count_does_still_label_their_passes():
    table = recorded("sums = {0}\nfor x in [1, 5, 3]:\n    sums |= {each + x for each in sums}").table("sums")
    assert (table.dimensions[0].name, table.dimensions[0].item_name) == ("", "x")


def test_a_set_that_only_sorts_the_input_leaves_the_variables_as_the_main_table():
    recording = recorded("""
        seen, skip, take = set(), 0, 0
        for x in [3, 1, 3, 2]:
            seen.add(x)
        for x in sorted(seen):
            skip, take = max(skip, take), skip + x
        print(max(skip, take))
    """)
    assert (recording.main, recording.tables[1]) == ("variables", "seen")
