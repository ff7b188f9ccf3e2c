package dpv;

import java.math.BigInteger;
import java.util.*;

/** What a value that the program shows to a hook is, and so what is logged. */
public enum Sight {
    /** The value of a site. */
    NOTE { void take(int site, Object value) { Journal.put(site, 0, 0, Codes.of(value)); } },
    /** What `i++` gives, where the site is to have what it leaves. */
    RAISED { void take(int site, Object value) { stepped(site, value, 1); } },
    LOWERED { void take(int site, Object value) { stepped(site, value, -1); } },
    /** An exception has been caught, so what it cut short will not go on. */
    CAUGHT {
        void take(int site, Object value) {
            Pending.abandon();
            Recorder.missed = false;
        }
    },

    // A cell is reached by its container and then its key.
    SOURCE { void take(int site, Object value) { Pending.push(false, null, Container.of(value, null)); } },
    TARGET {
        void take(int site, Object value) {
            Container container = Pending.push(false, null, Container.of(value, null)).container;
            if (container != null) container.keepFirst();
        }
    },
    KEY {
        void take(int site, Object value) {
            Pending cell = Pending.top();
            Container container = cell.container;
            cell.value = value;
            if (container != null && container.isMap) {
                cell.key = Codes.ofKey(value);
                return;
            }
            cell.key = value instanceof Character ? (Character) value : Codes.of(value);
            if (container != null && container.kind == Container.BITS) container.widen(cell.key);
            if (container != null && value != null && (cell.key < 0 || cell.key >= container.size())) {
                Journal.put(Journal.MISS, container.number, cell.key, site);
                Recorder.missed = true;
                cell.container = null;
            }
            if (cell.container != null) cell.key += container.front;
        }
    },
    /** A key for which the map may have nothing. */
    SOUGHT {
        void take(int site, Object value) {
            KEY.take(site, value);
            Pending cell = Pending.top();
            cell.wasThere = cell.container != null && cell.container.isMap && cell.container.lookUp(value) != null;
        }
    },
    /** The key of `dp[i] += x`, whose old value is read and is an operand. */
    FETCHED {
        void take(int site, Object value) {
            KEY.take(site, value);
            Pending cell = Pending.top();
            Object old = value == null ? null : heldBy(cell);
            if (old != null) read(site, cell, old);
            OPERAND.take(site, old);
        }
    },
    /** The key of a `merge`. The next site says whether there was a value to merge with. */
    MERGED {
        void take(int site, Object value) {
            FETCHED.take(site, value);
            NOTE.take(site + 1, Pending.top().value != null);
        }
    },
    /** One of a map's entries, in place of its key. */
    ENTRY {
        void take(int site, Object value) {
            if (value != null) KEY.take(site, ((Map.Entry<?, ?>) value).getKey());
        }
    },
    READ {
        void take(int site, Object value) {
            Pending cell = Pending.popCell();
            if (value == null && cell.container != null && cell.container.isMap) cell.container = null;
            read(site, cell, value);
        }
    },
    /** The dp[i] of dp[i].ways, with the field's place in its class instead of a site. */
    PLACE { void take(int place, Object value) { OPERAND.take(0, place); } },
    /** The same, just after its PLACE. */
    FIELD { void take(int site, Object value) { readField(site, value); } },
    /** That of `dp[i].ways += x`, whose old value is an operand. */
    OLD_FIELD { void take(int site, Object value) { OPERAND.take(site, readField(site, value)); } },
    /** What `getOrDefault` gave. */
    FOUND {
        void take(int site, Object value) {
            Pending cell = Pending.popCell();
            if (cell.wasThere) read(site, cell, value);
            else Journal.put(site, 0, Codes.UNKNOWN, Codes.of(value));
        }
    },
    /** The dp[i] of dp[i][j], which is left out while it repeats itself. */
    ROW {
        void take(int site, Object value) {
            if (site >= lastRows.length) {
                lastKeys = Arrays.copyOf(lastKeys, 2 * site);
                lastRows = Arrays.copyOf(lastRows, 2 * site);
            }
            Pending cell = Pending.popCell();
            if (value == lastRows[site] && cell.key == lastKeys[site] && !(value instanceof String)) return;
            lastRows[site] = value;
            lastKeys[site] = cell.key;
            read(site, cell, value);
        }
    },
    WROTE { void take(int site, Object value) { write(site, Pending.popCell()); } },
    /** After `putIfAbsent`, or `computeIfAbsent`. The cell is left to be READ or DROPPED. */
    SUPPLIED { void take(int site, Object value) { if (!Pending.top().wasThere) write(site, Pending.top()); } },
    DROPPED { void take(int site, Object value) { Pending.popCell(); } },
    ADDED {
        void take(int site, Object value) {
            Pending cell = Pending.popCell();
            if (cell.container != null) cell.key = cell.container.front + cell.container.size() - 1;
            write(site, cell);
        }
    },

