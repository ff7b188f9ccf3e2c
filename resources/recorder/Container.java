package dpv;

import java.lang.reflect.Array;
import java.util.*;

/** An array, a collection, a map or a bitset that the log has a number for. It is kept alive until the run ends. */
final class Container {
    private static final int MOST_CONTAINERS = 1_500_000, MOST_CONTENTS = 12_000_000;
    private static final int MOST_UNUSED = 2_000_000, START = 4096, START_OF_UNUSED = 16;  // cells
    private static final double MOST_COMPARED = 100_000_000, MOST_CHANGED = 1_000_000;
    private static final double COST_OF_A_KEY = 10, COST_OF_AN_ITEM = 50;
    static final byte LIST = 0, MAP = 1, SET = 3, QUEUE = 4, HEAP = 5, BITS = 6;  // as in the log
    private static final Map<Object, Container> known = new IdentityHashMap<>();
    static final List<Container> all = new ArrayList<>();
    private static long copied;

    final Object held;
    final int number;
    final byte kind;
    final boolean isMap, isArray;
    long front;  // of a queue: the key of its first item
    private int width;  // of a bitset: the most bits that it has had
    final Container root;  // the table that it was first seen to be a row of, or itself
    boolean touched;  // of a root: one of its cells has been read or written
    boolean isUsed;  // The program has reached one of its own cells.
    Cells first;  // what it held before its first write
    boolean isCut;  // `first` is only the start of that
    boolean isRetired;  // what it holds has another number now
    private double spent;  // on comparing; 1 is all that it may

    /** What a container holds, as codes. Only a map, a set and a queue have keys. */
    static final class Cells {
        long[] keys, values;
    }

    private Container(Object held, byte kind, Container outer) {
        this.kind = kind;
        this.held = held;
        number = all.size() + 1;
        isMap = kind == MAP;
        isArray = held.getClass().isArray();
        root = outer == null ? this : outer.root;
    }

    /** Null for any other value. */
    static Container of(Object value, Container outer) {
        if (value == null || value instanceof Number || value instanceof String) return null;
        Container container = known.get(value);
        if (container != null || all.size() >= MOST_CONTAINERS) return container;
        byte kind = kindOf(value);
        if (kind < 0) return null;
        container = new Container(value, kind, outer);
        all.add(container);
        known.put(value, container);
        Journal.keep(outer == null ? 16 + Math.min(container.size(), MOST_CONTENTS) / 2 : 16);
        return container;
    }

    private static byte kindOf(Object value) {
        Class<?> type = value.getClass();
        if (type.isArray()) return LIST;
        if (!Codes.isLibrary(value)) return -1;
        if (type == ArrayDeque.class || type == LinkedList.class) return QUEUE;
        if (type == HashSet.class || type == LinkedHashSet.class || type == TreeSet.class) return SET;
        if (type == PriorityQueue.class) return HEAP;
        return type == BitSet.class ? BITS : value instanceof Map ? MAP : value instanceof List ? LIST : -1;
    }

    boolean hasKeys() {
        return isMap || kind == SET || kind == QUEUE;
    }

    /** A bitset has any bit that is asked for. */
    void widen(long place) {
        width = (int) Math.max(width, place + 1);
    }

    void retire() {
        isRetired = true;
        known.remove(held);
    }

    int size() {
        if (isArray) return Array.getLength(held);
        if (kind == BITS) return width = Math.max(width, ((BitSet) held).length());
        try {
            return isMap ? ((Map<?, ?>) held).size() : ((Collection<?>) held).size();
        } catch (ConcurrentModificationException stale) {  // a part of a list that has since changed
            return 0;
        }
    }

    Object item(int index) {
        if (held instanceof int[]) return ((int[]) held)[index];
        if (held instanceof long[]) return ((long[]) held)[index];
        if (held instanceof boolean[]) return ((boolean[]) held)[index];
        if (held instanceof Object[]) return ((Object[]) held)[index];
        if (kind == BITS) return ((BitSet) held).get(index);
        return isArray ? Array.get(held, index) : ((List<?>) held).get(index);
    }

    /** What a map has for a key, or null. The key's own methods are not recorded meanwhile. */
    Object lookUp(Object key) {
        Journal.muted = true;
        try {
            return ((Map<?, ?>) held).get(key);
        } catch (RuntimeException refused) {  // The program's own call is about to fail too.
            return null;
        } finally {
            Journal.muted = false;
        }
    }

