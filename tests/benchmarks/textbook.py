"""The baselines: each problem as plain Python loops. As a script, it solves a dungeon in a CSV file."""

import csv
import sys
from math import inf


def dungeon(grid):
    m, n = len(grid), len(grid[0])
    need = [[inf] * (n + 1) for _ in range(m + 1)]
    need[m][n - 1] = 1
    for r in reversed(range(m)):
        for c in reversed(range(n)):
            need[r][c] = max(1, min(need[r][c + 1], need[r + 1][c]) - grid[r][c])
    return need[0][0]


def max_score(grid, wall):
    m, n = len(grid), len(grid[0])
    score = [[-1] * (n + 1) for _ in range(m + 1)]
    count = [[0] * (n + 1) for _ in range(m + 1)]
    score[m][n], count[m][n] = 0, 1
    for r in reversed(range(m)):
        for c in reversed(range(n)):
            if grid[r][c] == wall:
                continue
            best, ways = -1, 0
            for row, column in ((r + 1, c), (r, c + 1), (r + 1, c + 1)):
                if score[row][column] > best:
                    best, ways = score[row][column], count[row][column]
                elif score[row][column] == best:
                    ways += count[row][column]
            if best >= 0:
                score[r][c], count[r][c] = best + grid[r][c], ways % 1_000_000_007
    return f"[{max(score[0][0], 0)},{count[0][0]}]"


def sugoroku(n, a, b, p, q, prime=998_244_353):
    wins = [[[1, 1] if i == n else [0, 0] for _ in range(n + 1)] for i in range(n + 1)]
    one_in_p, one_in_q = pow(p, -1, prime), pow(q, -1, prime)
    for i in range(n - 1, a - 1, -1):
        for j in range(n - 1, b - 1, -1):
            wins[i][j][0] = sum(wins[min(i + k, n)][j][1] for k in range(1, p + 1)) * one_in_p % prime
            wins[i][j][1] = sum(wins[i][min(j + k, n)][0] for k in range(1, q + 1)) * one_in_q % prime
    return wins[a][b][0]


if __name__ == "__main__":
    with open(sys.argv[1], newline="") as file:  # noqa: PTH123
        print(dungeon([[int(cell) for cell in row] for row in csv.reader(file)]))
