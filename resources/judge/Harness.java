package dpv;

import java.io.*;
import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.*;

/**
 * Runs a user's Java on case after case, speaking as harness.cpp does. The arguments are the entry's class,
 * its name, and for each parameter the type of its argument, such as `int` or `int[][]`.
 * A whole program's classes are loaded anew for each case, to reset their statics.
 */
public final class Harness {
    private static final long MOST_PRINTED = Long.parseLong(System.getenv("DPV_MOST_PRINTED"));
    private static final int TAIL = 4096;  // of the output, in which the answer is
    private static final long STACK = 64L << 20;
    private static final PrintStream SHOWN = System.out;  // gets the start of what a function prints
    private static PrintStream replies;
    private static volatile Run current;

    public static void main(String[] entry) throws Exception {
        replies = new PrintStream(new FileOutputStream(System.getenv("DPV_REPLIES"), true), false, "UTF-8");
        DataInputStream requests = new DataInputStream(System.in);
        long limit = (long) (Double.parseDouble(System.getenv("DPV_SECONDS")) * 1e9);
        URL[] classes = {new File("classes").toURI().toURL()};
        ClassLoader shared = new URLClassLoader(classes);
        for (String length; (length = requests.readLine()) != null; ) {
            byte[] input = new byte[Integer.parseInt(length)];
            requests.readFully(input);
            try (URLClassLoader fresh = new URLClassLoader(classes)) {
                current = new Run(entry, entry[1].equals("main") ? fresh : shared, input);
                current.finish(limit);
            }
        }
        Runtime.getRuntime().halt(0);
    }

    /** Stands in for System.exit, which would end the later cases too. */
    public static void exit(int status) {
        if (current.status == null) current.status = status;
        throw new Error("exit");
    }