    // A set, a queue or a heap is a TARGET. Then comes the ITEM, and then the method's result.
    ITEM { void take(int site, Object value) { Moves.prepare(site, Pending.top(), value); } },
    PUSHED_FIRST { void take(int site, Object value) { Moves.pushed(site, Pending.popCell(), true); } },
    PUSHED_LAST { void take(int site, Object value) { Moves.pushed(site, Pending.popCell(), false); } },
    POPPED_FIRST { void take(int site, Object value) { Moves.popped(site, Pending.popCell(), value, true); } },
    POPPED_LAST { void take(int site, Object value) { Moves.popped(site, Pending.popCell(), value, false); } },
    REMOVED { void take(int site, Object value) { Moves.removed(site, Pending.popCell()); } },
    /** In place of TARGET and ITEM, for a method that takes none. */
    DRAWN {
        void take(int site, Object value) {
            TARGET.take(site, value);
            ITEM.take(site, null);
        }
    },
    // These only look, and so follow a SOURCE.
    PEEKED_FIRST { void take(int site, Object value) { Moves.peeked(site, Pending.popCell(), value, true); } },
    PEEKED_LAST { void take(int site, Object value) { Moves.peeked(site, Pending.popCell(), value, false); } },
    MEMBER { void take(int site, Object value) { Pending.top().value = value; } },
    CONTAINED { void take(int site, Object value) { Moves.contained(site, Pending.popCell(), (Boolean) value); } },

    /** An array that has just been made of its items. */
    BUILT {
        void take(int site, Object value) {
            Container container = Container.of(value, null);
            if (container == null) return;
            container.touched = true;
            Journal.put(site, container.number, container.size(), Codes.UNKNOWN);
        }
    },

    /** A container all of whose cells are used. */
    SPAN {
        void take(int site, Object value) {
            Container container = spanned = Container.of(value, null);
            if (container == null) return;
            if (container.hasKeys() || container.kind == Container.HEAP) {
                Journal.put(site, container.number, Codes.UNKNOWN, Codes.UNKNOWN);
                return;
            }
            int size = container.size();
            container.isUsed = true;
            if (value instanceof Object[][] || value instanceof int[][] || value instanceof long[][])
                for (Object row : (Object[]) value) Container.of(row, container);
            List<Long> few = new ArrayList<>();
            for (int at = 0; size <= MOST_SPELT_OUT && at < size; at++) few.add(Codes.of(container.item(at)));
            long range = Codes.tuple(Arrays.asList(0L, (long) size, 1L));
            Journal.put(site, container.number, range, size <= MOST_SPELT_OUT ? Codes.tuple(few) : Codes.UNKNOWN);
            if (size > 0 && Container.of(container.item(0), container) == null) container.root.touched = true;
        }
    },
    /** The least or the greatest of the last SPAN. */
    PICKED {
        void take(int site, Object value) {
            long code = Codes.of(value);
            int size = spanned == null || spanned.kind != Container.LIST ? 0 : spanned.size(), winner = 0;
            while (winner < size && Codes.of(spanned.item(winner)) != code) winner++;
            Journal.put(site, 0, winner < size ? winner : -1, code);
        }
    },

    OPERAND { void take(int site, Object value) { Pending.push(true, value, null); } },
    /** What the x of `x += y` holds. */
    OLD {
        void take(int site, Object value) {
            NOTE.take(site, value);
            OPERAND.take(site, value);
        }
    },
    // What came of the last two operands.
    CHOSE {
        void take(int site, Object value) {
            Object second = Pending.pop().value, first = Pending.pop().value;
            Journal.put(site, 0, isSame(first, value) ? 0 : isSame(second, value) ? 1 : -1, Codes.of(value));
        }
    },
    SUM { void take(int site, Object value) { checkFit(site, '+', value); } },
    DIFFERENCE { void take(int site, Object value) { checkFit(site, '-', value); } },
    PRODUCT { void take(int site, Object value) { checkFit(site, '*', value); } },

