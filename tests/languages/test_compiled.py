"""C++ and Java, with the real compilers. One program serves many checks, as compiling is slow."""

import shutil

import psutil
import pytest

from visualizer.base.messages import InputError, say
from visualizer.base.progress import unwatched
from visualizer.judge.runner import ready
from visualizer.judge.specs.registry import spec_of
from visualizer.languages.cpp import source as cpp_source
from visualizer.languages.cpp.edits import with_line_marks, with_wide_longs
from visualizer.languages.java import source as java_source
from visualizer.languages.model import Submission
from visualizer.languages.outline import entry_of, misfit
from visualizer.languages.source import BadSource, SeveralEntries
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.sugoroku.game import SUGOROKU

needs_cpp = pytest.mark.skipif(
    not (shutil.which("g++") or shutil.which("clang++")), reason="no g++ or clang++ on the PATH"
)
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="no javac on the PATH")


def responses(name, language, source, inputs):
    problem = SUGOROKU if name == "sugoroku" else PROBLEMS[name]
    before = set(psutil.Process().children(recursive=True))
    with ready(spec_of(problem), Submission(source, language), time_limit=2) as runner:
        found = list(runner.together(map(problem.case_of, inputs), unwatched))
    assert set(psutil.Process().children(recursive=True)) <= before
    return found


def outcomes(found):
    return [one.got if one.kind == "answered" else (one.kind, one.line) for one in found]


CPP_FAULTS = """int calls;
class Solution {
    int own = 0;
    int down(int n) { volatile int kept = n; return n ? down(n - 1) + (kept > 0) : 0; }
public:
    long long minPathSum(vector<vector<int>>& grid) {
        int what = grid[0][0];
        cout << "debugging" << endl;
        if (what == 1) return grid[0][5];
        if (what == 2) return grid.at(7)[0];
        if (what == 3) return *(volatile int *)(long)what;
        if (what == 4) return down(-1);
        if (what == 5) return down(400000);
        if (what == 6) while (what > 0) own ^= what;
        return ++calls * 10000000000LL + ++own;
    }
};
int main() { cout << "a test"; }
"""
JAVA_FAULTS = """public class Solution {
    static int calls;
    int own = 0;
    int down(int n) { return n != 0 ? down(n - 1) + 1 : 0; }
    public static void main(String[] args) { System.out.println("a test"); }
    public long minPathSum(int[][] grid) {
        int what = grid[0][0];
        System.out.println(new Pair<>("debugging", new ArrayList<Integer>()));
        if (what == 1) return grid[0][5];
        if (what == 2) return List.of(1).get(7);
        if (what == 3) return ((int[]) null)[0];
        if (what == 4) return down(-1);
        if (what == 5) return down(400000);
        if (what == 6) for (;;) {}
        return ++calls * 10000000000L + ++own;
    }
}
"""


@pytest.mark.parametrize(
    ("language", "source"),
    [pytest.param("cpp", CPP_FAULTS, marks=needs_cpp), pytest.param("java", JAVA_FAULTS, marks=needs_java)],
    ids=["cpp", "java"],
)
def test_a_method_gets_a_fresh_object_and_each_fault_its_line(language, source):
    found = responses("min-path-sum", language, source, [[[what]] for what in (0, 0, 1, 2, 3, 4, 5, 6, 0)])
    assert outcomes(found) == [
        *("10000000001", "20000000001"),
        *[("crashed", line) for line in (9, 10, 11, 4)],
        *("400000", ("slow", 14), "10000000001"),
    ]
    assert "stack overflowed" in say(found[5].cause)
    assert "stack" not in say(found[4].cause)


@pytest.mark.parametrize(
    ("language", "source"),
    [
        pytest.param(
            "cpp", 'int f(int m, int n) { printf("m=%d", m); return 6 / (m - 1); }', marks=needs_cpp
        ),
        pytest.param(
            "java",
            'int f(int m, int n) { System.out.print("m=" + m); return 6 / (m - 1); }',
            marks=needs_java,
        ),
    ],
    ids=["cpp", "java"],
)
def test_what_a_function_prints_is_kept_apart_from_its_answer(language, source):
    problem = PROBLEMS["unique-paths"]
    with ready(spec_of(problem), Submission(source, language)) as runner:
        found = [runner.alone(problem.case_of([[0]] * rows), unwatched) for rows in (1, 3)]
    assert [(one.kind, one.got, one.printed) for one in found] == [
        ("crashed", None, "m=1"),
        ("answered", "3", "m=3"),
    ]


