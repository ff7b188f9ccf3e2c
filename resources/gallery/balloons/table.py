class Solution:
    def maxCoins(self, nums):
        a = [1, *nums, 1]
        n = len(a)
        dp = [[0] * n for _ in range(n)]
        for gap in range(2, n):
            for i in range(n - gap):
                j = i + gap
                best = 0
                for k in range(i + 1, j):
                    last = a[i] * a[k] * a[j]
                    coins = dp[i][k] + dp[k][j] + last
                    best = max(best, coins)
                dp[i][j] = best
        return dp[0][n-1]
