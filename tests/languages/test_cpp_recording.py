"""Unchanged C++ gives its answer and a true table, with either compiler."""

import json
import shutil

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from tests.tracing.recorded import shown, working, writes
from visualizer.base.messages import say
from visualizer.languages.cpp import runner
from visualizer.languages.running import record
from visualizer.languages.source import BadSource
from visualizer.solver.program.program import Program

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
HEAD = "#include <bits/stdc++.h>\nusing namespace std;\n"


@pytest.fixture(params=[False, True], ids=["g++", "clang++"])
def either(request, monkeypatch):
    """Only that compiler is on offer."""
    installed = runner.compilers
    if request.param and not shutil.which("clang++"):
        pytest.skip("needs clang++")
    monkeypatch.setattr(
        runner,
        "compilers",
        lambda progress: (one for one in installed(progress) if one.is_clang == request.param),
    )


def run(source, text=""):
    return record(Program(HEAD + source, text, None, "cpp"))


IDIOMS = """
#define rep(i, n) for (register int i = 1; i <= (n) - 1; ++i)
template <class T> bool chmin(T &a, T b) { if (a > b) { a = b; return true; } return false; }
struct Mod {
    int x;
    Mod(int x = 0) : x(x % 7) {}
    Mod operator+(Mod o) const { return x + o.x; }
};
struct Best { int score, ways; };
long long huge[105][100005], memo[9];
long long fib(int i) {
    long long &ret = memo[i];
    if (ret != -1) return ret;
    return ret = i < 2 ? i : fib(i - 1) + fib(i - 2);
}
signed main() {
    int n = 4, a[n], grid[n][n];
    for (int i = 0; i < n; i++) cin >> a[i];
    memset(grid, 0, sizeof grid);
    memset(memo, -1, sizeof memo);
    vector<int> least(n, 5), grown{1};
    vector<bool> can(n);
    vector<pair<int, int>> pairs(n);
    vector<Best> best(n);
    vector<Mod> mods(n, 3);
    array<double, 4> halves{1};
    map<int, int> seen;
    can[0] = true;
    rep(i, n) {
        grid[i][i] = grid[i - 1][i - 1] + a[i];
        chmin(least[i], least[i - 1] + a[i] - 3);
        grown.push_back(grown[i - 1] * 2);
        can[i] = can[i - 1] || a[i] > 9;
        pairs[i].first = pairs[i - 1].first + 2;
        best[i] = {best[i - 1].score + 1, 7};
        mods[i] = mods[i - 1] + mods[i - 1];
        halves[i] = halves[i - 1] / 2;
        seen[i * 10] = seen[i * 10 - 10] + 1;
        (huge[1][i] += huge[1][i - 1] + 5) %= 7;
    }
    cout << fib(6) + *max_element(grown.begin(), grown.end()) << endl;
}
"""


def test_each_idiom_is_a_table_with_its_working(either):
    recording = run(IDIOMS, "1 2 3 4")
    assert (recording.answer, recording.error, recording.warnings) == ("16", None, [])
    tables = {name: recording.table(name) for name in recording.tables}
    last = {name: working(table.write(len(table))) for name, table in tables.items() if len(table)}
    assert last["grid"] == "grid[3][3] = grid[2][2] + a[3] = 5 + 4 = 9"
    assert last["least"] == "least[3] = min(least[3], least[2] + a[3] - 3) = min(5, 4 + 4 - 3) = 5"
    assert last["grown"] == "grown[3] = grown[2] * 2 = 4 * 2 = 8"
    assert last["mods"] == "mods[3] = mods[2] + mods[2] = 5 + 5 = 3"
    assert last["seen"] == "seen[30] = seen[20] + 1 = 2 + 1 = 3"
    assert last["huge"].endswith("= (0 + (3 + 5)) % 7 = 1")
    assert shown(tables["a"]) == [1, 2, 3, 4]
    assert shown(tables["can"]) == [True] * 4
    assert shown(tables["halves"]) == [1, 0.5, 0.25, 0.125]
    assert shown(tables["pairs"]) == [[0, 0], [2, 0], [4, 0], [6, 0]]
    assert shown(tables["best"])[1:] == [[1, 7], [2, 7], [3, 7]]
    assert shown(tables["memo"])[:7] == [0, 1, 1, 2, 3, 5, 8]
    assert set(tables["memo"].write(7).reads) == {(5,), (4,)}


