"""C++ and Java get the verdict that their judge would give, whichever compiler this computer has."""

import shlex
import shutil
import subprocess
import sys

import pytest

from visualizer.base.messages import InputError, say
from visualizer.base.progress import unwatched
from visualizer.judge.check import check
from visualizer.judge.runner import ready
from visualizer.judge.specs.registry import spec_of
from visualizer.languages.model import Submission
from visualizer.languages.source import BadSource
from visualizer.solver.catalogue import PROBLEMS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other computers are imitated with scripts")
TOOLCHAINS = {"gcc": ["g++"], "clang": ["clang++"], "libc++": ["clang++", "-stdlib=libc++"]}
every_toolchain = pytest.mark.parametrize("toolchain", TOOLCHAINS)


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Makes the PATH hold the linker's tools, and only the scripts that are then given."""
    found = {
        name: shutil.which(name) for name in ("as", "ld", "addr2line", "g++", "clang++", "javac", "java")
    }
    for name in ("as", "ld", "addr2line"):
        if found[name]:
            (tmp_path / name).symlink_to(found[name])
    monkeypatch.setenv("PATH", str(tmp_path))

    def script(name, toolchain=None, before=""):
        if toolchain:
            real, *flags = TOOLCHAINS.get(toolchain, [toolchain])
            if not found[real]:
                pytest.skip(f"no {real}")
            command = [found[real], *flags]
            probe = [*command, "-E", "-x", "c++", "-"]
            if flags and subprocess.run(probe, input=b"#include <cstddef>", capture_output=True).returncode:
                pytest.skip(f"no {toolchain}")
            before += f'\nexec {shlex.join(command)} "$@"'
        (tmp_path / name).write_text(f"#!/bin/sh\n{before}\n")
        (tmp_path / name).chmod(0o755)

    return script


def run(name, source, inputs, language="cpp", time_limit=5):
    problem = PROBLEMS[name]
    with ready(spec_of(problem), Submission(source, language), time_limit) as runner:
        return list(runner.together(map(problem.case_of, inputs), unwatched))


def games(*sizes):
    return [[size, 1, 1, 1, 1] for size in sizes]


def told(responses):
    return [(one.got or one.kind, one.line, say(one.cause)) for one in responses]


def overflow(operation, bits=32):
    return f"Signed integer overflow: {operation} does not fit in {bits} bits."


FUNCTION = """int shared[4];
struct Solution { int minPathSum(vector<vector<int>>& grid) {
    int what = grid[0][0], least = INT_MIN + (what == 3), local[3][3] = {}, *heap = new int[4]();
    if (what == 1) return INT_MAX + what;
    if (what == 2) return -least;
    if (what == 3) return least - what;
    if (what == 4) return LLONG_MAX * what % 11;
    if (what == 5) { vector<int> all{INT_MAX, what}; return accumulate(all.begin(), all.end(), 0); }
    if (what == 6) return heap[what - 7];
    if (what == 7) { delete[] heap; return heap[0]; }
    if (what == 8) return local[1][what - 9];
    if (what == 9) memset(shared, 0, what * 2);
    if (what == 10) return 7 / (what - 10);
    return UINT_MAX + what;
} };
"""


@every_toolchain
def test_a_function_crashes_at_an_overflow_or_a_memory_error(install, toolchain):
    install("g++", toolchain)
    found = told(run("min-path-sum", FUNCTION, [[[what]] for what in range(1, 12)]))
    assert [one[:2] for one in found] == [*(("crashed", line) for line in range(4, 14)), ("10", None)]
    causes = [cause for *_, cause in found]
    # A compiler may swap the operands of a sum or a product.
    assert causes[0] in (overflow("2147483647 + 1"), overflow("1 + 2147483647"))
    assert causes[1:3] == [overflow("-(-2147483648)"), overflow("-2147483647 - 3")]
    assert causes[3] in (overflow(f"{2**63 - 1} * 4", 64), overflow(f"4 * {2**63 - 1}", 64))
    assert causes[4] == overflow("2147483647 + 5")
    for cause, word in zip(causes[5:10], ("heap", "freed", "index -1", "global", "by zero"), strict=True):
        assert word in cause


PROGRAM = """#include <bits/stdc++.h>
#if defined(ONLINE_JUDGE) && defined(ATCODER)
#include <atcoder/all>
#endif
using namespace std; using namespace atcoder;
template <class M, internal::is_modint_t<M>* = nullptr> ostream& operator<<(ostream& out, M m) {
    return out << m.val(); }
template <int id> int modulus_of(dynamic_modint<id> m) { return m.mod(); }
int down(int n) { volatile int kept[4] = {n}; return n ? down(n - 1) + (kept[0] > 0) : 0; }
int main() {
    int n; cin >> n; modint::set_mod(10); int *heap = new int[3]();
    if (n == 2) cout << (INT_MAX - 1) - -n;
    if (n == 3) cout << heap[n];
    if (n == 4) cout << modint998244353(1) / (n - 4);
    if (n == 5) cout << modint(1) / n;
    if (n == 6) cout << modint(1) / 3 - 9 << modulus_of(modint()) << modint1000000007(-2).pow(3) + 9;
    if (n == 7) cout << __gcd(n * 6, 28) << std::__gcd(-4LL, 0LL) << valarray<int>(2, n).sum() << __lg(n);
    if (n == 8) cout << down(1000000);
    if (n == 9) cout << down(-1);
}
"""


