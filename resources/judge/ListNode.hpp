// Supplied to a program that uses it and does not define it.
struct ListNode {
    int val;
    ListNode *next;

    ListNode(int value = 0, ListNode *rest = nullptr) : val(value), next(rest) {}
};