    /** Stands in for FileDescriptor.in. */
    public static FileDescriptor in() {
        try (OutputStream file = new FileOutputStream("input.txt")) {
            file.write(current.input);
            return current.opened(new FileInputStream("input.txt")).getFD();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Stands in for `new FileOutputStream(FileDescriptor.out)`. */
    public static FileOutputStream out() {
        OutputStream target = System.out;
        return new FileOutputStream(new FileDescriptor()) {
            public void write(int value) throws IOException { target.write(value); }
            public void write(byte[] data) throws IOException { target.write(data); }
            public void write(byte[] data, int from, int count) throws IOException { target.write(data, from, count); }
        };
    }

    private static void reply(String kind, Object details) {
        SHOWN.flush();
        replies.print(kind + " " + details.toString().replace('\n', '\r') + "\n");
        replies.flush();
    }

    private static void replyAndEnd(String kind, Object details) {
        reply(kind, details);
        Runtime.getRuntime().halt(0);
    }

    private static String lineIn(StackTraceElement[] frames) {
        for (StackTraceElement frame : frames)
            if ("Submitted.java".equals(frame.getFileName())) return frame.getLineNumber() + ";";
        return ";";
    }

    private static final class Run implements Runnable, Thread.UncaughtExceptionHandler {
        final String[] entry;
        final ClassLoader loader;
        final byte[] input;
        final boolean whole;
        final ByteArrayOutputStream output = new ByteArrayOutputStream();
        final List<Closeable> files = new ArrayList<>();
        long printed;
        volatile Throwable thrown;
        volatile Integer status;
        volatile String answer;

        Run(String[] entry, ClassLoader loader, byte[] input) {
            this.entry = entry;
            this.loader = loader;
            this.input = input;
            whole = entry[1].equals("main");
        }

        FileInputStream opened(FileInputStream file) {
            files.add(file);
            return file;
        }

        void finish(long limit) throws Exception {
            System.setIn(new ByteArrayInputStream(whole ? input : new byte[0]));
            System.setOut(new PrintStream(new OutputStream() {
                public void write(int value) { write(new byte[] {(byte) value}, 0, 1); }
                public void write(byte[] data, int from, int count) {
                    if (whole && status == null) output.write(data, from, count);
                    if (!whole && printed < TAIL) SHOWN.write(data, from, count);
                    if ((printed += count) > MOST_PRINTED) replyAndEnd("output", lineIn(new Error().getStackTrace()));
                }
            }));
            Thread.setDefaultUncaughtExceptionHandler(this);
            long deadline = System.nanoTime() + limit;
            Thread thread = new Thread(null, this, "solution", STACK);
            for (thread.start(); thread != null; thread = unfinished()) {
                thread.join(Math.max(1, (deadline - System.nanoTime()) / 1000000));
                if (thread.isAlive()) replyAndEnd("time", lineIn(thread.getStackTrace()));
            }
            for (Closeable file : files) file.close();
            if (status != null && (status != 0 || !whole)) reply("status", status);
            else if (thrown instanceof StackOverflowError) reply("stack", lineIn(thrown.getStackTrace()));
            else if (thrown != null) reply("exception", lineIn(thrown.getStackTrace()) + thrown);
            else if (whole) reply("printed", output.toString().substring(Math.max(0, output.toString().length() - TAIL)));
            else reply("returned", answer);
        }

        /** Programs often do their work in a thread of their own, for its larger stack. */
        Thread unfinished() {
            Thread[] threads = new Thread[64];
            for (int i = whole ? Thread.enumerate(threads) : 0; i-- > 0; )
                if (threads[i] != Thread.currentThread() && !threads[i].isDaemon()) return threads[i];
            return null;
        }

        public void uncaughtException(Thread thread, Throwable error) {
            while (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)
                error = error.getCause();
            if (thrown == null && status == null) thrown = error;
        }

        public void run() {
            try {
                Class<?> owner = loader.loadClass(entry[0]);
                Method method = methodOf(owner);
                method.setAccessible(true);
                Object self = null;
                if (!Modifier.isStatic(method.getModifiers())) {
                    Constructor<?> constructor = owner.getDeclaredConstructor();
                    constructor.setAccessible(true);
                    self = constructor.newInstance();
                }
                Object value = method.invoke(self, arguments(method.getGenericParameterTypes()));
                String listed = Arrays.deepToString(new Object[] {value});
                answer = listed.substring(1, listed.length() - 1).replace(" ", "");
            } catch (Throwable error) {
                uncaughtException(null, error);
            }
        }

        Method methodOf(Class<?> owner) throws NoSuchMethodException {
            for (Method method : owner.getDeclaredMethods())
                if (method.getName().equals(entry[1]) && method.getParameterCount() == entry.length - 2)
                    return method;
            throw new NoSuchMethodException(entry[1]);
        }

        /** A number is one line. A table is a line with its two sizes, and then a line for each row. */
        Object[] arguments(Type[] types) {
            Object[] arguments = new Object[types.length];
            if (whole) return types.length == 0 ? arguments : new Object[] {new String[0]};
            String[] lines = new String(input).split("\n");
            for (int i = 0, at = 0; i < types.length; i++) {
                String first = lines[at++];
                if (entry[i + 2].equals("int")) arguments[i] = value(types[i], first);
                else {
                    int rows = Integer.parseInt(first.split(" ")[0]);
                    arguments[i] = sequence(types[i], Arrays.copyOfRange(lines, at, at + rows));
                    at += rows;
                }
            }
            return arguments;
        }
    }

    private static Type itemOf(Type type) {
        if (type instanceof ParameterizedType) return ((ParameterizedType) type).getActualTypeArguments()[0];
        return ((Class<?>) type).getComponentType();
    }

    private static Object sequence(Type type, String[] texts) {
        Type item = itemOf(type);
        if (type instanceof ParameterizedType) {
            List<Object> list = new ArrayList<>();
            for (String text : texts) list.add(value(item, text));
            return list;
        }
        Object array = Array.newInstance((Class<?>) item, texts.length);
        if (array instanceof int[]) for (int i = 0; i < texts.length; i++) ((int[]) array)[i] = Integer.parseInt(texts[i]);
        else for (int i = 0; i < texts.length; i++) Array.set(array, i, value(item, texts[i]));
        return array;
    }

    private static Object value(Type type, String text) {
        if (type == int.class || type == Integer.class) return Integer.valueOf(text);
        if (type == long.class || type == Long.class) return Long.valueOf(text);
        if (type == char.class || type == Character.class) return text.charAt(0);
        if (type == boolean.class || type == Boolean.class) return text.equals("1");
        if (type == String.class) return text;
        boolean letters = itemOf(type) == char.class || itemOf(type) == Character.class;
        return sequence(type, letters ? text.replace(" ", "").split("") : text.split(" "));
    }
}