@every_toolchain
def test_a_whole_program_wraps_but_crashes_at_a_memory_error(install, toolchain):
    install("g++", toolchain)
    found = told(run("sugoroku", PROGRAM, games(*range(2, 10))))
    assert [one[:2] for one in found] == [
        *(("-2147483648", 12), ("crashed", 13), ("crashed", 14), ("crashed", 15)),
        *(("8101", None), ("14-4142", None), ("1000000", None), ("crashed", 9)),
    ]
    assert "2147483646" in found[0][2] and "wrapped" in found[0][2]
    assert "heap" in found[1][2] and "divided by zero" in found[2][2] and "stack" in found[7][2]


PATHS = """#include <iostream>
int main() {
    int m, n; std::cin >> m >> n;
    int hash = 2000000000; if (%s) hash += hash;
    %s ways = 1;
    for (int i = 1; i < m; i++) ways = ways * (n - 1 + i) / i;
    std::cout << ways;
}
"""


def test_a_wrapped_value_is_named_only_if_the_answer_is_wrong(install):
    install("g++", "gcc")
    right = check(spec_of(PROBLEMS["unique-paths"]), Submission(PATHS % ("m", "long long"), "cpp"))
    assert (right.name, right.caveat) == ("passed", "")
    wrong = check(spec_of(PROBLEMS["unique-paths"]), Submission(PATHS % ("false", "int"), "cpp"))
    assert (wrong.name, wrong.failure.response.line) == ("wrong", 6)
    assert "Signed integer overflow" in say(wrong.failure.response.cause)


OBSTACLES = """struct Solution { int uniquePathsWithObstacles(vector<vector<int>> grid) {
    if (%s) { ranges::reverse(grid); for (auto &row : grid) ranges::reverse(row); }
    vector<int> ways(grid[0].size() + 1); ways[1] = 1;
    for (auto &row : grid)
        for (int j = 0; j < row.size(); j++) ways[j + 1] = row[j] ? 0 : ways[j + 1] + ways[j];
    return ways.back();
} };"""


@pytest.mark.parametrize(("from_the_goal", "name"), [("false", "passed"), ("true", "crashed")])
def test_an_overflow_in_a_dead_end_counts_only_where_the_judge_tests_it(install, from_the_goal, name):
    install("g++", "gcc")
    assert check(spec_of(PROBLEMS["unique-paths"]), Submission(OBSTACLES % from_the_goal, "cpp")).name == name


def test_a_program_is_slow_only_if_it_is_slow_without_the_checks(install):
    install("g++", "gcc")
    source = """int main() {
        int n; cin >> n;
    #ifdef __SANITIZE_ADDRESS__
        if (n == 20) for (;;) {}
    #endif
        if (n == 21) for (;;) {}
        cout << n;
    }"""
    found = told(run("sugoroku", source, games(20, 21, 22), time_limit=1))
    assert [one[:2] for one in found] == [("20", None), ("slow", 6), ("22", None)]


@pytest.mark.parametrize(
    "lack",
    [
        'case "$*" in *sanitize=address*harness*) echo "ld: cannot find -lasan" >&2; exit 1;; esac',
        'case "$*" in *sanitize=address*) echo "error: unsupported -fsanitize=address" >&2; exit 1;; esac',
    ],
    ids=["library", "option"],
)
def test_without_addresssanitizer_the_verdict_says_so_and_overflow_is_still_found(install, lack):
    install("g++", "gcc", lack)
    source = "int uniquePaths(int m, int n) { return m > 1 ? INT_MAX + m : 1; }"
    verdict = check(spec_of(PROBLEMS["unique-paths"]), Submission(source, "cpp"))
    assert verdict.name == "crashed" and "overflow" in say(verdict.failure.response.cause)
    assert "AddressSanitizer" in say(verdict.caveat)


