class Solution:
    def minimumTotal(self, triangle):
        n = len(triangle)
        dp = [[0] * (n + 1) for _ in range(n + 1)]
        for i in range(n - 1, -1, -1):
            for j in range(i + 1):
                below = min(dp[i+1][j], dp[i+1][j+1])
                dp[i][j] = below + triangle[i][j]
        return dp[0][0]
