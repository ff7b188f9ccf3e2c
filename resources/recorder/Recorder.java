package dpv;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.*;

/** What the harness calls. It ends log.bin, and then writes run.json, the facts that only the run knows. */
public final class Recorder {
    private static final int MOST_CHECKED = 12_000_000, MOST_KEYS_CHECKED = 100_000;
    private static final List<Long> given = new ArrayList<>();
    private static final Map<String, Object> facts = new LinkedHashMap<>(), lengths = new LinkedHashMap<>();
    static boolean missed;  // an index was out of range, and nothing has caught that
    private static boolean finished;

    static {
        // A class that is first needed when the stack is full could never be loaded again.
        Sight.values();
        Pending.top();
        Moves.load();
        Container.of(Codes.of(null), null);
        Runtime.getRuntime().addShutdownHook(new Thread() {
            public void run() { finish(); }
        });
    }

    /** Makes sure that the log is written when the JVM ends. */
    static void start() {}

    public static void given(Object argument) {
        if (!Journal.isOn()) return;
        given.add(Codes.of(argument));
        Codes.noteTree(argument);
        Container container = Container.of(argument, null);
        if (container != null) container.touched = true;
    }

    public static void returned(Object value) {
        if (Journal.isOn()) facts.put("returned", Codes.of(value));
    }

    /** Any thread may call it, at any time, and more than once. */
    public static synchronized void finish() {
        if (finished || Journal.FOLDER == null) return;
        finished = true;
        try {
            boolean complete = Journal.stop();
            Journal.put(Journal.END, 0, 0, 0);
            Journal.flush();
            lengths.put("events", Journal.written);
            Codes.noteOtherTrees();
            writeArrays(complete);
            facts.put("complete", complete);
            if (Journal.failure != null) facts.put("failure", Journal.failure);
            facts.put("missed", complete && missed);
            facts.put("given", given);
            facts.put("strings", Codes.strings.keySet());
            facts.put("bigs", Codes.bigs.keySet());
            facts.put("others", Codes.others.keySet());
            facts.put("nodes", Codes.nodes);
            facts.put("lengths", lengths);
            File draft = new File(Journal.FOLDER, "run.draft");
            Files.write(draft.toPath(), json(facts).getBytes(StandardCharsets.US_ASCII));
            Files.move(draft.toPath(), new File(Journal.FOLDER, "run.json").toPath());
        } catch (IOException | InterruptedException | RuntimeException | OutOfMemoryError lost) {
            // With no run.json the steps are known to be lost, and the answer is still given.
        }
    }

    private static void writeArrays(boolean complete) throws IOException {
        List<Container> all = Container.all;
        List<long[]> keys = new ArrayList<>(), contents = new ArrayList<>();
        List<long[]> endedKeys = new ArrayList<>(), endedContents = new ArrayList<>(), ended = new ArrayList<>();
        long room = MOST_CHECKED;
        for (Container container : new ArrayList<>(all)) {
            if (!complete || container.first == null || container.isCut || container.isRetired) continue;
            if (container.size() > (container.hasKeys() ? MOST_KEYS_CHECKED : room)) continue;
            Container.Cells cells = container.cells(container.size());
            room -= cells.values.length;
            ended.add(new long[] {container.number});
            endedKeys.add(cells.keys);
            endedContents.add(cells.values);
        }
        Container.keepTheRest();
        byte[] kinds = new byte[all.size() + 1];
        keys.add(new long[0]);
        contents.add(new long[0]);
        for (Container container : all) {
            kinds[container.number] = container.kind;
            keys.add(container.first.keys);
            contents.add(container.first.values);
        }
        for (double value : Codes.floats.keySet()) Journal.append(Double.doubleToLongBits(value));
        lengths.put("floats", Codes.floats.size());
        List<long[]> tuples = new ArrayList<>();
        for (List<Long> parts : Codes.tuples.keySet()) {
            long[] tuple = new long[parts.size()];
            for (int at = 0; at < tuple.length; at++) tuple[at] = parts.get(at);
            tuples.add(tuple);
        }
        writeSizes("tuple_sizes", tuples);
        writeJoined("tuple_parts", tuples);
        Journal.append(kinds);
        lengths.put("kinds", kinds.length);
        writeStarts("starts", contents);
        writeSizes("sizes", contents);
        writeStarts("key_starts", keys);
        writeJoined("contents", contents);
        writeJoined("keys", keys);
        writeJoined("ended", ended);
        writeSizes("ended_sizes", endedContents);
        writeJoined("ended_contents", endedContents);
        writeJoined("ended_keys", endedKeys);
        Journal.flush();
    }

    private static void writeSizes(String name, List<long[]> pieces) {
        for (long[] piece : pieces) Journal.append(piece.length);
        lengths.put(name, pieces.size());
    }

    private static void writeStarts(String name, List<long[]> pieces) {
        long start = 0;
        for (long[] piece : pieces) {
            Journal.append(start);
            start += piece.length;
        }
        lengths.put(name, pieces.size());
    }

    private static void writeJoined(String name, List<long[]> pieces) {
        long length = 0;
        for (long[] piece : pieces) {
            for (long word : piece) Journal.append(word);
            length += piece.length;
        }
        lengths.put(name, length);
    }

    private static String json(Object value) {
        if (value instanceof Map) {
            StringJoiner object = new StringJoiner(",", "{", "}");
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet())
                object.add(json(entry.getKey()) + ":" + json(entry.getValue()));
            return object.toString();
        }
        if (value instanceof Collection) {
            StringJoiner list = new StringJoiner(",", "[", "]");
            for (Object item : (Collection<?>) value) list.add(json(item));
            return list.toString();
        }
        if (!(value instanceof String)) return value.toString();
        StringBuilder text = new StringBuilder("\"");
        for (char letter : ((String) value).toCharArray()) {
            if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\') text.append(letter);
            else text.append("\\u").append(Integer.toHexString(0x10000 + letter).substring(1));
        }
        return text.append('"').toString();
    }
}
