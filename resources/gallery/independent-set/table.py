MOD = 10**9 + 7


def count_colourings(n, near):
    parent, order = [-1] * n, [0]
    for u in order:
        for v in near[u]:
            if v != parent[u]:
                parent[v] = u
                order.append(v)
    dp = [[1, 1] for _ in range(n)]
    for v in reversed(order[1:]):
        u = parent[v]
        dp[u][0] = dp[u][0] * (dp[v][0] + dp[v][1]) % MOD
        dp[u][1] = dp[u][1] * dp[v][0] % MOD
    return (dp[0][0] + dp[0][1]) % MOD


n = int(input())
near = [[] for _ in range(n)]
for _ in range(n - 1):
    x, y = map(int, input().split())
    near[x-1].append(y - 1)
    near[y-1].append(x - 1)
print(count_colourings(n, near))
