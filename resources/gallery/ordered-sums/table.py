class Solution:
    def combinationSum4(self, nums, target):
        dp = [1] + [0] * target
        for t in range(1, target + 1):
            for x in nums:
                if x <= t:
                    dp[t] += dp[t-x]
        return dp[target]