AWKWARD = {
    "names of the class": """class Solution final {
        using ll = long long; template <class T> using V = vector<T>; typedef V<V<ll>> Grid;
        ll minPathSum(Grid &grid, int i, int j) { return grid[i][j]; }
    public:
        ll minPathSum(Grid &&grid, ll most = numeric_limits<int>::max()) noexcept {
            return min(most, minPathSum(grid, 0, 1)); }
    };""",
    "macros": """#define rep(i, n) \\
        for (int i = 0; i < (n); i++)
    #define BEGIN(name) struct name {
    #define METHOD int minPathSum(vector<vector<int>> grid) const
    #ifdef LOCAL
    int minPathSum(int unbalanced) {
    #endif
    BEGIN(Solution) METHOD { int last; rep(i, 1) rep(j, 2) last = grid[i][j]; return last; } };""",
    "a template": "struct Solution { template <class G> auto minPathSum(const G &g) { return g[0][1]; } };",
    "equal overloads": """struct Solution { static int minPathSum(int x) { return x; }
        int minPathSum(const vector<vector<int>> &g) { return minPathSum(g[0][1]); } };""",
    "a label": "public:\nint minPathSum(vector<vector<int>> &g) { return g[0][1]; }",
    "its own main": """int minPathSum(vector<vector<int>> &g) { return g[0][1]; }
        int main() { int n; cin >> n; cout << "Answer: " << n; }""",
    "only its main can call it": """int minPathSum(int g[][9], int m, int n) { return g[0][1]; }
        int main() { int m, n, g[9][9]; cin >> m >> n >> g[0][0] >> g[0][1];
            cout << minPathSum(g, m, n); }""",
}


@pytest.mark.parametrize("source", AWKWARD.values(), ids=AWKWARD)
def test_awkward_cpp_is_called_rightly(install, source):
    install("g++", "gcc")
    assert told(run("min-path-sum", source, [[[3, 7]]])) == [("7", None, "")]


@pytest.mark.parametrize(
    ("toolchain", "line", "said"),
    [
        ("libc++", "#include <ext/pb_ds/assoc_container.hpp>", "Only GCC has the header <ext/pb_ds/assoc_"),
        ("gcc", "#include <boost_like/absent.hpp>", "<boost_like/absent.hpp> is not installed"),
        ("gcc", "#include <atcoder/segtree>", "“atcoder/segtree” is missing"),
        ("gcc", "dsu groups(3);", "“dsu” is missing"),
        ("clang", "dsu groups(3);", "“dsu” is missing"),
        ("gcc", "fenwick_tree<int> sums(3);", "“fenwick_tree” is missing"),
        ("gcc", "atcoder::internal::barrett reducer(3);", "“barrett” is missing"),
        ("clang", "atcoder::internal::barrett reducer(3);", "“barrett” is missing"),
        ("gcc", "int a = misspelt;", "does not compile"),
    ],
)
def test_what_is_missing_is_named_at_its_line(install, toolchain, line, said):
    install("g++", toolchain)
    with pytest.raises(BadSource, match=said) as raised:
        run("sugoroku", f"#include <atcoder/all>\nusing namespace atcoder;\n{line}\nint main() {{}}", [])
    assert raised.value.line == 3


@pytest.mark.parametrize(
    "line",
    [
        "auto f = [](this auto &&self, int n) -> int { return n ? self(n - 1) : 7; }; cout << f(3);",
        "cout << ranges::fold_left(vector{3, 4}, 0, plus{});",
        'std::println("{}", 7);',
    ],
)
def test_recent_cpp_runs_or_is_said_to_be_newer_than_the_compiler(install, line):
    install("g++", "gcc")
    try:
        assert run("sugoroku", f"int main() {{\n{line}\n}}", games(2))[0].got == "7"
    except BadSource as error:
        assert "newer than the installed g++" in str(error) and error.line == 2


@pytest.mark.parametrize(
    "line",
    [
        "Object o = 7; return switch (o) { case Integer i when i > 0 -> i; default -> 0; };",
        "List<Integer> all = List.of(1, 7); return all.getLast();",
    ],
)
def test_recent_java_runs_or_is_said_to_be_newer_than_the_compiler(line):
    if not shutil.which("javac"):
        pytest.skip("no javac")
    try:
        assert run("min-path-sum", f"int f(int[][] grid) {{\n{line}\n}}", [[[0]]], "java")[0].got == "7"
    except BadSource as error:
        assert "needs Java 21" in str(error) and error.line == 2


@pytest.mark.parametrize(
    ("language", "advice"), [("cpp", "or clang.. on the PATH. To install"), ("java", "needs a JDK")]
)
def test_a_stub_is_no_compiler(install, language, advice):
    for name in ("g++", "clang++", "javac", "java"):
        install(name, before='echo "note: no developer tools were found" >&2; exit 1')
    with pytest.raises(InputError, match=advice):
        run("unique-paths", "int f(int m, int n) { return 1; }", [], language)


def test_a_stub_does_not_hide_a_compiler(install):
    install("g++", before="exit 1")
    install("clang++", "clang")
    assert run("min-path-sum", "int f(vector<vector<int>> g) { return 7; }", [[[0]]])[0].got == "7"
