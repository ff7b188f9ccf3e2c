"""What people write in Java, and the picture that it gives. The idioms share one program, and one build."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.tracing.recorded import last_write, shown, working
from visualizer.base.messages import say
from visualizer.languages.running import record
from visualizer.solver.program.program import Program

pytestmark = pytest.mark.skipif(not shutil.which("javac"), reason="no javac on the PATH")

IDIOMS = """package idioms;
import java.util.*;
import java.util.stream.*;
public class Main {
    static Long[] boxed = new Long[6];
    static long fibonacci(int n) {
        if (n < 2) return n;
        if (boxed[n] != null) return boxed[n];
        return boxed[n] = fibonacci(n - 1) + fibonacci(n - 2);
    }
    static Map<List<Integer>, Integer> paths = new HashMap<>();
    static int walk(int i, int j) {
        if (i == 0 || j == 0) return 1;
        List<Integer> key = Arrays.asList(i, j);
        if (!paths.containsKey(key)) paths.put(key, walk(i - 1, j) + walk(i, j - 1));
        return paths.get(key);
    }
    static class Two {
        int a, b;
        Two(int a, int b) { this.a = a; this.b = b; }
    }
    static void solve() {
        int n = new Scanner(System.in).nextInt();
        fibonacci(n + 1);
        walk(2, 2);
        int[] coins = new int[n + 1];
        Arrays.fill(coins, Integer.MAX_VALUE);
        coins[0] = 0;
        for (int i = 2; i <= n; i++) coins[i] = Math.min(coins[i], coins[i - 2] + 1);
        boolean[] can = new boolean[n + 1];
        can[0] = true;
        for (int i = 2; i <= n; i++) can[i] = can[i - 1] || can[i - 2];
        List<Integer> grown = new ArrayList<>(Arrays.asList(1));
        for (int i = 1; i <= n; i++) grown.add(i % 2 == 0 ? grown.get(i - 1) * 3 : 1);
        Map<Integer, Integer> runs = new TreeMap<>();
        for (int x : new int[] {4, 5, 9, 6}) runs.put(x, runs.getOrDefault(x - 1, 0) + 1);
        Map<Long, Long> sums = new HashMap<>();
        sums.put(0L, 1L);
        for (int i = 0; i < 2; i++) {
            Map<Long, Long> more = new HashMap<>();
            for (Map.Entry<Long, Long> e : sums.entrySet()) more.merge(e.getKey(), e.getValue(), Long::sum);
            sums.forEach((sum, ways) -> more.merge(sum + 1, ways, (a, b) -> (a + b) % 7));
            sums = more;
        }
        Map<String, Integer> lazy = new HashMap<>();
        lazy.put("a", 2);
        lazy.computeIfAbsent("aa", word -> lazy.get("a") * 2);
        int[] cloned = {1, 0, 0}, copied = {1, 0, 0}, spare = new int[3];
        for (int i = 0; i < 2; i++) {
            int[] next = cloned.clone();
            for (int j = 1; j < 3; j++) next[j] += cloned[j - 1];
            cloned = next;
            for (int j = 0; j < 3; j++) spare[j] = copied[j] + (j > 0 ? copied[j - 1] : 0);
            System.arraycopy(spare, 0, copied, 0, 3);
        }
        long[] state = {0, 1};
        for (int i = 0; i < 3; i++) state = new long[] {state[1], state[0] + state[1]};
        Two[] pairs = {new Two(0, 1), null};
        pairs[1] = new Two(pairs[0].b, 2);
        double[] halves = {1, 0, 0};
        IntStream.range(1, 3).forEach(i -> halves[i] = halves[i - 1] / 2);
        int[] powers = {1, 0, 0};
        for (int i = 1; i < 3; i++) powers[i] = powers[i - 1] * 100000;
        System.out.println(Arrays.stream(copied).max().getAsInt());
        System.exit(0);
    }
    public static void main(String[] words) { new Thread(null, Main::solve, "", 1 << 24).start(); }
}"""


def ran(source, given=""):
    return record(Program(source, given, chosen_language="java"))


@pytest.fixture(scope="module")
def idioms():
    recording = ran(IDIOMS, "4")
    assert (recording.answer, recording.error, recording.notes) == ("2", None, [])
    return recording


@pytest.mark.parametrize(
    ("name", "cells", "reads", "last"),
    [
        ("boxed", [None, None, 1, 2, 3, 5], [(4,), (3,)], "fibonacci(4) + fibonacci(3) = 3 + 2 = 5"),
        ("paths", [[2, 3], [3, 6]], [(0, 1), (1, 0)], "walk(1, 2) + walk(2, 1) = 3 + 3 = 6"),
        ("can", [True, False, True, True, True], [(3,)], "can[3] = true"),
        ("grown", [1, 1, 3, 1, 3], [(3,)], "grown.get(3) * 3 = 1 * 3 = 3"),
        ("runs", [1, 2, 3, 1], [(1,)], "runs.get(5) + 1 = 2 + 1 = 3"),
        ("lazy", [2, 4], [(0,)], 'lazy.get("a") * 2 = 2 * 2 = 4'),
        ("cloned", [[1, 0, 0], [1, 1, 0], [1, 2, 1]], [(2, 2), (1, 1)], "next[2] + cloned[1] = 0 + 1 = 1"),
        ("copied", [[1, 0, 0], [1, 1, 0], [1, 2, 1]], [(1, 2), (1, 1)], "copied[2] + copied[1] = 0 + 1 = 1"),
        ("state", [[0, 1], [1, 1], [1, 2], [2, 3]], [(2, 0), (2, 1)], "state[0] + state[1] = 1 + 2 = 3"),
        ("pairs", [[0, 1], [1, 2]], [(0,)], "(1, 2)"),
        ("halves", [1.0, 0.5, 0.25], [(1,)], "halves[1] / 2 = 0.5 / 2 = 0.25"),
    ],
)
def test_an_idiom_gives_its_table_with_arrows_and_working(idioms, name, cells, reads, last):
    table = idioms.table(name)
    write = table.write(len(table))
    assert (shown(table), list(write.reads), working(write).partition(" = ")[2]) == (cells, reads, last)


def test_a_map_that_is_merged_into_is_unrolled(idioms):
    table = idioms.table("sums")
    assert shown(table)[-1] == [1, 2, 1]
    assert set(last_write(table, 2, 1).reads) == {(1, 0), (2, 1)}
    assert table.write(table.history((2, 1))[0]).reads == ((1, 1),)


def test_a_filled_table_starts_full_and_a_min_has_its_winner(idioms):
    table = idioms.table("coins")
    assert shown(table, 0) == [2**31 - 1] * 5
    assert last_write(table, 4).chosen == ((2,),)
    assert "Math.min(coins[4], coins[2] + 1) = Math.min(Integer.MAX_VALUE, 1 + 1)" in working(table.write(4))


def test_only_the_cells_that_overflowed_are_marked(idioms):
    assert [bool(last_write(idioms.table("powers"), i).faults) for i in (1, 2)] == [False, True]
    assert [bool(last_write(idioms.table("coins"), i).faults) for i in (2, 3, 4)] == [False, True, False]


def test_a_stream_of_the_table_leads_to_the_answer(idioms):
    assert (idioms.main, idioms.table("copied").answer_place) == ("copied", (2, 1))


def test_a_memo_has_its_calls_and_hits(idioms):
    calls = idioms.table("boxed").calls
    assert [calls.arguments(call) for call in calls.hits.nonzero()[0]] == ["2", "3"]


def test_an_index_out_of_range_is_drawn_where_it_points():
    recording = ran(
        """int count(int n) {
            int[][] dp = new int[n][n];
            for (int i = 1; i < n; i++)
                for (int j = 0; j < n; j++)
                    dp[i][j] = dp[i - 1][j + 1] + 1;
            return dp[n - 1][0];
        }""",
        "n = 3",
    )
    assert (recording.error.line, recording.error.at.place) == (5, (0, 3))
    assert "0 to 2" in say(recording.error.message)


def test_a_vast_table_is_filled_without_using_up_the_log():
    recording = ran(
        """static int[][] dp = new int[2000][2000];
        int count(int n) {
            for (int i = 0; i < 2000; i++) for (int j = 0; j < 2000; j++) dp[i][j] = 1;
            for (int i = 1; i < n; i++) for (int j = 1; j < n; j++) dp[i][j] = dp[i - 1][j] + dp[i][j - 1];
            return dp[n - 1][n - 1];
        }""",
        "n = 3",
    )
    table = recording.table(recording.main)
    assert (recording.complete, len(table), shown(table)) == (True, 4, [[1, 1, 1], [1, 2, 3], [1, 3, 6]])


def test_awkward_java_is_recorded_and_prints_what_it_would_have(tmp_path):
    path = Path(__file__).with_name("Awkward.java")
    subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-d", tmp_path, path], check=True)
    plain = subprocess.run(["java", "-cp", tmp_path, "Awkward"], check=True, capture_output=True, text=True)
    recording = ran(path.read_text())
    assert (recording.output.splitlines(), recording.error) == (plain.stdout.splitlines(), None)
    assert shown(recording.table("counts", unrolled=False)) == [7, 3, 0]
