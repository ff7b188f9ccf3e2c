package dpv;

import java.lang.reflect.*;
import java.math.BigInteger;
import java.util.*;

/** Arguments come as JSON, and each is converted by the type that its parameter declares. An answer goes as JSON. */
final class Json {
    /** A value is not what its argument's type can hold. The message is the argument's place, `;` and the value on. */
    static final class Misfit extends RuntimeException {
        Misfit(String details) {
            super(details);
        }
    }

    private final String source;
    private int at, argument;

    private Json(String source) {
        this.source = source;
    }

    static Object[] arguments(String list, Type[] types) throws ReflectiveOperationException {
        Json json = new Json(list);
        Object[] values = new Object[types.length];
        for (; json.hasItem(json.argument); json.argument++) values[json.argument] = json.value(types[json.argument]);
        return values;
    }

    private Misfit misfit(int start) {
        return new Misfit(argument + ";" + source.substring(start, Math.min(source.length(), start + 200)));
    }

    private boolean takes(String word) {
        boolean found = source.startsWith(word, at);
        if (found) at += word.length();
        return found;
    }

    /** Call it before each item of a list, with the number of items so far. */
    private boolean hasItem(int before) {
        if (before == 0 && !takes("[")) throw misfit(at);
        takes(",");
        return !takes("]");
    }

    private String text() {
        if (!takes("\"")) throw misfit(at);
        StringBuilder letters = new StringBuilder();
        while (!takes("\"")) {
            if (takes("\\u")) letters.append((char) Integer.parseInt(source.substring(at, at += 4), 16));
            else if (takes("\\")) letters.append("\b\f\n\r\t\"\\".charAt("bfnrt\"\\".indexOf(source.charAt(at++))));
            else letters.append(source.charAt(at++));
        }
        return letters.toString();
    }

    private Object value(Type declared) throws ReflectiveOperationException {
        Class<?> type = erased(declared);
        if (!type.isPrimitive() && takes("null")) return null;
        if (type == String.class) return text();
        if (sidesOf(type).length > 0) return linked(type);
        if (type.isArray()) {
            Type item = declared instanceof GenericArrayType
                ? ((GenericArrayType) declared).getGenericComponentType() : type.getComponentType();
            List<Object> items = items(item);
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
            return array;
        }
        if (declared instanceof ParameterizedType && Iterable.class.isAssignableFrom(type)) {
            int start = at;
            List<Object> items = items(((ParameterizedType) declared).getActualTypeArguments()[0]);
            if (type.isInstance(items)) return items;
            if (type.isAssignableFrom(LinkedList.class)) return new LinkedList<>(items);
            if (type.isAssignableFrom(LinkedHashSet.class)) return new LinkedHashSet<>(items);
            throw misfit(start);
        }
        return single(type);
    }

    private Object single(Class<?> type) {
        int start = at;
        boolean isLetter = type == char.class || type == Character.class;
        String word;
        if (isLetter && source.charAt(at) == '"') word = text();
        else {
            while (source.charAt(at) != ',' && source.charAt(at) != ']') at++;
            word = source.substring(start, at);
        }
        try {
            if (type == int.class || type == Integer.class) return Integer.valueOf(word);
            if (type == long.class || type == Long.class) return Long.valueOf(word);
            if (type == short.class || type == Short.class) return Short.valueOf(word);
            if (type == byte.class || type == Byte.class) return Byte.valueOf(word);
            if (type == double.class || type == Double.class) return Double.valueOf(word);
            if (type == float.class || type == Float.class) return Float.valueOf(word);
            if (type == BigInteger.class) return new BigInteger(word);
        } catch (NumberFormatException error) {
            throw misfit(start);
        }
        if (isLetter && word.length() == 1 && source.charAt(start) != '[') return word.charAt(0);
        if (type == boolean.class || type == Boolean.class) {
            if (word.equals("true") || word.equals("1")) return true;
            if (word.equals("false") || word.equals("0")) return false;
        }
        throw misfit(start);
    }

