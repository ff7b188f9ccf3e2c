"""In C++ and Java, a queue, a heap, a set and a bitset go through the states of the plain run."""

import random
import shutil
import subprocess

import pytest

from tests.tracing.test_changes import on_show, without_repeats
from tests.tracing.test_containers import held, told
from visualizer.base.messages import say
from visualizer.languages.running import record
from visualizer.solver.program.program import Program
from visualizer.tracing.model import End, Nature

# For each declaration: what it is, and the statements that may follow. `@` is its name, and `#` a digit.
CPP_SET = """@.insert(#); @.insert(#); @.emplace(#); @.erase(#); @.insert({#, #}); x = @.insert(#).second;
    if (@.count(#)) @.clear(); if (@.find(#) != @.end()) @.erase(@.begin());"""
CPP = {
    "deque<int> @{3, 1, 4}": (
        Nature.QUEUE,
        """@.push_back(#); @.push_front(#); @.emplace_front(#); if (@.size()) @.pop_back();
        if (@.size()) @.pop_front(); if (@.size()) @.front() += #; if (@.size()) @.back() = #;
        if (@.size() > 1) @[1] += #; sort(@.begin(), @.end()); @.insert(@.begin() + @.size() / 2, #);
        @.resize(#); for (int &each : @) { each++, x++\\ break\\ }""",
    ),
    "queue<int> @": (
        Nature.QUEUE,
        "@.push(#); @.emplace(#); if (@.size()) @.pop(); if (@.size()) @.push(@.front() + 1);",
    ),
    "priority_queue<int> @": (Nature.HEAP, "@.push(#); @.push(#); @.emplace(#); if (@.size()) @.pop();"),
    "set<int> @{2}": (Nature.SET, CPP_SET),
    "unordered_set<int> @": (Nature.SET, CPP_SET),
    "bitset<20> @(5)": (
        Nature.BITS,
        "@ |= @ << #; @ = @ ^ @ << #; @.set(#); @.flip(#); @[#] = 0; @ >>= 1; @.reset(#);",
    ),
}
CPP_HEAD = """#include <bits/stdc++.h>
using namespace std;
#define LIST(items) for (int each : items) printf(" %d", each); puts("")
struct Queue : queue<int> { static void show(queue<int> q) { LIST(q.*&Queue::c); } };
struct Heap : priority_queue<int> { static void show(priority_queue<int> q) { LIST(q.*&Heap::c); } };
void show(queue<int> &q) { Queue::show(q); }
void show(priority_queue<int> &q) { Heap::show(q); }
void show(bitset<20> &b) { for (int at = 0; at < 20; at++) if (b.test(at)) printf(" %d", at); puts(""); }
template <class T> void show(T &items) { LIST(items); }
int main() { int x = 0;
"""
JAVA_QUEUE = """@.add(#); @.offerFirst(#); @.push(#); @.addLast(#); @.poll(); @.pollLast();
    if (!@.isEmpty()) x = @.pop(); @.removeFirstOccurrence(#); @.addAll(List.of(#, #));
    List.of(#).forEach(v -> @.push(v)); @.removeIf(v -> v == #); if (@.size() > 0) @.add(@.peek() + 1);"""
JAVA_SET = """@.add(#); @.add(#); @.remove(#); @.addAll(List.of(#, #)); @.retainAll(List.of(#, #, #, #));
    if (@.contains(#)) @.clear(); List.of(#).forEach(@::add);"""
JAVA = {
    "Deque<Integer> @ = new ArrayDeque<>()": (Nature.QUEUE, JAVA_QUEUE),
    "LinkedList<Integer> @ = new LinkedList<>(List.of(1))": (Nature.QUEUE, JAVA_QUEUE + " @.add(0, #);"),
    "List<Integer> @ = new LinkedList<>(List.of(1))": (Nature.QUEUE, "@.add(#); @.set(0, #); @.add(0, #);"),
    "Queue<Integer> @ = new PriorityQueue<>((a, b) -> b - a)": (
        Nature.HEAP,
        "@.add(#); @.offer(#); @.add(#); @.poll(); @.remove(#);",
    ),
    "Set<Integer> @ = new HashSet<>()": (Nature.SET, JAVA_SET),
    "TreeSet<Integer> @ = new TreeSet<>((a, b) -> a / 2 - b / 2)": (Nature.SET, JAVA_SET + " @.pollLast();"),
    "BitSet @ = new BitSet()": (
        Nature.BITS,
        "@.set(#); @.flip(#); @.clear(#); @.set(#, 12); if (@.get(#)) @.set(1#); @.set(#, false);",
    ),
}
JAVA_HEAD = """import java.util.*;
public class Main {
static void show(Collection<Integer> items) { System.out.println(items.toString().replaceAll("\\\\D", " ")); }
static void show(BitSet bits) { System.out.println(bits.toString().replaceAll("\\\\D", " ")); }
public static void main(String[] words) { int x = 0;
"""
LANGUAGES = {
    "cpp": (CPP, CPP_HEAD, "}", "main.cpp", [["g++", "main.cpp", "-o", "main"], ["./main"]]),
    "java": (JAVA, JAVA_HEAD, "}}", "Main.java", [["javac", "Main.java"], ["java", "Main"]]),
}
STATEMENTS = 40