CPP_PROGRAM = """#include <bits/stdc++.h>
#define int long long
using namespace std; int runs, midpoint;
signed main() {
    int n, a, b, p, q;
    std::cin >> n >> a >> b >> p >> q;
    if (n == 20) for (;;) puts("and on and on and on and on and on and on and on and on and on");
    if (n == 21) throw std::runtime_error("no more");
    if (n == 22) return 3;
    printf("debugging\\n%lld\\n", n + q + ++runs + midpoint);
    exit(0);
}
"""
JAVA_PROGRAM = """package contest;
import java.util.*;
public class Main {
    static int runs;
    public static void main(String[] args) { new Thread(null, Main::go, "", 1 << 26).start(); }
    static void go() { Scanner in = new Scanner(new java.io.FileInputStream(java.io.FileDescriptor.in));
        int n = in.nextInt(), a = in.nextInt(), b = in.nextInt(), p = in.nextInt(), q = in.nextInt();
        if (n == 21) in.nextInt();
        if (n == 20) for (;;) System.out.println("and on".repeat(99));
        if (n == 22) System.exit(3);
        System.out.println("debugging\\n" + (n + q + ++runs));
        System.exit(0);
    }
}
"""


@pytest.mark.parametrize(
    ("language", "source"),
    [pytest.param("cpp", CPP_PROGRAM, marks=needs_cpp), pytest.param("java", JAVA_PROGRAM, marks=needs_java)],
    ids=["cpp", "java"],
)
def test_a_whole_program_starts_afresh_on_each_case(language, source):
    found = responses("sugoroku", language, source, [[n, 1, 1, 1, 5] for n in (10, 10, 21, 22, 20, 10)])
    assert outcomes(found[:4]) == ["16", "16", ("crashed", 8), ("crashed", None)]
    assert (found[4].kind, found[5].got) == ("slow", "16")


@needs_cpp
def test_atcoders_modint_is_supplied():
    source = """#include <iostream>
    #include <atcoder/all>
    using mint = atcoder::modint998244353;
    int main() {
        int n; std::cin >> n;
        mint half = 1 / mint(2);
        std::cout << (half.pow(n) * 8 - 2 + mint(-1) + mint(5).inv() * 15LL).val();
    }"""
    assert outcomes(responses("sugoroku", "cpp", source, [[3, 1, 1, 1, 1], [4, 1, 1, 1, 1]])) == [
        "1",
        "499122177",
    ]


@needs_cpp
def test_a_long_has_64_bits_as_on_a_judge():
    source = "long f(int m, int n) { long big = 1L << 40; return min(big + m, LONG_MAX); }"
    assert outcomes(responses("unique-paths", "cpp", source, [[[0]]])) == [str(2**40 + 1)]


def test_only_a_lone_long_is_widened():
    kept = 'long long a = 1LL; long double b = 1.0L; long unsigned long c; puts("long 1L"); // long\n'
    assert with_wide_longs(kept) == kept
    assert (
        with_wide_longs('unsigned long a = 1ul, b = ULONG_MAX; scanf("%ld", (long int *)&a);')
        == 'unsigned long long a = 1ull, b = ULLONG_MAX; scanf("%lld", (long long int *)&a);'
    )
    assert with_wide_longs("#define ll long\nll a;") == "#define ll long long\nll a;"


CPP_METHODS = """vector<int> solve(const vector<string> &board) { return {rows(board), board[0][1] - '0'}; }
int rows(vector<string> board) { return board.size(); }"""
JAVA_METHOD = """```java
public int[] solve(List<String> board) { return new int[] {board.size(), board.get(0).charAt(1) - '0'}; }
```"""


@pytest.mark.parametrize(
    ("language", "source"),
    [pytest.param("cpp", CPP_METHODS, marks=needs_cpp), pytest.param("java", JAVA_METHOD, marks=needs_java)],
    ids=["cpp", "java"],
)
def test_methods_may_come_without_their_class(language, source):
    assert outcomes(responses("max-score", language, source, [["E7", "XS"]])) == ["[2,7]"]


@pytest.mark.parametrize(
    "language", [pytest.param("cpp", marks=needs_cpp), pytest.param("java", marks=needs_java)]
)
def test_a_compile_error_is_at_the_users_line(language):
    with pytest.raises(BadSource, match="misspelt") as raised:
        responses("unique-paths", language, "// mine\r\nint f(int m, int n) {\r\n  return misspelt;\r\n}", [])
    assert raised.value.line == 3


