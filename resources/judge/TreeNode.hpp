// Supplied to a program that uses it and does not define it.
struct TreeNode {
    int val;
    TreeNode *left, *right;

    TreeNode(int value = 0, TreeNode *first = nullptr, TreeNode *second = nullptr)
        : val(value), left(first), right(second) {}
};
