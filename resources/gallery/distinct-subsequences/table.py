class Solution:
    def numDistinct(self, s, t):
        m, n = len(s), len(t)
        dp = [[1] + [0] * n for _ in range(m + 1)]
        for i in range(1, m + 1):
            for j in range(1, n + 1):
                if s[i-1] == t[j-1]:
                    dp[i][j] = dp[i-1][j] + dp[i-1][j-1]
                else:
                    dp[i][j] = dp[i-1][j]
        return dp[m][n]
