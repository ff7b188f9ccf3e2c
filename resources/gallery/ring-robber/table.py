class Solution:
    def rob(self, nums):
        n = len(nums)
        if n == 1:
            return nums[0]
        dp = [[0] * n for _ in range(2)]
        for s in range(2):
            dp[s][1] = nums[s]
            for i in range(2, n):
                dp[s][i] = max(dp[s][i-1],
                               dp[s][i-2] + nums[s+i-1])
        return max(dp[0][n-1], dp[1][n-1])
