import pytest

from visualizer.languages.memo import without_memo
from visualizer.solver.program.program import Program

HIT = """memo = {}
def f(n):
    if n < 2: return n
    if n in memo: return memo[n]
    memo[n] = f(n - 1) + f(n - 2)
    return memo[n]
"""
MISS = """memo = {}
def f(n):
    if n < 2: return n
    if n not in memo:
        memo[n] = f(n - 1) + f(n - 2)
    return memo[n]
"""
LISTED = HIT.replace("{}", "[-1] * 99").replace("n in memo", "memo[n] != -1")


@pytest.mark.parametrize(
    "source", [HIT, MISS, LISTED, LISTED.replace("!= -1", "is not None").replace("[-1]", "[None]")]
)
def test_python_never_asks_its_memo(source):
    names = {}
    exec(without_memo(Program(source)).source, names)
    names["memo"][5] = 1000
    assert names["f"](10) == 55


@pytest.mark.parametrize(
    ("language", "source", "test"),
    [
        (
            "cpp",
            "int d[9]; int f(int i) { if (!i) return 1; if (d[i] != -1) return d[i]; "
            "return d[i] = f(i - 1); }\nint main() { for (int i = 0; i < 9; i++) d[i] = -1; }",
            "d[i] != -1",
        ),
        (
            "cpp",
            "int d[9]; int f(int i) { int &r = d[i]; if (~r) { return r; } return r = i ? f(i - 1) : 1; }",
            "~r",
        ),
        (
            "cpp",
            "int d[9]; bool s[9]; int f(int i) { if (s[i]) return d[i]; s[i] = true; "
            "return d[i] = f(i - 1); }",
            "s[i]",
        ),
        (
            "cpp",
            "int g() { map<int, int> m; "
            "auto f = [&](auto &&f, int i) -> int { if (m.count(i)) return m[i]; "
            "return m[i] = f(f, i - 1); }; }",
            "m.count(i)",
        ),
        (
            "java",
            "class S { Map<Integer, Integer> m; "
            "int f(int i) { if (m.containsKey(i)) return m.get(i); m.put(i, f(i - 1)); return m.get(i); } }",
            "m.containsKey(i)",
        ),
    ],
)
def test_only_the_test_changes_in_a_compiled_language(language, source, test):
    off = without_memo(Program(source, chosen_language=language))
    assert off.source == source.replace(f"if ({test})", "if ((false))")


@pytest.mark.parametrize(
    "source",
    [
        HIT.replace("{}", "{7: 0}"),
        HIT + "memo[7] = 0\n",
        HIT.replace("memo[n] = f", "memo[n] += f"),
        HIT.replace("f(n - 2)", "memo[n - 2]"),
        "def find(x):\n    if up[x] != x:\n        up[x] = find(up[x])\n    return up[x]\n",
        "def f(n):\n    return n\n",
    ],
)
def test_a_table_that_is_more_than_a_memo_is_left(source):
    assert without_memo(Program(source)) is None
