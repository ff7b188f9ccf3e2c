class Solution:
    def longestCommonSubsequence(self, text1, text2):
        a, b = text1, text2

        def best(i, j):
            if i == 0 or j == 0:
                return 0
            if a[i-1] == b[j-1]:
                return best(i-1, j-1) + 1
            return max(best(i-1, j), best(i, j-1))

        return best(len(a), len(b))
