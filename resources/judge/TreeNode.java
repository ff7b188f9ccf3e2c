/** Supplied to a program that does not define its own. */
public class TreeNode {
    public int val;
    public TreeNode left, right;

    public TreeNode() {}

    public TreeNode(int value) {
        val = value;
    }

    public TreeNode(int value, TreeNode first, TreeNode second) {
        val = value;
        left = first;
        right = second;
    }
}
