class Solution:
    def findTargetSumWays(self, nums, target):
        plus, odd = divmod(sum(nums) + target, 2)
        if odd or plus < 0:
            return 0
        n = len(nums)
        dp = [[0] * (plus + 1) for _ in range(n + 1)]
        dp[0][0] = 1
        for i in range(1, n + 1):
            x = nums[i-1]
            for t in range(plus + 1):
                if t < x:
                    dp[i][t] = dp[i-1][t]
                else:
                    dp[i][t] = dp[i-1][t] + dp[i-1][t-x]
        return dp[n][plus]