    /** A list, or for chars a string too, as in a grid that is given by its rows. */
    private List<Object> items(Type item) throws ReflectiveOperationException {
        List<Object> found = new ArrayList<>();
        if ((item == char.class || item == Character.class) && source.charAt(at) == '"')
            for (char letter : text().toCharArray()) found.add(letter);
        else while (hasItem(found.size())) found.add(value(item));
        return found;
    }

    /** A tree comes a level at a time, with null for no child. */
    private Object linked(Class<?> type) throws ReflectiveOperationException {
        Field[] sides = sidesOf(type);
        Field held = field(type, "val");
        List<Object> nodes = new ArrayList<>();
        for (int start = at, index = 0; hasItem(index); index++) {
            if (sides.length > 1 && takes("null")) continue;
            if (index > nodes.size() * sides.length) throw misfit(start);
            Object node = node(type, held, value(held.getGenericType()));
            if (index > 0) sides[(index - 1) % sides.length].set(nodes.get((index - 1) / sides.length), node);
            nodes.add(node);
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    private static Object node(Class<?> type, Field held, Object value) throws ReflectiveOperationException {
        Constructor<?> shortest = null;
        for (Constructor<?> one : type.getDeclaredConstructors())
            if (shortest == null || one.getParameterCount() < shortest.getParameterCount()) shortest = one;
        shortest.setAccessible(true);
        Class<?>[] taken = shortest.getParameterTypes();
        Object[] given = new Object[taken.length];
        for (int i = 0; i < taken.length; i++) if (taken[i] == held.getType()) given[i] = value;
        Object node = shortest.newInstance(given);
        held.set(node, value);
        return node;
    }

    private static Class<?> erased(Type type) {
        if (type instanceof ParameterizedType) return erased(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType)
            return Array.newInstance(erased(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    /** The links of a tree's or a list's node. Any other type has none. */
    private static Field[] sidesOf(Class<?> type) throws NoSuchFieldException {
        if (type.getName().endsWith("TreeNode")) return new Field[] {field(type, "left"), field(type, "right")};
        return type.getName().endsWith("ListNode") ? new Field[] {field(type, "next")} : new Field[0];
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    static String of(Object value) throws ReflectiveOperationException {
        if (value == null || value instanceof Number || value instanceof Boolean) return String.valueOf(value);
        if (value instanceof Map) {
            StringJoiner entries = new StringJoiner(",", "{", "}");
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                String name = of(entry.getKey());
                entries.add((name.startsWith("\"") ? name : of(name)) + ":" + of(entry.getValue()));
            }
            return entries.toString();
        }
        Iterable<?> items = itemsOf(value);
        if (items == null) return quoted(value.toString());
        StringJoiner texts = new StringJoiner(",", "[", "]");
        for (Object item : items) texts.add(of(item));
        return texts.toString();
    }

    private static Iterable<?> itemsOf(Object value) throws ReflectiveOperationException {
        if (value instanceof Iterable) return (Iterable<?>) value;
        if (value instanceof Map.Entry)
            return Arrays.asList(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue());
        List<Object> items = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) items.add(Array.get(value, i));
            return items;
        }
        Field[] sides = sidesOf(value.getClass());
        if (sides.length == 0) return null;
        Field held = field(value.getClass(), "val");
        items.add(value);
        for (int i = 0; i < items.size(); i++) {
            Object node = items.get(i);
            if (node == null) continue;
            for (Field side : sides) items.add(side.get(node));
            items.set(i, held.get(node));
        }
        while (items.size() > 1 && items.get(items.size() - 1) == null) items.remove(items.size() - 1);
        return items;
    }

    private static String quoted(String letters) {
        StringBuilder text = new StringBuilder("\"");
        for (char letter : letters.toCharArray()) {
            if (letter >= ' ' && letter != '"' && letter != '\\') text.append(letter);
            else text.append(String.format("\\u%04x", (int) letter));
        }
        return text.append('"').toString();
    }
}
