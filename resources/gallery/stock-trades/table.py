class Solution:
    def maxProfit(self, k, prices):
        n = len(prices)
        dp = [[0] * n for _ in range(2 * k + 1)]
        for t in range(1, 2 * k + 1):
            sign = -1 if t % 2 else 1
            dp[t][0] = -prices[0] if t % 2 else 0
            for i in range(1, n):
                trade = dp[t-1][i-1] + sign * prices[i]
                dp[t][i] = max(dp[t][i-1], trade)
        return dp[2*k][n-1]
