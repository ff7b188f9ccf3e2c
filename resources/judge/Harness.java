package dpv;

import java.io.*;
import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;

/**
 * Runs a user's Java on case after case, speaking as harness.cpp does. The arguments are the entry's class,
 * its name, and the number of its parameters.
 * A whole program's classes are loaded anew for each case, to reset their statics.
 */
public final class Harness {
    private static final boolean ONCE = System.getenv("DPV_ROLE").equals("once");
    private static final boolean RECORDS = ONCE && !System.getenv("DPV_LOG").isEmpty();
    private static final long MOST_PRINTED = ONCE ? Long.MAX_VALUE : Long.parseLong(System.getenv("DPV_MOST_PRINTED"));
    private static final int HEAD = 4096;  // of what a function prints, which is shown
    private static final long STACK = (ONCE ? 256L : 64L) << 20;
    private static final PrintStream SHOWN = System.out;  // gets the start of what a function prints, or all of one run's
    private static PrintStream replies;
    private static volatile Run current;

    public static void main(String[] entry) throws Exception {
        replies = new PrintStream(new FileOutputStream(System.getenv("DPV_REPLIES"), true), false, "UTF-8");
        URL[] classes = {new File("classes").toURI().toURL()};
        ClassLoader shared = new URLClassLoader(classes);
        if (ONCE) runOnce(new Run(entry, shared, Files.readAllBytes(Paths.get("input.txt"))));
        DataInputStream requests = new DataInputStream(System.in);
        long limit = (long) (Double.parseDouble(System.getenv("DPV_SECONDS")) * 1e9);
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

    /** The application keeps the limits, and closes standard input to stop the run. */
    private static void runOnce(Run run) throws Exception {
        current = run;
        InputStream orders = System.in;
        Thread listener = new Thread() {
            public void run() {
                try {
                    orders.read();
                } catch (IOException closed) {
                    // It means the same.
                }
                Thread busy = run.working;
                replyAndEnd("time", busy == null ? ";" : lineIn(busy.getStackTrace()));
            }
        };
        listener.setDaemon(true);
        listener.start();
        run.finish(Long.MAX_VALUE / 2);
    }

    /** Stands in for System.exit, which would end the later cases too. */
    public static void exit(int status) {
        if (ONCE) reply("status", status);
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

    private static synchronized void reply(String kind, Object details) {
        SHOWN.flush();
        replies.print(kind + " " + details.toString().replace('\n', '\r') + "\n");
        replies.flush();
        if (RECORDS) Recorder.finish();
        if (ONCE) Runtime.getRuntime().halt(0);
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
        volatile Thread working;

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
                    if (!ONCE && whole && status == null) output.write(data, from, count);
                    if (ONCE || (!whole && printed < HEAD)) SHOWN.write(data, from, count);
                    if ((printed += count) > MOST_PRINTED) replyAndEnd("output", lineIn(new Error().getStackTrace()));
                }
            }));
            Thread.setDefaultUncaughtExceptionHandler(this);
            long deadline = System.nanoTime() + limit;
            Thread thread = new Thread(null, this, "solution", STACK);
            for (thread.start(); thread != null; thread = unfinished()) {
                working = thread;
                thread.join(Math.max(1, (deadline - System.nanoTime()) / 1000000));
                if (thread.isAlive()) replyAndEnd("time", lineIn(thread.getStackTrace()));
            }
            for (Closeable file : files) file.close();
            if (status != null && (status != 0 || !whole)) reply("status", status);
            else if (thrown instanceof Json.Misfit) reply("misfit", thrown.getMessage());
            else if (thrown instanceof StackOverflowError) reply("stack", lineIn(thrown.getStackTrace()));
            else if (thrown != null) reply("exception", lineIn(thrown.getStackTrace()) + thrown);
            else if (whole && ONCE) reply("status", 0);
            else if (whole) reply("printed", output);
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
                Object[] arguments = arguments(method.getGenericParameterTypes());
                if (RECORDS && !whole) for (Object argument : arguments) Recorder.given(argument);
                Object value = method.invoke(self, arguments);
                if (RECORDS && method.getReturnType() != void.class) Recorder.returned(value);
                boolean inPlace = !ONCE && !whole && method.getReturnType() == void.class && arguments.length > 0;
                answer = Json.of(inPlace ? arguments[0] : value);
            } catch (Throwable error) {
                uncaughtException(null, error);
            }
        }

        Method methodOf(Class<?> owner) throws NoSuchMethodException {
            for (Method method : owner.getDeclaredMethods())
                if (method.getName().equals(entry[1]) && method.getParameterCount() == Integer.parseInt(entry[2]))
                    return method;
            throw new NoSuchMethodException(entry[1]);
        }

        Object[] arguments(Type[] types) throws ReflectiveOperationException {
            if (whole) return types.length == 0 ? new Object[0] : new Object[] {new String[0]};
            return Json.arguments(new String(input, StandardCharsets.UTF_8), types);
        }
    }
}
