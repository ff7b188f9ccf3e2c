class Solution:
    def isMatch(self, s, p):
        m, n = len(s), len(p)
        dp = [[False] * (n + 1) for _ in range(m + 1)]
        dp[0][0] = True
        for i in range(m + 1):
            for j in range(1, n + 1):
                star = p[j-1] == "*"
                wanted = p[j-2] if star else p[j-1]
                fits = i > 0 and wanted in (s[i-1], ".")
                if star and fits:
                    dp[i][j] = dp[i][j-2] or dp[i-1][j]
                elif star:
                    dp[i][j] = dp[i][j-2]
                elif fits:
                    dp[i][j] = dp[i-1][j-1]
        return dp[m][n]
