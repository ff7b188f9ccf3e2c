from math import inf


class Solution:
    def coinChange(self, coins, amount):
        dp = [0] + [inf] * amount
        for a in range(1, amount + 1):
            for coin in coins:
                if coin <= a:
                    dp[a] = min(dp[a], dp[a-coin] + 1)
        return dp[amount] if dp[amount] < inf else -1
