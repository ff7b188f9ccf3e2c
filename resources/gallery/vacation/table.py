def most_joy(n, joy):
    dp = [[0] * 3 for _ in range(n + 1)]
    for i in range(1, n + 1):
        for j in range(3):
            x, y = (j + 1) % 3, (j + 2) % 3
            before = max(dp[i-1][x], dp[i-1][y])
            dp[i][j] = before + joy[i-1][j]
    return max(dp[n])


n = int(input())
joy = [list(map(int, input().split())) for _ in range(n)]
print(most_joy(n, joy))
