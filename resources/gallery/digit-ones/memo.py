from functools import cache


class Solution:
    def countDigitOne(self, n):
        digits = str(n)

        @cache
        def count(i, ones, tight):
            if i == len(digits):
                return ones
            top = int(digits[i]) if tight else 9
            total = 0
            for d in range(top + 1):
                total += count(i + 1, ones + (d == 1),
                               tight and d == top)
            return total

        return count(0, 0, True)
