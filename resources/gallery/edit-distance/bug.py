class Solution:
    def minDistance(self, word1, word2):
        a, b = word1, word2
        m, n = len(a), len(b)
        dp = [[0] * (n + 1) for _ in range(m + 1)]
        for j in range(1, n + 1):
            dp[0][j] = j
        for i in range(1, m + 1):
            for j in range(1, n + 1):
                swap = 0 if a[i-1] == b[j-1] else 1
                dp[i][j] = min(dp[i-1][j-1] + swap,
                               dp[i-1][j] + 1,
                               dp[i][j-1] + 1)
        return dp[m][n]
