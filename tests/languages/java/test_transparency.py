"""Generated Java does just what it does unrecorded, and its tables pass through the plain run's states."""

import json
import shutil
import subprocess
from itertools import groupby

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.tracing.recorded import writes
from visualizer.languages.running import record
from visualizer.solver.program.program import Program

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="no javac on the PATH")

BATCH = 12  # programs in one compilation
TABLES = ("grid", "row", "memo", "list", "map")
# `loud` prints, so a part that is evaluated twice, or out of turn, would show.
PRELUDE = """
import java.util.*;
public class Main {
    static int loud(int x) { System.out.print(x + " "); return x; }
    static int at(long x) { return (int) Math.floorMod(x, 3L); }
    static void show(int number, int[][] grid, long[] row, Integer[] memo, List<Integer> list,
                     Map<Integer, Integer> map) {
        String all = Arrays.deepToString(new Object[] {number, grid, row, memo, list, map.entrySet()});
        System.out.println("|" + all.replaceAll("(-?\\\\d+)=(-?\\\\d+)", "[$1, $2]"));
    }
"""
OPENING = """
    static void program#() {
        int[][] grid# = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
        long[] row# = {3, 1, 2};
        Integer[] memo# = {null, 1, null};
        List<Integer> list# = new ArrayList<>(Arrays.asList(2, 0, 1));
        Map<Integer, Integer> map# = new HashMap<>();
        int x = (int) row#[0], k = 0;
        for (int i = 0; i < 3; i++) {
"""
SHOW = "show(#, grid#, row#, memo#, list#, map#);"


def filled(templates, **parts):
    """A template in which each capital letter of `parts` stands for a new draw."""

    def fill(template):
        pieces = template.split("$")
        drawn = (parts[piece[0]].map(lambda text, rest=piece[1:]: text + rest) for piece in pieces[1:])
        return st.tuples(st.just(pieces[0]), *drawn).map("".join)

    return st.sampled_from(templates).flatmap(fill)


indices = st.sampled_from(["i", "2 - i", "0", "loud(i)", "at(k++)", "at(x)", "at(row#[i])", "i + 1"])
atoms = filled(
    [
        *("x", "i", "7", "Integer.MAX_VALUE", "k++", "--k", "grid#[$I][$I]", "(int) row#[$I]"),
        *("list#.get($I)", "map#.getOrDefault($I, -1)", "(memo#[i] != null ? memo#[i] : 0)"),
        *("Arrays.stream(grid#[$I]).max().getAsInt()", '"abc".charAt(i) - 90'),
    ],
    I=indices,
)
OPERATIONS = ["($E + $E)", "($E * $E)", "Math.min($E, $E)", "loud($E)", "($E < $E ? $E : $E)", "(x = $E)"]
values = st.recursive(atoms, lambda inner: filled(OPERATIONS, E=inner), max_leaves=4)
statements = filled(
    [
        *("grid#[$I][$I] = $E;", "grid#[$I][$I] += $E;", "grid#[$I][$I]++;", "x = --grid#[$I][$I];"),
        *("row#[$I] = $E;", "row#[$I] *= $E;", "row#[$I] ^= $E;", "row#[$I] += 1.5;", "memo#[$I] = $E;"),
        *("memo#[$I] = null;", "memo#[$I] += $E;", "x -= $E;", "x = grid#[$I][$I] = $E;"),
        *("if ($E > $E && $E != 0) row#[$I] = $E;", "Arrays.fill(row#, $E);", "Arrays.sort(row#);"),
        *("Arrays.fill(grid#[$I], 1, 3, $E);", "System.arraycopy(grid#[$I], 0, grid#[$I], 1, 2);"),
        *("Arrays.setAll(row#, at -> at * 5L);", "Collections.reverse(Arrays.asList(memo#));"),
        *("list#.add($E);", "list#.set($I, $E);", "list#.add(0, $E);", "list#.remove(i);"),
        *("Collections.sort(list#);", "list#.subList(0, 1).clear();", "list#.replaceAll(v -> v + 1);"),
        *("map#.put($I, $E);", "map#.merge($I, $E, Integer::sum);", "map#.merge($I, $E, Math::max);"),
        *("map#.putIfAbsent($I, $E);", "map#.computeIfAbsent($I, key -> key * 2);", "map#.remove($I);"),
        *("map#.compute($I, (key, old) -> old == null ? 1 : null);", "map#.values().removeIf(v -> v > 2);"),
        "for (Map.Entry<Integer, Integer> e : map#.entrySet()) { e.setValue(e.getValue() + 1); break; }",
    ],
    I=indices,
    E=values,
)
batches = st.lists(st.lists(statements, min_size=6, max_size=6), min_size=BATCH, max_size=BATCH)


def source_of(batch):
    methods = []
    for number, body in enumerate(batch):
        lines = [f"try {{ {one} }} catch (RuntimeException e) {{ loud(-1); }} {SHOW}\n" for one in body]
        methods.append((OPENING + SHOW + "".join(lines) + "}}").replace("#", str(number)))
    calls = "".join(f"program{number}();" for number in range(len(batch)))
    return f"{PRELUDE}{''.join(methods)}public static void main(String[] words) {{ {calls} }}}}"


def cells_of(name, value):
    if name == "grid":
        return {(i, j): cell for i, row in enumerate(value) for j, cell in enumerate(row)}
    return {(key,): cell for key, cell in (value if name == "map" else enumerate(value))}


def states_of(table):
    region = tuple(slice(None) for _ in table.shape)
    for step in (0, *table.step_ends):
        ids = table.state(step, region).values
        places = zip(*(each.tolist() for each in (ids >= 0).nonzero()), strict=True)
        yield {tuple(table.keys(place)): table.values.json(ids[place]) for place in places}


def without_repeats(states):
    return [state for state, _ in groupby(states)]


@settings(max_examples=3, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(batch=batches)
def test_each_table_goes_through_the_states_of_the_plain_run(batch, tmp_path_factory):
    source, folder = source_of(batch), tmp_path_factory.mktemp("plain")
    (folder / "Main.java").write_text(source)
    subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "Main.java"], cwd=folder, check=True)
    plain = subprocess.run(["java", "Main"], cwd=folder, check=True, capture_output=True, text=True).stdout
    recording = record(Program(source, chosen_language="java"))
    assert (recording.output.splitlines(), recording.error) == (plain.splitlines(), None)
    copies = [json.loads(line.partition("|")[2]) for line in plain.splitlines()]
    for number in range(BATCH):
        for place, name in enumerate(TABLES, 1):
            expected = without_repeats(cells_of(name, copy[place]) for copy in copies if copy[0] == number)
            if len(expected) > 1:
                table = recording.table(f"{name}{number}", unrolled=False)
                assert not table.is_in_doubt
                states = without_repeats(states_of(table))
                if any(write.fills for write in writes(table)):  # A loop that only fills is one step.
                    remaining = iter(expected)
                    assert all(state in remaining for state in states), batch[number]
                    assert (states[0], states[-1]) == (expected[0], expected[-1]), batch[number]
                else:
                    assert states == expected, batch[number]
