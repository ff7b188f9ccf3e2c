from functools import cache


class Solution:
    def longestIncreasingPath(self, matrix):
        m, n = len(matrix), len(matrix[0])

        @cache
        def climb(i, j):
            best = 1
            for x, y in (i-1, j), (i+1, j), (i, j-1), (i, j+1):
                inside = 0 <= x < m and 0 <= y < n
                if inside and matrix[x][y] > matrix[i][j]:
                    best = max(best, climb(x, y) + 1)
            return best

        return max(climb(i, j)
                   for i in range(m) for j in range(n))