def drawn(choices, chance):
    template = chance.choice([each.strip() for each in choices.split(";") if each.strip()])
    digits = "".join(str(chance.randrange(8)) if letter == "#" else letter for letter in template)
    return digits.replace("\\", ";")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_steps_are_the_states_of_the_plain_run(language, tmp_path):
    kinds, source, ending, file, commands = LANGUAGES[language]
    if not shutil.which(commands[0][0]):
        pytest.skip("needs the compiler")
    chance = random.Random(1)
    for number, (declaration, (_, choices)) in enumerate(kinds.items()):
        lines = [declaration, choices.partition(";")[0].replace("#", "3")]
        lines += [drawn(choices, chance) for _ in range(STATEMENTS)]
        source += "".join(f"{line}; show(@);\n" for line in lines).replace("@", f"it{number}")
    (tmp_path / file).write_text(source + ending)
    for command in commands:
        plain = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout
    recording = record(Program(source + ending, chosen_language=language))
    assert (recording.output.splitlines(), recording.error) == (plain.splitlines(), None)
    printed = ([*map(int, line.split())] for line in plain.splitlines())
    for number, (declaration, (nature, _)) in enumerate(kinds.items()):
        states = [next(printed) for _ in range(STATEMENTS + 2)]
        table = recording.table(f"it{number}", unrolled=False)
        assert (table.nature, table.is_in_doubt) == (nature, False), declaration
        steps = [(made, on_show(table, made)) for made in (0, *table.step_ends)]
        expected = map(sorted, states) if nature is Nature.SET else states
        shown = without_repeats(held(table, cells) for _, cells in steps)
        assert shown == without_repeats(expected), declaration
        for made, cells in steps if nature is Nature.QUEUE else ():
            ends = {end: tuple(table.keys(place)) for end, place in table.ends(made).items()}
            assert ends == ({End.FRONT: min(cells), End.BACK: max(cells)} if cells else {})


WALK = """walk(int i, int left) {{
    if ({}) return false;
    if (i == 3) return left == 0;
    if (walk(i + 1, left - 2) || walk(i + 1, left)) return true;
    {};
    return false;
}}"""
MEMOS = {
    "cpp": "#include <set>\nstd::set<std::pair<int, int>> dead;\nbool "
    + WALK.format("dead.count({i, left})", "dead.insert({i, left})")
    + "int main() { return walk(0, 5); }",
    "java": "import java.util.*;\npublic class Main {static Set<List<Integer>> dead = new HashSet<>();\n"
    + "static boolean "
    + WALK.format("dead.contains(List.of(i, left))", "dead.add(List.of(i, left))")
    + "public static void main(String[] words) { walk(0, 5); }}",
}


@pytest.mark.parametrize("language", MEMOS)
def test_a_set_that_serves_as_a_memo_counts_its_hits(language):
    if not shutil.which(LANGUAGES[language][-1][0][0]):
        pytest.skip("needs the compiler")
    recording = record(Program(MEMOS[language], chosen_language=language))
    table = recording.table(recording.main)
    assert (table.name, table.calls.hits.sum(), len(told(table)), recording.warnings) == ("dead", 1, 6, [])


@pytest.mark.skipif(not shutil.which("javac"), reason="needs javac")
def test_a_failure_of_the_recorder_is_not_blamed_on_the_length_of_the_run():
    source = """import java.util.*;
        public class Main {
            public static void main(String[] words) {
                List<Integer> lazy = Collections.unmodifiableList(new AbstractList<Integer>() {
                    public int size() { return 1; }
                    public Integer get(int at) { throw new IllegalStateException(); }
                });
                Collections.frequency(Collections.emptyList(), lazy);
                System.out.println(7);
            }
        }"""
    recording = record(Program(source, chosen_language="java"))
    assert (recording.answer, recording.complete) == ("7", False)
    assert "java.lang.IllegalStateException" in say(tuple(recording.notes))
    assert "too long" not in say(tuple(recording.notes))