def test_a_global_table_that_a_lambda_fills_before_main():
    recording = run(
        "int f[4] = {1};\nint ready = [] { for (int i = 1; i < 4; i++) f[i] = f[i - 1] * 3; return 0; }();\n"
        "int main() { cout << f[3]; }"
    )
    table = recording.table(recording.main)
    assert (recording.answer, working(table.write(3))) == ("27", "f[3] = f[2] * 3 = 9 * 3 = 27")


REOPENS = """
#define FROM(name) std::freopen(name, "r", stdin)
int main() { FROM("in.txt"); freopen("out.txt", "w", stdout); int n; cin >> n; cout << "freopen" << n + 1; }
"""


@pytest.mark.parametrize("clash", ["", "int dpv;"], ids=["recorded", "plain"])
def test_a_program_that_reopens_its_streams_keeps_the_input_and_the_output(clash):
    recording = run(clash + REOPENS, "4")
    assert recording.answer == "freopen5"
    assert any("without its steps" in say(note) for note in recording.notes) == bool(clash)


def test_each_way_to_put_an_entry_in_a_map_has_its_working():
    recording = run("""
int main() {
    map<int, int> dp{{0, 1}};
    vector<unordered_map<int, int>> rows(2);
    dp.insert({1, dp[0] + 1});
    dp.emplace(2, dp[1] * 3);
    dp.insert(make_pair(3, dp[2] + dp[1]));
    bool is_new = dp.try_emplace(3, dp[0]).second;
    dp.insert_or_assign(0, dp[3] - 1);
    rows[0].emplace(5, 2);
    rows[1].emplace(6, rows[0][5] + is_new);
    cout << dp[0];
}""")
    assert [working(write) for write in writes(recording.table("dp"))] == [
        "dp[1] = dp[0] + 1 = 1 + 1 = 2",
        "dp[2] = dp[1] * 3 = 2 * 3 = 6",
        "dp[3] = dp[2] + dp[1] = 6 + 2 = 8",
        "dp[0] = dp[3] - 1 = 8 - 1 = 7",
    ]
    assert (recording.answer, recording.table("rows").write(2).reads) == ("7", ((0, 0),))


def test_a_sum_with_a_start_and_the_fields_of_a_cell_have_their_arrows():
    recording = run("""
int main() {
    vector<long> sums{1, 2, 0};
    vector<pair<int, int>> pairs{{1, 2}, {3, 4}};
    sums[2] = accumulate(sums.begin(), sums.begin() + 2, 1L) % 7;
    pairs[1].second += pairs[0].second;
    auto &first = pairs[0];
    first.second *= pairs[1].first;
}""")
    sums, pairs = recording.table("sums"), recording.table("pairs")
    assert (sums.write(1).reads, working(sums.write(1))[-11:]) == (((0,), (1,)), "= 4 % 7 = 4")
    assert working(pairs.write(1)) == "pairs[1].second = pairs[1].second + pairs[0].second = 4 + 2 = 6"
    assert shown(pairs) == [[1, 6], [3, 6]]


ROLLING = """
int turns[2][SIZE], copied[SIZE], fresh[SIZE], swapped[SIZE], spare[SIZE];
int main() {
    vector<int> held(SIZE, 9);
    turns[0][0] = copied[0] = swapped[0] = held[0] = 1;
    for (int i = 1; i < 5; i++) {
        memset(turns[i % 2], -1, sizeof turns[0]);
        memset(fresh, 0, sizeof fresh);
        fill(spare, spare + SIZE, i);
        vector<int> next(SIZE, i);
        for (int j = 0; j < i; j++) {
            turns[i % 2][j + 1] = turns[(i - 1) % 2][j] + 2;
            fresh[j + 1] = copied[j] + 2;
            spare[j + 1] = swapped[j] + 2;
            next[j + 1] = held[j] + 2;
        }
        memcpy(copied, fresh, sizeof copied);
        swap(swapped, spare);
        held = next;
    }
}"""


def test_a_huge_rolling_array_shows_what_a_small_one_does():
    small, huge = (run(ROLLING.replace("SIZE", size)) for size in ("5", "100005"))
    assert len(small.tables) == 4
    for name in small.tables:
        assert shown(huge.table(name)) == shown(small.table(name)), name


def test_an_index_outside_a_raw_arrays_row_ends_the_run():
    recording = run(
        "int dp[3][3];\nint main() {\nfor (int j = 1; j <= 3; j++) dp[1][j] = dp[1][j - 1] + 1;\n}"
    )
    assert (recording.error.line, recording.error.at.place) == (5, (1, 3))


