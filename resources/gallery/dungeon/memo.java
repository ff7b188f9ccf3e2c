public int calculateMinimumHP(int[][] dungeon) {
    int m = dungeon.length, n = dungeon[0].length;
    int[][] memo = new int[m][n];
    for (int[] row : memo) {
        Arrays.fill(row, -1);
    }
    return need(dungeon, 0, 0, memo);
}

// The least health with which to enter (i, j).
private int need(int[][] dungeon, int i, int j,
                 int[][] memo) {
    int m = dungeon.length, n = dungeon[0].length;
    if (i == m || j == n) {
        return Integer.MAX_VALUE;
    }
    if (memo[i][j] != -1) {
        return memo[i][j];
    }
    int next = 1;
    if (i < m - 1 || j < n - 1) {
        int down = need(dungeon, i + 1, j, memo);
        int right = need(dungeon, i, j + 1, memo);
        next = Math.min(down, right);
    }
    memo[i][j] = Math.max(1, next - dungeon[i][j]);
    return memo[i][j];
}
