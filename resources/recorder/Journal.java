package dpv;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The log's file, and which thread may add to it. The format is in visualizer/tracing/schema.py. */
final class Journal {
    static final int MISS = 2, CAST = 3, LOST = 4, END = 5, LEAVE = 6;
    static final String FOLDER = System.getenv("DPV_LOG");
    private static final int SITE_BITS = 24;
    private static final long MOST_STEPS = 2_000_000, MOST_WORDS = 40_000_000;
    private static final int HANDOVER_MILLIS = 500;
    private static final ByteBuffer pending = ByteBuffer.allocate(3 << 16).order(ByteOrder.nativeOrder());

    static long written;  // words
    static long weight;  // roughly, the words of memory that are kept alive for the log
    static boolean muted;  // while the recorder itself calls the program's hashCode, equals or compareTo
    static volatile String failure;  // why it stopped, if not for the length of the run
    private static volatile boolean stopped = FOLDER == null;
    private static volatile Thread owner;
    private static OutputStream file;
    private static int filled;
    private static long steps;

    /** Whether the calling thread is being recorded. */
    static boolean isOn() {
        return !stopped && (Thread.currentThread() == owner || takeOver()) && !muted;
    }

    /**
     * Programs often work in a thread of their own, for its larger stack. It takes over once the thread that
     * started it has ended or is waiting. Two that really run at once have no one order, so the log stops.
     */
    private static synchronized boolean takeOver() {
        long deadline = System.currentTimeMillis() + HANDOVER_MILLIS;
        while (!stopped && owner != null && isRunning(owner)) {
            if (System.currentTimeMillis() > deadline) fail("threads");
            Thread.yield();
        }
        if (!stopped) owner = Thread.currentThread();
        return !stopped;
    }

    private static boolean isRunning(Thread thread) {
        return thread.getState() == Thread.State.RUNNABLE || thread.getState() == Thread.State.BLOCKED;
    }

    static void giveUp() {
        stopped = true;
    }

    static void fail(String cause) {
        if (!stopped) failure = cause;
        stopped = true;
    }

    /** Returns whether nothing was missed. Any thread may call it. */
    static boolean stop() throws InterruptedException {
        boolean complete = !stopped;
        stopped = true;
        Thread last = owner;
        // Let it get out of the hook that it is in.
        if (last != null && last != Thread.currentThread() && isRunning(last)) last.join(100);
        return complete;
    }

    static void step() {
        if (++steps > MOST_STEPS) stopped = true;
    }

    /** The event counts only once it is whole, since the stack may overflow at any call. */
    static void put(int site, int container, long key, long value) {
        if (filled + 24 > pending.capacity()) flush();
        pending.putLong(filled, site + ((long) container << SITE_BITS));
        pending.putLong(filled + 8, key).putLong(filled + 16, value);
        filled += 24;
    }

    static void keep(long words) {
        if ((weight += words) + written > MOST_WORDS) stopped = true;
    }

    /** Adds to the arrays that follow the events. */
    static void append(long word) {
        if (filled == pending.capacity()) flush();
        pending.putLong(filled, word);
        filled += 8;
    }

    static void append(byte[] bytes) throws IOException {
        flush();
        file.write(bytes);
    }

    static void flush() {
        try {
            if (file == null) file = new FileOutputStream(new File(FOLDER, "log.bin"));
            file.write(pending.array(), 0, filled);
            written += filled / 8;
        } catch (IOException error) {
            fail(error.toString());  // The disk is full. The program carries on.
        }
        filled = 0;
        keep(0);
    }
}
