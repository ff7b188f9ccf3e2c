from functools import cache


class Solution:
    def rob(self, root: TreeNode):
        @cache
        def best(node, free):
            if node is None:
                return 0
            left, right = node.left, node.right
            skip = best(left, True) + best(right, True)
            if not free:
                return skip
            below = best(left, False) + best(right, False)
            return max(skip, node.val + below)

        return best(root, True)
