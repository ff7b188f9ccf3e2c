"""Ways of writing a DP. Each is given a list of small numbers, `a`, and a size, `n`."""

from textwrap import dedent

from hypothesis import strategies as st

INPUTS = st.tuples(st.lists(st.integers(1, 4), min_size=2, max_size=6), st.integers(2, 9))

# In each, the answer is a cell's value, or -1 where there is none.
CHOICES = {
    "longest rise": """
        dp = [1] * len(a)
        for i in range(len(a)):
            for j in range(i):
                if a[j] < a[i]:
                    dp[i] = max(dp[i], dp[j] + 1)
            dp[i] = max(dp[i], 1)
        print(max(dp))""",
    "ties with unwritten cells": """
        dp = [0] * (len(a) + 2)
        for i in range(2, len(a) + 1):
            dp[i] = max(dp[i - 1], dp[i - 2] + a[i - 1] - 3)
        print(max(dp))""",
    "running best": """
        dp = [0] * (len(a) + 1)
        best = -99
        for i in range(len(a)):
            dp[i + 1] = max(dp[i] + a[i] - 3, a[i] - 3)
            best = max(best, dp[i + 1])
        print(best)""",
    "running best of a variable": """
        dp = [0] * (len(a) + 1)
        best = -99
        for i in range(len(a)):
            here = max(dp[i] + a[i] - 3, a[i] - 3)
            dp[i + 1] = here
            best = max(best, here)
        print(best)""",
    "the new candidate first": """
        dp = [0] * (n + 1)
        for i in range(1, n + 1):
            best = 99
            for j in range(max(0, i - 3), i):
                best = min(dp[j] + a[j % len(a)], best)
            dp[i] = best
        print(dp[n])""",
    "if better": """
        dp = [0] * (n + 1)
        for i in range(1, n + 1):
            best = 99
            for j in range(max(0, i - 3), i):
                cost = dp[j] + a[j % len(a)]
                if cost < best:
                    best = cost
            dp[i] = best
        print(dp[n])""",
    "unreachable": """
        dp = [0] + [float("inf")] * n
        for i in range(1, n + 1):
            dp[i] = min([dp[i - c - 1] + 1 for c in a if c < i] + [float("inf")])
        print(-1 if dp[n] == float("inf") else dp[n])""",
    "unreachable and unwritten": """
        dp = [0] + [99] * n
        for i in range(n):
            if dp[i] < 99:
                for c in a + [1]:
                    if i + 2 * c <= n:
                        dp[i + 2 * c] = min(dp[i + 2 * c], dp[i] + 1)
        print(dp[n] if dp[n] < 99 else -1)""",
    "a window": """
        dp = [0] * (n + 1)
        for i in range(1, n + 1):
            dp[i] = max(dp[max(0, i - 3):i]) + a[i % len(a)] - 2
        print(dp[-1])""",
    "in place": """
        dp = [0] * (n + 1)
        for w in a:
            for j in range(n, w - 1, -1):
                dp[j] = max(dp[j], dp[j - w] + w * w % 5)
        print(max(dp))""",
    "in place, best on the way": """
        dp = [0] * 3
        best = -99
        for w in a:
            for j in (2, 1):
                dp[j] = max(dp[j - 1], dp[j] - 1) + w - 3
                best = max(best, dp[j])
        print(best)""",
    "copied": """
        dp = [0] * (n + 1)
        for w in a:
            new = dp[:]
            for j in range(w, n + 1):
                if dp[j - w] + w * w % 5 > new[j]:
                    new[j] = dp[j - w] + w * w % 5
            dp = new
        print(max(dp))""",
    "swapped": """
        old, new = [0] * 3, [0] * 3
        for w in a:
            for j in range(3):
                new[j] = max(old[j - 1], old[j - 2]) + w * j % 3
            old, new = new, old
        print(max(old))""",
    "rebuilt": """
        dp = [0, 0]
        for w in a * 3:
            new = [0, 0]
            new[0] = max(dp)
            new[1] = dp[0] + w
            dp = new
        print(max(dp))""",
    "two rows": """
        dp = [[0] * 3 for _ in range(2)]
        for i in range(1, len(a) + 1):
            for j in range(3):
                dp[i % 2][j] = max(dp[(i - 1) % 2][j - 1], dp[(i - 1) % 2][j]) + a[i - 1] * j % 3
        print(max(dp[len(a) % 2]))""",
    "rebuilt dictionaries": """
        dp = {0: 0}
        for w in a:
            new = {}
            for k, v in dp.items():
                for to in (k, (k + w) % 4):
                    new[to] = max(new.get(to, -99), v + (to - w) % 3 - 1)
            dp = new
        print(max(dp.values()))""",
    "copied dictionaries": """
        dp = {0: 0}
        for w in a:
            new = dict(dp)
            for k in dp:
                new[(k + w) % 5] = max(new.get((k + w) % 5, -99), dp[k] + w - 2)
            dp = new
        print(max(dp.values()))""",
    "a dictionary that is overwritten": """
        dp = {}
        for w in a * 2:
            dp[w] = max(dp.get(w - 1, 0) + 1, dp.get(w + 1, 0) - 1) % 4
        print(max(dp.values()))""",
    "a list of dictionaries": """
        dp = [{0: 0}] + [{} for _ in a]
        for i, w in enumerate(a):
            for k in dp[i]:
                for to in (k, (k + w) % 3):
                    dp[i + 1][to] = min(dp[i + 1].get(to, 99), dp[i][k] + to % 2)
        print(max(dp[-1].values()))""",
    "pairs for keys": """
        dp = {(0, 0): 0, (0, 1): 0}
        for i, w in enumerate(a):
            for j in range(2):
                dp[i + 1, j] = max(dp[i, j], dp.get((i, j - 1), -9) + w)
        print(dp[len(a), 1])""",
    "the best of the rows": """
        dp = [[0] * 4 for _ in range(len(a) + 1)]
        for i in range(len(a)):
            for j in range(3):
                dp[i + 1][j + 1] = min(dp[i][j], dp[i][j + 1], dp[i + 1][j]) + 1 if a[i] > j else 0
        print(max(map(max, dp)))""",
    "common subsequence": """
        b = a[::-1] + a
        dp = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
        for i in range(len(a)):
            for j in range(len(b)):
                if a[i] == b[j]:
                    dp[i + 1][j + 1] = dp[i][j] + 1
                else:
                    dp[i + 1][j + 1] = max(dp[i][j + 1], dp[i + 1][j])
        print(dp[-1][-1])""",
    "a diagonal in a variable": """
        dp = [0] * (len(a) + 1)
        for x in a[::-1]:
            corner = 0
            for j in range(len(a)):
                above = dp[j + 1]
                dp[j + 1] = corner + 1 if a[j] == x else max(above, dp[j])
                corner = above
        print(dp[-1])""",
    "intervals": """
        dp = [[0] * len(a) for _ in a]
        for i in reversed(range(len(a))):
            for j in range(i + 1, len(a)):
                dp[i][j] = min(dp[i][k] + dp[k + 1][j] for k in range(i, j)) + sum(a[i:j + 1])
        print(dp[0][-1])""",
    "a helper": """
        def better(x, y):
            if x > y:
                return x
            return y
        dp = [0] * (n + 2)
        for i in range(2, n + 2):
            dp[i] = better(dp[i - 1], dp[i - 2] + a[i % len(a)]) + max(0, i - 99)
        print(dp[-1])""",
    "a scratch list": """
        dp = [0] * (n + 1)
        for i in range(1, n + 1):
            near = [dp[i - c] + c % 3 for c in a if c <= i] or [0]
            dp[i] = max(near)
        print(dp[n])""",
    "a cached bitmask": """
        from functools import cache
        @cache
        def go(mask, last=0):
            if mask == 15:
                return 0
            best = 99
            for j in range(4):
                if not mask >> j & 1:
                    best = min(best, a[(last + j) % len(a)] + go(mask | 1 << j, last=j))
            return best
        print(go(0))""",
    "a cached generator": """
        from functools import cache
        @cache
        def go(i):
            return 0 if i <= 0 else min(go(i - c) + c * c % 3 for c in a)
        print(go(2 * n))""",
    "a memo": """
        memo = {}
        def go(i, j):
            if i <= 0 or j <= 0:
                return 0
            if (i, j) in memo:
                return memo[i, j]
            best = max(go(i - 1, j), go(i, j - 1) + a[(i * j) % len(a)])
            memo[i, j] = best
            return best
        print(go(n, 3))""",
    "a memo in a list": """
        memo = [-1] * (2 * n + 1)
        def go(i):
            if i <= 0:
                return 0
            if memo[i] == -1:
                memo[i] = max(go(i - 1), go(i - 2) + a[i % len(a)])
            return memo[i]
        print(go(2 * n))""",
}

