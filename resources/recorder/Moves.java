package dpv;

import java.util.*;

/**
 * One item that goes into or out of a set, a queue or a heap. Only a heap has to be compared for that. The site is
 * for what goes in, the next for any other change, and the one after for the READ of what comes out.
 */
final class Moves {
    static void load() {}

    /** Just before the method runs. The move's `key` is then the size. */
    static void prepare(int site, Pending move, Object item) {
        Container container = move.container;
        if (container == null) return;
        move.value = item;
        move.key = container.size();
        move.site = 0;
        container.isUsed = container.root.touched = true;
        if (!isFollowed(container)) move.shadow = container.shadow(site + 1);
    }

    /** A comparator may take two members for one, though they have different codes. */
    private static boolean isFollowed(Container container) {
        if (container.held instanceof SortedSet) return ((SortedSet<?>) container.held).comparator() == null;
        return container.kind == Container.SET || container.kind == Container.QUEUE;
    }

    static void pushed(int site, Pending move, boolean isFirst) {
        Container container = move.container;
        if (container == null) return;
        Journal.step();
        if (container.kind == Container.QUEUE) {
            long key = isFirst ? --container.front : container.front + move.key;
            Journal.put(site, container.number, key, Codes.of(move.value));
        } else if (container.kind == Container.SET) {
            if (container.size() > move.key || isFollowed(container))
                Journal.put(site, container.number, Codes.ofKey(move.value), Codes.TRUE);
        } else if (move.shadow != null) {
            Map<Long, Long> changes = container.changesSince(move.shadow);
            long item = Codes.of(move.value), rest = -1;
            for (Map.Entry<Long, Long> each : changes.entrySet())
                if (rest < 0 && each.getValue() == item) rest = each.getKey();
            changes.remove(rest);
            container.put(site + 1, changes);
            if (rest < 0) return;
            Journal.put(Journal.CAST, 0, rest, site + 1);
            Journal.put(site, container.number, rest, item);
        }
    }

    static void popped(int site, Pending move, Object item, boolean isFirst) {
        Container container = move.container;
        if (container == null || container.size() == move.key) return;
        if (container.kind == Container.SET) {
            remove(site, move, Codes.ofKey(item));
            return;
        }
        long key = container.front + (isFirst ? 0 : container.size());
        Journal.put(site + 2, container.number, key, Codes.of(item));
        if (container.kind == Container.QUEUE && isFirst) container.front++;
        remove(site, move, key);
    }

    /** A set's member, by its value. */
    static void removed(int site, Pending move) {
        if (move.container != null && move.container.size() < move.key) remove(site, move, Codes.ofKey(move.value));
    }

    private static void remove(int site, Pending move, long key) {
        Journal.step();
        if (isFollowed(move.container)) {
            Journal.put(Journal.CAST, 0, key, site + 1);
            Journal.put(site + 1, move.container.number, key, Codes.GONE);
        } else if (move.shadow != null) {
            move.container.compare(site + 1, move.shadow);
        }
    }

    static void peeked(int site, Pending look, Object item, boolean isFirst) {
        Container queue = look.container;
        if (queue == null || item == null || queue.kind == Container.SET) return;
        Journal.put(site, queue.number, queue.front + (isFirst ? 0 : queue.size() - 1), Codes.of(item));
    }

    static void contained(int site, Pending look, boolean isThere) {
        Container set = look.container;
        if (isThere && set != null && isFollowed(set)) Journal.put(site, set.number, Codes.ofKey(look.value), Codes.TRUE);
    }
}
