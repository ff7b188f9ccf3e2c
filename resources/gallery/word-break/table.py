class Solution:
    def wordBreak(self, s, wordDict):
        n = len(s)
        dp = [True] + [False] * n
        for i in range(1, n + 1):
            for j in range(i):
                if s[j:i] in wordDict:
                    dp[i] = dp[i] or dp[j]
        return dp[n]
