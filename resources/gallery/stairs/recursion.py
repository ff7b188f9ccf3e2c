class Solution:
    def climbStairs(self, n):
        def ways(i):
            if i <= 1:
                return 1
            return ways(i-1) + ways(i-2)

        return ways(n)
