MOD = 10**9 + 7


def count_matchings(n, a):
    dp = [0] * (1 << n)
    dp[0] = 1
    for mask in range(1, 1 << n):
        i = mask.bit_count() - 1
        for j in range(n):
            if mask >> j & 1 and a[i][j]:
                rest = mask ^ (1 << j)
                dp[mask] = (dp[mask] + dp[rest]) % MOD
    return dp[(1 << n) - 1]


n = int(input())
a = [list(map(int, input().split())) for _ in range(n)]
print(count_matchings(n, a))