    /** Something that is handed to code that is not rewritten. */
    LENT {
        void take(int site, Object value) {
            if (value == null) return;
            if (!isView(value)) {
                lend(site, Container.of(value, null));
                return;
            }
            // An entry, an iterator or a sublist does not say whose it is, so the latest few are all compared.
            for (int at = Container.all.size(), left = MOST_BEHIND_A_VIEW; at-- > 0 && left > 0; left--) {
                Container container = Container.all.get(at);
                if (container.isRetired) continue;
                boolean mayBeListed = value instanceof List && container.held instanceof Object[];
                if (!container.isArray || mayBeListed) lend(site, container);
            }
        }
    },
    /** A set that may be a view of a map's keys, and so is LENT. */
    VIEWED { void take(int site, Object value) { if (value != null && isView(value)) LENT.take(site, value); } },
    /** Filling a table that is yet to be used only says what it starts with. */
    FILLED {
        void take(int site, Object value) {
            Container container = Container.of(value, null);
            if (container != null && container.root.touched) lend(site, container);
        }
    },
    /** An array that was lent, and may now be a copy of the last SPAN. If so, it counts as a new one. */
    REPLACED {
        void take(int site, Object value) {
            Container old = Pending.top().container;
            if (old == null || old.held != value || old.root != old || spanned == null || old == spanned) return;
            if (value instanceof Object[] || !Objects.deepEquals(value, spanned.held)) return;
            Pending.pop().shadow = null;
            old.retire();
            NOTE.take(site, value);
            Container renewed = Container.of(value, null);
            if (renewed != null) renewed.touched = true;
        }
    },
    /** That code has returned. */
    RETURNED {
        void take(int site, Object value) {
            while (Pending.top().shadow != null && Pending.top().site == site) {
                Pending lent = Pending.pop();
                lent.container.compare(site, lent.shadow);
                lent.shadow = null;
            }
        }
    };

    private static final int MOST_SPELT_OUT = 8, MOST_BEHIND_A_VIEW = 32;
    private static Object[] lastRows = {};
    private static long[] lastKeys = {};
    private static Container spanned;

    abstract void take(int site, Object value);

    private static void stepped(int site, Object old, int step) {
        if (old instanceof Integer) NOTE.take(site, (Integer) old + step);
    }

    private static Object heldBy(Pending cell) {
        if (cell.container == null) return null;
        Container container = cell.container;
        return container.isMap ? container.lookUp(cell.value) : container.item((int) (cell.key - container.front));
    }

    private static void read(int site, Pending cell, Object value) {
        Container container = cell.container;
        if (container != null) container.isUsed = true;
        if (container != null && Container.of(value, container) == null) container.root.touched = true;
        Journal.put(site, container == null ? 0 : container.number, cell.key, Codes.of(value));
    }

    private static Object readField(int site, Object struct) {
        int place = (Integer) Pending.pop().value;
        if (struct == null) return null;
        Object field = Codes.partsOf(struct, false).toArray()[place];
        Journal.put(site, 0, place, Codes.of(field));
        return field;
    }

    private static void write(int site, Pending cell) {
        if (cell.container == null) return;
        Object value = heldBy(cell);
        Journal.step();
        if (value != null || !cell.container.isMap) {
            read(site, cell, value);
            return;
        }
        Journal.muted = true;
        boolean isKept = ((Map<?, ?>) cell.container.held).containsKey(cell.value);
        Journal.muted = false;
        Journal.put(site, cell.container.number, cell.key, isKept ? Codes.NONE : Codes.GONE);
    }

    /** The library's views of its containers are all nested classes. */
    private static boolean isView(Object value) {
        boolean isPart = value instanceof Map.Entry || value instanceof Iterator;
        if (!(isPart || value instanceof Collection || value instanceof Map)) return false;
        return Codes.isLibrary(value) && value.getClass().getName().contains("$");
    }

    private static void lend(int site, Container container) {
        Container.Cells shadow = container == null ? null : container.shadow(site);
        if (shadow == null) return;
        Pending lent = Pending.push(false, null, container);
        lent.shadow = shadow;
        lent.site = site;
    }

    /** The 2 of max(2, 1.5) has won, though the result is 2.0. */
    private static boolean isSame(Object option, Object result) {
        if (option instanceof Character) option = (int) (Character) option;
        if (!(option instanceof Number && result instanceof Number)) return false;
        if (Codes.isWhole(result)) return ((Number) option).longValue() == ((Number) result).longValue();
        return ((Number) option).doubleValue() == ((Number) result).doubleValue();
    }

    private static void checkFit(int site, char sign, Object result) {
        Object second = Pending.pop().value, first = Pending.pop().value;
        if (!(Codes.isWhole(first) && Codes.isWhole(second) && Codes.isWhole(result))) return;
        long left = ((Number) first).longValue(), right = ((Number) second).longValue();
        long wide = sign == '+' ? left + right : sign == '-' ? left - right : left * right;
        boolean fits = wide == ((Number) result).longValue();
        double roughly = sign == '*' ? (double) left * right : Math.abs((double) left) + Math.abs((double) right);
        if (fits && Math.abs(roughly) > 9e18) {
            BigInteger one = BigInteger.valueOf(left), other = BigInteger.valueOf(right);
            BigInteger exact = sign == '+' ? one.add(other) : sign == '-' ? one.subtract(other) : one.multiply(other);
            fits = exact.bitLength() < 64;
        }
        int bits = result instanceof Long ? 64 : result instanceof Integer ? 32 : result instanceof Short ? 16 : 8;
        if (!fits) Journal.put(site, 0, Codes.tuple(Arrays.asList(Codes.ofLong(left), Codes.ofLong(right))), bits);
    }
}