OTHERS = {
    "sums": """
        dp = [1] + [0] * (2 * n)
        for c in a:
            for j in range(c, 2 * n + 1):
                dp[j] += dp[j - c]
                dp[j] %= 7
        print(dp[-1])""",
    "or": """
        dp = [True] + [False] * (2 * n)
        for c in a:
            for j in range(2 * n, c - 1, -1):
                dp[j] = dp[j] or dp[j - c]
        print(dp[n])""",
    "bars": """
        dp = [True] + [False] * (2 * n)
        for c in a:
            for j in range(2 * n, c - 1, -1):
                dp[j] |= dp[j - c]
        print(dp[n])""",
    "any": """
        dp = [True] + [False] * (2 * n)
        for i in range(1, 2 * n + 1):
            dp[i] = any(dp[i - c - 1] for c in a if c < i)
        print("Yes" if dp[-1] else "No")""",
    "a test alone": """
        dp = [True] + [False] * (2 * n)
        for i in range(1, 2 * n + 1):
            for c in a:
                if c <= i and dp[i - c]:
                    dp[i] = True
        print(dp[-1])""",
    "a running total": """
        dp, total = [1] * (2 * n), 0
        for i in range(1, 2 * n):
            total = max(total, dp[i - 1] + a[i % len(a)] - 3)
            dp[i] = total
        print(dp[-1])""",
    "two cells in one statement": """
        dp = [[0, 0] for _ in range(2 * n)]
        for i in range(1, 2 * n):
            w = a[i % len(a)]
            dp[i][0], dp[i][1] = max(dp[i - 1]), dp[i - 1][0] + w if w > 1 else 0
        print(max(dp[-1]))""",
    "two tables": """
        held, sold = [-9] * (2 * n), [0] * (2 * n)
        for i in range(1, 2 * n):
            held[i] = max(held[i - 1], sold[i - 1] - a[i % len(a)])
            sold[i] = max(sold[i - 1], held[i - 1] + a[i % len(a)])
        print(sold[-1])""",
    "appended": """
        dp = [0, 1]
        for w in a * 3:
            dp.append(max(dp[-1], dp[-2] + w))
        print(dp[-1])""",
    "popped": """
        dp = [0, 1, 2]
        for w in a * 3:
            dp.append(max(dp[-1], dp[-2] + w))
            if w == 2:
                dp.pop(0)
        print(dp[-1])""",
}


def program(body, given):
    return "a, n = {}, {}\n".format(*given) + dedent(body).strip("\n")
