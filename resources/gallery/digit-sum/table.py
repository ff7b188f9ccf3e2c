MOD = 10**9 + 7


def count_multiples(k, d):
    n, own = len(k), 0
    dp = [[0] * d for _ in range(n + 1)]
    for i in range(n):
        for r in range(d):
            for x in range(10):
                s = (r + x) % d
                dp[i+1][s] = (dp[i+1][s] + dp[i][r]) % MOD
        for x in range(k[i]):
            dp[i+1][(own + x) % d] += 1
        own += k[i]
    # Count k itself, and not 0.
    return (dp[n][0] + (own % d == 0) - 1) % MOD


k = list(map(int, input().strip()))
d = int(input())
print(count_multiples(k, d))
