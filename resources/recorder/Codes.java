package dpv;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.*;

/** Values as integers. Nothing here calls a method that the program could have written. */
final class Codes {
    private static final long CODED = -0x5A3C9E17L << 32, TAG = 1L << 32;
    static final long NONE = CODED, FALSE = CODED + 1, TRUE = CODED + 2, UNKNOWN = CODED + 3, GONE = CODED + 4;
    private static final long FLOAT = CODED + TAG, STRING = CODED + 2 * TAG, TUPLE = CODED + 3 * TAG;
    private static final long CONTAINER = CODED + 4 * TAG, BIG = CODED + 5 * TAG, OTHER = CODED + 6 * TAG;
    private static final long CHAR = CODED + 8 * TAG, UNCODED = CODED + 9 * TAG;
    private static final int MOST_NESTED = 4;

    static final Map<Double, Long> floats = new LinkedHashMap<>();
    static final Map<String, Long> strings = new LinkedHashMap<>();
    static final Map<String, Long> bigs = new LinkedHashMap<>();
    static final Map<String, Long> others = new LinkedHashMap<>();
    static final Map<List<Long>, Long> tuples = new LinkedHashMap<>();
    static final List<Long> nodes = new ArrayList<>();
    private static final Set<Long> noted = new HashSet<>();
    private static final Map<Object, Long> objects = new IdentityHashMap<>();
    private static final Map<Class<?>, Layout> layouts = new HashMap<>();

    static long of(Object value) {
        return value instanceof Integer ? (Integer) value : of(value, false, 0);
    }

    /** Keys that are equal must have one code, so a list is a tuple here, and so is any object with `equals`. */
    static long ofKey(Object key) {
        return of(key, true, 0);
    }

    static long ofLong(long value) {
        return value < CODED || value >= UNCODED ? value : numbered(bigs, Long.toString(value, 16), BIG, 0);
    }

    static long tuple(List<Long> parts) {
        return numbered(tuples, parts, TUPLE, 4 * parts.size());
    }

    static boolean isWhole(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte;
    }

    static boolean isLibrary(Object value) {
        return value.getClass().getClassLoader() == null;
    }

    private static long of(Object value, boolean isKey, int depth) {
        if (isWhole(value)) return ofLong(((Number) value).longValue());
        if (value instanceof Boolean) return (Boolean) value ? TRUE : FALSE;
        if (value == null) return NONE;
        if (value instanceof Character) return CHAR + (Character) value;
        if (value instanceof Double) return numbered(floats, (Double) value, FLOAT, 0);
        if (value instanceof Float) return numbered(floats, Double.valueOf(value.toString()), FLOAT, 0);
        if (value instanceof String) return numbered(strings, (String) value, STRING, ((String) value).length() / 4);
        if (value.getClass() == BigInteger.class) {
            BigInteger big = (BigInteger) value;
            if (big.bitLength() < 64) return ofLong(big.longValue());
            return numbered(bigs, big.toString(16), BIG, big.bitLength() / 16);
        }
        if (value.getClass() == BigDecimal.class) return numbered(others, value.toString(), OTHER, 4);
        if (value instanceof Enum) return numbered(others, ((Enum<?>) value).name(), OTHER, 0);
        Container container = isKey && (value instanceof List || value instanceof Set) ? null : Container.of(value, null);
        if (container != null) return CONTAINER + container.number;
        Collection<?> parts = depth < MOST_NESTED ? partsOf(value, isKey) : null;
        if (parts == null) return identity(value);
        List<Long> codes = new ArrayList<>();
        for (Object part : parts) codes.add(of(part, isKey, depth + 1));
        if (value instanceof Set) Collections.sort(codes);
        return tuple(codes);
    }

    /** Null for an object that could change while a cell holds it, which is known only by a number. */
    static Collection<?> partsOf(Object value, boolean isKey) {
        boolean isEntryKey = isKey && isLibrary(value) && value instanceof Map.Entry;
        if (isEntryKey || value instanceof AbstractMap.SimpleImmutableEntry)
            return Arrays.asList(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue());
        if (isLibrary(value))
            return isKey && (value instanceof List || value instanceof Set) ? (Collection<?>) value : null;
        Layout layout = layoutOf(value);
        return (isKey ? layout.hasEquals : layout.isFinal) ? layout.read(value, layout.fields) : null;
    }

    private static Layout layoutOf(Object value) {
        Layout layout = layouts.get(value.getClass());
        if (layout == null) layouts.put(value.getClass(), layout = new Layout(value.getClass()));
        return layout;
    }

    /** The value and the children of a binary tree's node, or null for anything else. */
    private static List<Object> branches(Object value) {
        if (value == null || isLibrary(value)) return null;
        Layout layout = layoutOf(value);
        return layout.ofNode.contains(null) ? null : layout.read(value, layout.ofNode);
    }

    static void noteOtherTrees() {
        for (Object each : new ArrayList<>(objects.keySet())) noteTree(each);
    }

    /** As it is now, if it is one. The program may go on to change it. */
    static void noteTree(Object root) {
        if (branches(root) == null || !noted.add(identity(root))) return;
        for (Deque<Object> waiting = new ArrayDeque<>(Collections.singleton(root)); !waiting.isEmpty(); ) {
            Object node = waiting.pop();
            List<Object> fields = branches(node);
            nodes.add(identity(node));
            nodes.add(fields.get(0) != null && isLibrary(fields.get(0)) ? of(fields.get(0)) : NONE);
            for (Object child : fields.subList(1, 3)) {
                boolean isNode = branches(child) != null;
                if (isNode && noted.add(identity(child))) waiting.push(child);
                nodes.add(isNode ? identity(child) : NONE);
            }
        }
    }

    private static long identity(Object value) {
        Long code = objects.get(value);
        if (code == null) {
            String name = value.getClass().getName().replaceAll(".*[.$](?=\\p{L})", "");
            objects.put(value, code = numbered(others, "<" + name + " " + (objects.size() + 1) + ">", OTHER, 20));
        }
        return code;
    }

    private static <T> long numbered(Map<T, Long> known, T value, long tag, int weight) {
        Long code = known.get(value);
        if (code == null) {
            known.put(value, code = tag + known.size());
            Journal.keep(10 + weight);
        }
        return code;
    }

    /** The fields of one of the program's classes. */
    private static final class Layout {
        final List<Field> fields = new ArrayList<>();
        final List<Field> ofNode = Arrays.asList(new Field[3]);  // its value, left and right
        boolean isFinal = true, hasEquals;

        Layout(Class<?> type) {
            boolean isMarked = false;  // by the rewriter, which saw that its fields cannot change unseen
            for (Field field : type.getDeclaredFields()) {
                isMarked |= field.getName().equals("dpv$value");
                if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
                field.setAccessible(true);
                fields.add(field);
                int place = Arrays.asList("left", "right", "val", "value", "data", "key").indexOf(field.getName());
                if (place >= 0) ofNode.set(place < 2 ? place + 1 : 0, field);
                isFinal &= Modifier.isFinal(field.getModifiers());
            }
            try {
                hasEquals = type.getMethod("equals", Object.class).getDeclaringClass() == type;
            } catch (NoSuchMethodException impossible) {
                throw new AssertionError(impossible);
            }
            isFinal = (isFinal || isMarked) && !type.isSynthetic();
        }

        List<Object> read(Object value, List<Field> wanted) {
            List<Object> parts = new ArrayList<>();
            try {
                for (Field field : wanted) parts.add(field.get(value));
            } catch (IllegalAccessException impossible) {
                throw new AssertionError(impossible);
            }
            return parts.isEmpty() ? null : parts;
        }
    }
}
