import pytest

from visualizer.languages.lasting import left_over
from visualizer.solver.program.program import Program


@pytest.mark.parametrize(
    ("language", "source", "names"),
    [
        ("python", "MOD = 7\nseen = set()\ndef f(n):\n    seen.add(n % MOD)", ["seen"]),
        (
            "python",
            "class S:\n    best = 0\n    def f(self, n):\n        self.best = max(self.best, n)",
            ["best"],
        ),
        ("python", "def f(n, memo={}):\n    memo[n] = 1", ["memo"]),
        ("python", "@cache\ndef go(i): return a[i]\ndef f(n): return go(n)", ["go"]),
        ("python", "memo = {}\ndef f(n):\n    memo.clear()\n    memo[n] = 1", []),
        (
            "cpp",
            "const int M = 7; int a[9], b[9];\nint f(int n) { memset(a, 0, 36); a[n] = b[n] = M; }",
            ["b"],
        ),
        ("cpp", "class S { int own[9]; int f(int n) { static int c = 0; own[n] = ++c; } };", ["c"]),
        ("cpp", "int dp[9];\nint f(int n) { int &r = dp[n]; return r = 1; }", ["dp"]),
        (
            "java",
            "class S { static Map<Long, Long> m = new HashMap<>(); int k; void f() { m.put(k++, 1); } }",
            ["m"],
        ),
        ("java", "class S { private static int[] m; void f() { m = new int[9]; m[0] = 1; } }", []),
    ],
)
def test_what_a_call_leaves_changed(language, source, names):
    assert [one.name for one in left_over(Program(source, chosen_language=language))] == names
