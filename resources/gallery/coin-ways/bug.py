class Solution:
    def change(self, amount, coins):
        dp = [1] + [0] * amount
        for a in range(1, amount + 1):
            for coin in coins:
                if coin <= a:
                    dp[a] += dp[a-coin]
        return dp[amount]
