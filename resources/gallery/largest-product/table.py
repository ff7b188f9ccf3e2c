class Solution:
    def maxProduct(self, nums):
        n = len(nums)
        dp = [[0] * n for _ in range(2)]
        dp[0][0] = dp[1][0] = nums[0]
        for i in range(1, n):
            x = nums[i]
            high, low = dp[0][i-1] * x, dp[1][i-1] * x
            dp[0][i] = max(x, high, low)
            dp[1][i] = min(x, high, low)
        return max(dp[0])
