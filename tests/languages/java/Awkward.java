import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Java whose types, constants or definite assignments a careless hook would change. */
public class Awkward {
    static final int ONE = 1, TWO = ONE + ONE;
    static final String AB = "a" + "b";
    static int[] counts = new int[3], spare = {ONE, TWO};
    final int size;
    int total;

    interface Shape { int SIDES = 4; default int sides() { return SIDES + 0; } }
    enum Colour { RED(1), BLUE(2); final int worth; static int[] seen = new int[2]; Colour(int worth) { this.worth = worth; } }
    static class Fenwick {
        final int[] tree = new int[5];
        void add(int at, int amount) { for (; at < 5; at += at & -at) tree[at] += amount; }
        int get(int at) { return at == 0 ? 0 : tree[at] + get(at & (at - 1)); }
    }
    class Inner { static final int LIMIT = 3; int[] cells = new int[LIMIT]; }

    Awkward() { this(TWO); }
    Awkward(int size) {
        super();
        if (size < 0) { this.size = 0; return; }
        this.size = size;
    }

    static byte small() { return 5; }
    static double half(int x) { return x / 2; }
    static int max(int... all) { int best = all[0]; for (int each : all) best = Math.max(best, each); return best; }
    static <T extends Comparable<T>> T larger(T a, T b) { return a.compareTo(b) > 0 ? a : b; }
    static String kind(int x) { return "int"; }
    static String kind(long x) { return "long"; }
    static String kind(char x) { return "char"; }
    static String kind(Object x) { return "object"; }
    static Supplier<Integer> later(int[] cells) { return () -> cells[0]++; }
    static void forever(int[] cells) { while (true) if (++cells[0] > 3) throw new IllegalStateException(); }
    static int lastWord(int[] cells) { try { return cells[0]; } finally { cells[0] = -1; } }

    public static void main(String[] words) {
        byte[] bytes = new byte[2];
        bytes[0] = TWO;
        bytes[1] += 200;
        char letter = 'a' + ONE, letters[] = "xy".toCharArray();
        letters[1]++;
        letter += 1;
        short narrow = ONE;
        System.out.println(bytes[0] + " " + bytes[1] + letter + letters[1] + narrow + small() + half(3));
        System.out.println(kind(letter) + kind(letters[0] + 1) + kind(bytes[0] * 1L) + kind((Integer) 1) + kind(null));
        String text = letters[0] > 'a' ? "" + (true ? letter : ONE) : null;
        text += letters[0] + 1;
        System.out.println(text + (AB == "ab") + Colour.BLUE.worth + new Shape() {}.sides());
        Integer[] boxes = {1000, 1000, null};
        Long[] longs = new Long[1];
        longs[0] = boxes[2] == null ? boxes[0] : 0L;
        boolean same = boxes[0] == boxes[1];
        System.out.println(longs[0] + " " + same + max(boxes[0], 7) + larger("a", "b"));
        int late, at = 0;
        if (at == 0 && (late = counts[at++]) == 0) counts[at] = late + at++ + at;
        counts[at] = at = 0;
        outer:
        for (int i = 0, j = 2; i < 3; i++, j--)
            do {
                switch (i) {
                    case ONE: continue outer;
                    case TWO: counts[j] -= 4; break outer;
                    default: int unused = counts[i]--;
                }
            } while (false);
        if (at > 0) if (at > 1) at = 5; else at = 6;
        System.out.println(Arrays.toString(counts) + at);
        List<Integer> list = new ArrayList<>(Arrays.asList(5, 6, 0, 7));
        list.remove(at++);
        list.remove(list.get(1));
        Deque<Integer> queue = list.stream().collect(Collectors.toCollection(ArrayDeque::new));
        PriorityQueue<int[]> heap = new PriorityQueue<>((a, b) -> b[0] - a[0]);
        list.forEach(each -> heap.add(new int[] {each, at(each)}));
        queue.forEach(list::add);
        list.forEach(each -> { if (each > 6) return; counts[0] += each; });
        Runnable clear = () -> Arrays.fill(spare, 9);
        clear.run();
        System.out.println(list + " " + heap.peek()[0] + counts[0] + spare[1] + later(spare).get() + lastWord(spare));
        Fenwick fenwick = new Fenwick();
        fenwick.add(1, 3);
        Awkward outer = new Awkward();
        outer.total += outer.new Inner().cells.length
            * fenwick.get(3)  // a comment inside an expression
            + outer.size;
        try {
            spare[ONE] = 1 / counts[9];
        } catch (ArrayIndexOutOfBoundsException caught) {
            System.out.println(outer.total + " at line " + caught.getStackTrace()[0].getLineNumber());
        }
        try { forever(spare); } catch (IllegalStateException caught) { System.out.println(spare[0]); }
    }

    static int at(int x) { return x; }
}
