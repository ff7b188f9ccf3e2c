class Solution:
    def numDecodings(self, s):
        n = len(s)
        dp = [1] + [0] * n
        for i in range(1, n + 1):
            if s[i-1] != "0":
                dp[i] += dp[i-1]
            if i >= 2 and "10" <= s[i-2:i] <= "26":
                dp[i] += dp[i-2]
        return dp[n]
