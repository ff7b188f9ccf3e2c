"""Recursions on a tree, in the ways that people write them."""

ROOT = "root = [4, 1, 7, 5, 3, null, 2]"
EDGES = "n = 6, edges = [[0,1],[0,2],[1,3],[1,4],[2,5]]"

PAIRS = """\
class Solution:
    def rob(self, root):
        def dfs(node):
            if not node:
                return 0, 0
            a, b = dfs(node.left)
            c, d = dfs(node.right)
            return node.val + b + d, max(a, b) + max(c, d)
        return max(dfs(root))
"""
OWN_MEMO = """\
class Solution:
    def rob(self, root):
        memo = {}
        def go(node):
            if node is None:
                return 0
            if node in memo:
                return memo[node]
            take = node.val
            for child in (node.left, node.right):
                if child:
                    take += go(child.left) + go(child.right)
            memo[node] = max(take, go(node.left) + go(node.right))
            return memo[node]
        return go(root)
"""
FLAG = """\
class Solution:
    def rob(self, root):
        def dfs(node, can_take):
            if not node:
                return 0
            skip = dfs(node.left, True) + dfs(node.right, True)
            if not can_take:
                return skip
            return max(skip, node.val + dfs(node.left, False) + dfs(node.right, False))
        return dfs(root, True)
"""
BEST = """\
class Solution:
    def heaviest(self, root):
        best = 0
        def down(node):
            nonlocal best
            if not node:
                return 0
            right = down(node.right)
            left = down(node.left)
            best = max(best, node.val + left + right)
            return node.val + max(left, right)
        down(root)
        return best
"""
DEPTHS = """\
class Solution:
    def deepest(self, root):
        self.most = 0
        def visit(node, depth):
            if node:
                self.most = max(self.most, depth)
                visit(node.left, depth + 1)
                visit(node.right, depth + 1)
        visit(root, 1)
        return self.most
"""
NEIGHBOURS = """\
def largest(n, edges):
    near = [[] for _ in range(n)]
    for a, b in edges:
        near[a].append(b)
        near[b].append(a)
    def dfs(v, parent):
        size = 1
        for u in near[v]:
            if u != parent:
                size += dfs(u, v)
        return size
    return dfs(0, -1)
"""
CPP_PAIRS = """\
class Solution {
    pair<int, int> dfs(TreeNode* node) {
        if (!node) return {0, 0};
        auto [a, b] = dfs(node->left);
        auto [c, d] = dfs(node->right);
        return {node->val + b + d, max(a, b) + max(c, d)};
    }
public:
    int rob(TreeNode* root) {
        auto [take, skip] = dfs(root);
        return max(take, skip);
    }
};
"""
CPP_BEST = """\
class Solution {
    int down(TreeNode* node, int& best) {
        if (node == nullptr) return 0;
        int left = down(node->left, best), right = down(node->right, best);
        best = max(best, node->val + left + right);
        return node->val + max(left, right);
    }
public:
    int heaviest(TreeNode* root) {
        int best = 0;
        down(root, best);
        return best;
    }
};
"""
CPP_NEIGHBOURS = """\
class Solution {
    vector<vector<int>> near, dp;
    void dfs(int v, int parent) {
        for (int u : near[v]) {
            if (u == parent) continue;
            dfs(u, v);
            dp[v][0] *= dp[u][0] + dp[u][1];
            dp[v][1] *= dp[u][0];
        }
    }
public:
    int colourings(int n, vector<vector<int>>& edges) {
        near.resize(n);
        dp.assign(n, vector<int>(2, 1));
        for (auto& e : edges) near[e[0]].push_back(e[1]), near[e[1]].push_back(e[0]);
        dfs(0, -1);
        return dp[0][0] + dp[0][1];
    }
};
"""
JAVA_PAIRS = """\
class Solution {
    public int rob(TreeNode root) {
        int[] both = dfs(root);
        return Math.max(both[0], both[1]);
    }
    private int[] dfs(TreeNode node) {
        if (node == null) return new int[2];
        int[] l = dfs(node.left), r = dfs(node.right);
        return new int[] {node.val + l[1] + r[1], Math.max(l[0], l[1]) + Math.max(r[0], r[1])};
    }
}
"""
JAVA_BEST = """\
class Solution {
    private int best;
    public int heaviest(TreeNode root) {
        down(root);
        return best;
    }
    private int down(TreeNode node) {
        if (node == null) return 0;
        int left = down(node.left), right = down(node.right);
        best = Math.max(best, node.val + left + right);
        return node.val + Math.max(left, right);
    }
}
"""
JAVA_NEIGHBOURS = """\
class Solution {
    List<List<Integer>> near = new ArrayList<>();
    public int largest(int n, int[][] edges) {
        for (int v = 0; v < n; v++) near.add(new ArrayList<>());
        for (int[] e : edges) {
            near.get(e[0]).add(e[1]);
            near.get(e[1]).add(e[0]);
        }
        return dfs(0, -1);
    }
    private int dfs(int v, int parent) {
        int size = 1;
        for (int u : near.get(v)) if (u != parent) size += dfs(u, v);
        return size;
    }
}
"""
