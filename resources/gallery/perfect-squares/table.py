from math import inf, isqrt


class Solution:
    def numSquares(self, n):
        dp = [0] + [inf] * n
        for i in range(1, n + 1):
            for r in range(1, isqrt(i) + 1):
                dp[i] = min(dp[i], dp[i - r*r] + 1)
        return dp[n]