CELL = st.builds("dp[{}][{}]".format, st.integers(0, 2), st.integers(0, 2))
ROW, VALUE = st.builds("dp[{}]".format, st.integers(0, 2)), st.integers(1, 9)
CHANGE = st.one_of(
    st.builds("{} = {} + {};".format, CELL, CELL, VALUE),
    st.builds("{} += {};".format, CELL, CELL),
    st.builds("{}++;".format, CELL),
    st.builds("swap({}, {});".format, CELL, CELL),
    st.builds("swap({}, {});".format, ROW, ROW),
    st.builds("{{ int &r = {}; r -= {}; }}".format, CELL, VALUE),
    st.builds("{{ int *p = &{}; *p = {}; }}".format, CELL, VALUE),
    st.builds("fill(begin({0}), end({0}), {1});".format, ROW, VALUE),
    st.builds("sort(begin({0}), end({0}));".format, ROW),
    st.builds("for (auto &x : {}) x += {};".format, ROW, VALUE),
    st.builds("tie({}, {}) = make_pair(4, 5);".format, CELL, CELL),
)
KINDS = ("int @[3][3] = {};", "vector<vector<int>> @(3, vector<int>(3));", "array<array<int, 3>, 3> @{};")
PRINT = (
    "template <class T> constexpr void print(T &t) { for (int i = 0; i < 9; i++) "
    "printf(\"%c%d\", i ? ',' : '[', t[i / 3][i % 3]); puts(\"]\"); }\n"
)


@seed(24)
@settings(max_examples=3, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(changes=st.lists(CHANGE, min_size=15, max_size=20))
def test_the_table_on_show_is_the_one_that_the_program_prints(either, changes):
    # Counting in the corner after each change marks where its steps end.
    body = "".join(
        "\n".join([kind, "@[0][0] = 1;", *(f"{each}\n@[2][2] += 1; print(@);" for each in changes)])
        .replace("dp", "@")
        .replace("@", f"t{number}")
        + "\n"
        for number, kind in enumerate(KINDS)
    )
    source = f"{PRINT}int main() {{\n{body}}}"
    recording = run(source)
    printed = iter(map(json.loads, recording.output.split()))
    lines = (HEAD + source).split("\n")
    for number in range(len(KINDS)):
        table = recording.table(f"t{number}", unrolled=False)
        marks = [step for step in range(1, len(table) + 1) if "print(" in lines[table.write(step).line - 1]]
        assert len(marks) == len(changes)
        for step in marks:
            assert [cell for row in shown(table, step) for cell in row] == next(printed)


@pytest.mark.parametrize("slip", ["return k;", "int k = 0 return k;", "return 0"])
def test_a_slip_of_the_pen_is_reported_without_waiting_for_another_compiler(slip, monkeypatch):
    installed, tried = runner.compilers, []
    monkeypatch.setattr(
        runner, "compilers", lambda progress: (tried.append(one) or one for one in installed(progress))
    )
    with pytest.raises(BadSource) as raised:
        run(f"int main() {{\n{slip} }}")
    assert (raised.value.line, len(tried)) == (4, 1)


ROWS = """
int whole[2][3][2];
int main() {
    int n = 3, dp[n][2];
    fill(dp[0], dp[n], 7);
    fill(&whole[0][0][0], &whole[2][0][0], 1);
    for (int i = 1; i < n; i++) dp[i][0] = dp[i - 1][0] + whole[1][i][1];
    cout << *max_element(&dp[0][0], &dp[n][0]) + count(dp[0], dp[n], 7);
    // more
}
"""


def test_a_range_may_end_just_past_the_last_row(either):
    recording = run(ROWS)
    assert (recording.answer, recording.error, recording.warnings) == ("13", None, [])
    assert shown(recording.table("dp")) == [[7, 7], [8, 7], [9, 7]]


def test_a_range_may_not_begin_there():
    assert "Index 3 is out of range" in say(
        run(ROWS.replace("// more", "fill(dp[n], dp[n] + 2, 0);")).error.message
    )


NEAREST_FIRST = """
int main() {
    int n = 3, g[3][3] = {{0, 1, 4}, {1, 0, 1}, {4, 1, 0}};
    vector<int> far{0, 99, 99}, done(n);
    for (int i = 0; i < n; i++) {
        int t = -1;
        for (int j = 0; j < n; j++) if (!done[j] && (t < 0 || far[j] < far[t])) t = j;
        done[t] = 1;
        for (int j = 0; j < n; j++) far[j] = min(far[j], far[t] + g[t][j]);
    }
    cout << far[2];
}
"""


def test_an_index_that_a_search_found_is_no_sweep_and_gets_no_warning():
    recording = run(NEAREST_FIRST)
    assert (recording.answer, recording.main, recording.warnings) == ("2", "far", [])
