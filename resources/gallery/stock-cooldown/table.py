from math import inf


class Solution:
    def maxProfit(self, prices):
        n = len(prices)
        dp = [[-inf] * n for _ in range(3)]
        dp[0][0] = 0
        dp[1][0] = -prices[0]
        for i in range(1, n):
            dp[0][i] = max(dp[0][i-1], dp[2][i-1])
            dp[1][i] = max(dp[1][i-1],
                           dp[0][i-1] - prices[i])
            dp[2][i] = dp[1][i-1] + prices[i]
        return max(dp[0][n-1], dp[2][n-1])