    Cells cells(int most) {
        Cells cells = new Cells();
        int size = Math.min(size(), most), place = 0;
        cells.values = new long[size];
        cells.keys = new long[hasKeys() ? size : 0];
        if (isMap) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) held).entrySet()) {
                if (place == size) break;
                cells.keys[place] = Codes.ofKey(entry.getKey());
                cells.values[place++] = Codes.of(entry.getValue());
            }
        } else if (kind == SET || kind == QUEUE || kind == HEAP) {  // A heap's iterator goes along its array.
            for (Object item : (Collection<?>) held) {
                if (place == size) break;
                if (kind != HEAP) cells.keys[place] = kind == SET ? Codes.ofKey(item) : front + place;
                cells.values[place++] = kind == SET ? Codes.TRUE : Codes.of(item);
            }
        } else if (held instanceof int[]) {
            for (; place < size; place++) cells.values[place] = ((int[]) held)[place];
        } else if (held instanceof long[]) {
            for (; place < size; place++) cells.values[place] = Codes.ofLong(((long[]) held)[place]);
        } else {
            for (; place < size; place++) cells.values[place] = Codes.of(item(place));
        }
        return cells;
    }

    /** Keeps what it holds now as what its table starts with, unless that is settled. */
    void keepFirst() {
        if (first == null) keepFirst(copied + size() > MOST_CONTENTS ? START : size());
    }

    private void keepFirst(int most) {
        isCut = most < size();
        first = cells(most);
        copied += first.values.length;
    }

    /** At the end. Of a vast table, only the start is kept of the rows that the program never reached. */
    static void keepTheRest() {
        for (int from = 0, to; from < (to = all.size()); from = to) {  // Copying some may find more.
            long unused = 0;
            for (int at = from; at < to; at++) if (all.get(at).isUnusedRow()) unused += all.get(at).size();
            int most = unused <= MOST_UNUSED ? MOST_UNUSED : Math.max(START_OF_UNUSED, MOST_UNUSED / (to - from));
            for (int at = from; at < to; at++) {
                try {
                    if (all.get(at).isUnusedRow()) all.get(at).keepFirst(most);
                    else all.get(at).keepFirst();
                } catch (RuntimeException unreadable) {  // It is a view of one of the program's own.
                    all.get(at).keepFirst(0);
                }
            }
        }
        for (Container each : all) if (each.kind == BITS && !each.isCut) each.padFirst();
    }

    private void padFirst() {
        int had = first.values.length;
        first.values = Arrays.copyOf(first.values, Math.max(had, Math.min(size(), MOST_CONTENTS)));
        Arrays.fill(first.values, had, first.values.length, Codes.FALSE);
    }

    private boolean isUnusedRow() {
        return first == null && !isUsed;
    }

    /** What it holds before code that is not rewritten has it. Null once comparing has grown too dear. */
    Cells shadow(int site) {
        keepFirst();
        root.touched = true;
        double cost = isMap || kind == HEAP ? COST_OF_A_KEY : hasKeys() ? COST_OF_AN_ITEM : 1;
        return affords(site, size() * cost / MOST_COMPARED) ? cells(size()) : null;
    }

    /** Logs how it differs from its shadow, as one step. */
    void compare(int site, Cells before) {
        put(site, changesSince(before));
    }

    Map<Long, Long> changesSince(Cells before) {
        Cells now = cells(size());
        Map<Long, Long> changes = new LinkedHashMap<>();
        if (hasKeys()) {
            for (long key : before.keys) changes.put(key, Codes.GONE);
            for (int at = 0; at < now.keys.length; at++) changes.put(now.keys[at], now.values[at]);
            for (int at = 0; at < before.keys.length; at++) changes.remove(before.keys[at], before.values[at]);
        } else {
            for (int at = 0; at < Math.max(before.values.length, now.values.length); at++) {
                long old = at < before.values.length ? before.values[at] : kind == BITS ? Codes.FALSE : Codes.GONE;
                long value = at < now.values.length ? now.values[at] : Codes.GONE;
                if (value != old) changes.put((long) at, value);
                if (changes.size() > MOST_CHANGED) break;
            }
        }
        return changes;
    }

    void put(int site, Map<Long, Long> changes) {
        if (changes.isEmpty() || !affords(site, changes.size() / MOST_CHANGED)) return;
        for (Map.Entry<Long, Long> change : changes.entrySet()) {
            Journal.put(Journal.CAST, 0, change.getKey(), site);
            Journal.put(site, number, change.getKey(), change.getValue());
        }
    }

    private boolean affords(int site, double cost) {
        if (spent <= 1 && spent + cost > 1) Journal.put(Journal.LOST, number, 0, site);
        return (spent += cost) <= 1;
    }
}
