class Solution:
    def climbStairs(self, n):
        dp = [1] * (n + 1)
        for i in range(2, n + 1):
            dp[i] = dp[i-1] + dp[i-2]
        return dp[n]
