def first_wins(k, a):
    dp = [False] * (k + 1)
    for i in range(1, k + 1):
        for x in a:
            if x <= i:
                dp[i] = dp[i] or not dp[i-x]
    return dp[k]


n, k = map(int, input().split())
a = list(map(int, input().split()))
print("First" if first_wins(k, a) else "Second")