@pytest.mark.parametrize(("language", "advice"), [("cpp", "sudo apt install g"), ("java", "default-jdk")])
def test_a_missing_compiler_says_what_to_install(language, advice, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("sys.platform", "linux")
    with pytest.raises(InputError, match=advice):
        responses("unique-paths", language, "int f(int m, int n) { return 1; }", [])


def outline(source, reader=cpp_source):
    return reader.outline_of(reader.parsed(source))


def entry(source, reader=cpp_source):
    return entry_of(outline(source, reader), spec_of(PROBLEMS["unique-paths"]).signature, None)


@pytest.mark.parametrize(
    ("source", "label"),
    [
        ("int go(int i, int j) { return go(i, j); } int count(int m, int n) { return go(m, n); }", "count"),
        ("struct A { int go(int i, int j) {} int f(int m, int n) { return this->go(m, n); } };", "A.f"),
        ("int f(int m, int n) { return 1; } int main() { cin >> m >> n; }", "main"),
        ("int f(int m, int n) { return '}'; } int main() { cin.tie(0); /* cin >> m */ }", "f"),
        (
            'int f(int m, int n) { puts(R"x(} int g(int m, int n) { )x"); } int main() { puts("cin >>"); }',
            "f",
        ),
        ("int uniquePaths(int m, int n) {} int main() { cin >> m >> n; }", "uniquePaths"),
        (
            "struct Solution { int uniquePaths(int m, int n) {} int g(int m, int n) {} };",
            "Solution.uniquePaths",
        ),
        ("auto fast = []() { return 0; }(); int a[] = {1}; int f(int m, int n) const { }", "f"),
        ("int f(int m, int n, int most = numeric_limits<int>::max(), pair<int, int> at = {0, 0}) {}", "f"),
        ("class A { int g(int m, int n) {} public: auto f(int m, int n) -> long {} };", "A.f"),
        ("struct A { int f(int m, int n, int k = 0); }; int A::f(int m, int n, int k) {}", "A.f"),
        ("template <class T = int> T f(T m, T n) {} auto show(int m, int n) -> void {}", "f"),
        ("using ll = long long; ll square(ll x) {} ll f(vector<vector<ll>> const &grid) {}", "f"),
        ("struct P { P(int m, int n) {} int operator()(int m, int n) {} }; int f(int m, int n) {}", "f"),
    ],
)
def test_the_entry_of_cpp_is_what_a_judge_would_call(source, label):
    assert entry(source).label == label


@pytest.mark.parametrize(
    ("members", "name"),
    [
        ("@Deprecated int f(final int grid[][]) throws Exception { }", "f"),
        ('@SuppressWarnings({"a)", "}"}) int f(Map<Integer, List<int[]>> grid) { }', "f"),
        ("private int g(int m, int n) { } int f(int m, int n) { }", "f"),
        ("int g(int m, int n) { } int f(int m, int n) { IntBinaryOperator h = this::g; }", "f"),
        ("int f(int m, int n) { } void main() { new Scanner(System . in); }", "main"),
        ('int f(int m, int n) { } void main() { print("System.in"); /* System.in */ }', "f"),
        ("int uniquePaths(int m, int n) { } void main() { new Scanner(System.in); }", "uniquePaths"),
    ],
)
def test_the_entry_of_java_is_what_a_judge_would_call(members, name):
    assert entry(f"class Main {{ {members} }}", java_source).name == name


def test_only_javas_code_is_rewritten_and_lines_stay():
    source = 'package\na;\npublic class É { void f() { g("System.exit(0)"); java.lang.System\n.exit(1); } }'
    assert java_source.for_the_harness(source) == (
        '\n\n class É { void f() { g("System.exit(0)"); dpv.Harness.exit\n(1); } }'
    )


def test_an_unclear_or_unfit_entry_is_explained():
    found = outline("int f(int m, int n) {} int g(int m, int n) {}")
    with pytest.raises(SeveralEntries, match="f, g"):
        entry_of(found, spec_of(PROBLEMS["unique-paths"]).signature, None)
    assert entry_of(found, spec_of(PROBLEMS["unique-paths"]).signature, "g").name == "g"
    assert entry_of(found, spec_of(PROBLEMS["dungeon"]).signature, None) is None
    assert "takes (m, n)" in str(misfit(found, spec_of(PROBLEMS["dungeon"]).signature, None))


def test_only_code_that_prints_gets_a_line_mark():
    silent = 'auto a = R"(" puts(x) )"; /* cout << 1; */ int b = 1\'000; void f() { log.printf("cout << "); }'
    assert with_line_marks(silent) == silent
    mark = r'(printf("\001%d\002", __LINE__), '
    assert with_line_marks('#define say(x) \\\n  ::puts(x)\nvoid f() { std::printf("é"); puts(""); }') == (
        f'#define say(x) \\\n  {mark}::puts)(x)\nvoid f() {{ {mark}std::printf)("é"); {mark}puts)(""); }}'
    )
    java = 'void f() { g("out.print(1)");\nout.println(1); }'
    assert java_source.with_line_marks(java) == java.replace("\nout", '\nout.append("\\0012\\002")')
