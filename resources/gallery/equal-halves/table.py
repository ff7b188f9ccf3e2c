class Solution:
    def canPartition(self, nums):
        if sum(nums) % 2:
            return False
        n, half = len(nums), sum(nums) // 2
        dp = [[False] * (half + 1) for _ in range(n + 1)]
        dp[0][0] = True
        for i in range(1, n + 1):
            x = nums[i-1]
            for t in range(half + 1):
                if t < x:
                    dp[i][t] = dp[i-1][t]
                else:
                    dp[i][t] = dp[i-1][t] or dp[i-1][t-x]
        return dp[n][half]
