"""Random recurrences, with small values so that there are many ties."""

from textwrap import indent

_START = """
from functools import cache
a = {a}
kept = last = 0
def better(x, y):
    if x > y:
        return x
    return y
"""
# Each has a form of reading a cell, an outline, and a form of storing a value.
_FRAMES = [
    ("dp[i - {}]", "dp = [0] * 40\nfor i in range(3, 40):\n{}", "dp[i] = {}"),
    ("dp[i - {}]", "dp = [0] * 9\nfor t in range(6):\n  for i in range(8, 2, -1):\n{}", "dp[i] = {}"),
    ("dp[i - {}]", "dp = [1] * 40\nfor i in range(3, 40):\n{}", "dp[i] += {}\ndp[i] %= 3"),
    ("dp.get(i - {}, 0)", "dp = {{0: 1}}\nfor i in range(3, 40):\n{}", "dp[i] = {}"),
    (
        "dp[t - 1][i - {}]",
        "dp = [[0] * 9 for _ in range(7)]\nfor t in range(1, 7):\n  for i in range(3, 9):\n{}",
        "dp[t][i] = {}",
    ),
    (
        "dp[i - {}]",
        "dp = [0] * 9\nfor t in range(6):\n  new = dp[:]\n  for i in range(3, 9):\n{}\n  dp = new",
        "new[i] = {}",
    ),
    (
        "go(i - {})",
        "@cache\ndef go(i):\n    global kept, last\n    if i < 3:\n        return 1\n{}\ngo(40)",
        "return {}",
    ),
    (
        "go(i - {})",
        "dp = {{}}\ndef go(i):\n    global kept, last\n    if i < 3:\n        return 1\n"
        "    if i in dp:\n        return dp[i]\n{}\ngo(40)",
        "dp[i] = {}\nreturn dp[i]",
    ),
]
_EXPRESSIONS = [
    *("max({e}, {e})", "min({e}, {e})", "({e} + {e}) % 3", "({e} or {e})", "({e} and {e})", "({e} | {e})"),
    *("next(({k} for k in (1, 2) if a[i - k]), 0)", "(a[i] | {e})"),
    *("({e} if {e} > 0 else {e})", "({e} if a[i] else {e})", "better({e}, {e})", "({e} > 0)"),
    *("min([{e}, {e}])", "max({k} + a[i - k] for k in (1, 2, 3))", "any({k} for k in (1, 2, 3) if a[i - k])"),
    *("min(({k} for k in (1, 2) if {k}), default=1)", "sorted([{e}, {e}])[0]", "({e}, {e})[a[i] % 2]"),
]
_STATEMENTS = [
    "for v in ({e}, {e}):\n    x = max(x, v)",
    *("x = {e}", "x, y = {e}, {e}", "if a[i]:\n    x = {e}", "if {e} > 0:\n    y = {e}", "last = x"),
    *(
        "if a[i] == 2:\n    kept = {e}",
        "for k in (1, 2):\n    x = max(x, {k})",
        "near = [{e}, {e}]\nx = min(near)",
    ),
    *(
        "for k in (1, 2, 3):\n    if {k} > x:\n        x = {k}",
        "for k in (1, 2):\n    y = min({k} + a[k], y)",
    ),
]


def random_recurrence(chance):
    read, seek_cache, store = chance.choice(_FRAMES)

    def expression(depth):
        if depth and chance.random() < 0.7:
            return filled(chance.choice(_EXPRESSIONS), depth - 1)
        cells = [read.format(back) for back in (1, 1, 2, 2, 3)]
        return chance.choice([*cells, "x", "x", "y", "a[i]", "1", chance.choice(["kept", "last", "0"])])

    def filled(text, depth):
        first, *rest = text.replace("{k}", read.format("k")).split("{e}")
        return first + "".join(expression(depth) + piece for piece in rest)

    lines = ["x = y = 0", *(filled(each, 1) for each in chance.choices(_STATEMENTS, k=chance.randrange(3)))]
    body = "\n".join([*lines, store.format(expression(2))])
    return _START.format(a=chance.choices(range(3), k=41)) + seek_cache.format(indent(body, "    "))
