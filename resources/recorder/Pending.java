package dpv;

import java.util.Arrays;

/** A part of an expression that is still being evaluated: a cell, an operand, or a container that is lent. */
final class Pending {
    private static final Pending NOTHING = new Pending();  // for when an exception has lost the real one
    private static Pending[] stack = new Pending[64];
    private static int[] bases = new int[64];  // the stack's height as each open call began
    private static int height, depth;

    boolean isOperand;
    Object value;  // an operand, or a cell's key
    Container container;
    long key;
    boolean wasThere;
    Container.Cells shadow;
    int site;

    /** They are used again, since there are millions. */
    static Pending push(boolean isOperand, Object value, Container container) {
        if (height == stack.length) stack = Arrays.copyOf(stack, 2 * height);
        if (stack[height] == null) stack[height] = new Pending();
        Pending top = stack[height++];
        top.isOperand = isOperand;
        top.value = value;
        top.container = container;
        top.shadow = null;
        return top;
    }

    static Pending top() {
        return height > bases[depth] ? stack[height - 1] : NOTHING;
    }

    static Pending pop() {
        return height > bases[depth] ? stack[--height] : NOTHING;
    }

    /** The innermost cell, past the operands of `dp[i] |= x` that no one took. */
    static Pending popCell() {
        while (top().isOperand) height--;
        return pop();
    }

    static void abandon() {
        height = bases[depth];
    }

    static int enter() {
        if (depth + 1 == bases.length) bases = Arrays.copyOf(bases, 2 * bases.length);
        bases[++depth] = height;
        return depth;
    }

    /** Closes the innermost call, if it is at least so deep. */
    static boolean leave(int least) {
        if (depth < least) return false;
        height = bases[depth--];
        return true;
    }
}
