from math import inf


class Solution:
    def coinChange(self, coins, amount):
        def need(a):
            if a == 0:
                return 0
            best = inf
            for coin in coins:
                if coin <= a:
                    best = min(best, need(a-coin) + 1)
            return best

        answer = need(amount)
        return answer if answer < inf else -1
