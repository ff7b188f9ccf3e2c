package dpv;

import java.lang.reflect.Array;

/**
 * What the rewritten program calls. `see` hands its value back with the same type, so the program keeps its
 * own brackets and operators, and the compiler does all the typing. `dp[i] = x` becomes
 * `see(WROTE, 9, see(TARGET, 9, dp)[see(KEY, 9, i)] = x)`.
 */
public final class Hooks {
    private static final int VAST = 100_000;  // cells

    static { Recorder.start(); }

    public static int see(Sight sight, int site, int value) { tell(sight, site, value, 0); return value; }
    public static long see(Sight sight, int site, long value) { tell(sight, site, value, 0); return value; }
    public static short see(Sight sight, int site, short value) { tell(sight, site, value, 0); return value; }
    public static byte see(Sight sight, int site, byte value) { tell(sight, site, value, 0); return value; }
    public static char see(Sight sight, int site, char value) { tell(sight, site, value, 0); return value; }
    public static float see(Sight sight, int site, float value) { tell(sight, site, value, 0); return value; }
    public static double see(Sight sight, int site, double value) { tell(sight, site, value, 0); return value; }
    public static boolean see(Sight sight, int site, boolean value) { tell(sight, site, value, 0); return value; }
    public static <T> T see(Sight sight, int site, T value) { tell(sight, site, value, 0); return value; }

    // With only the generic one, `c ? memo[i] : 0L` would no longer be typed as a number.
    public static Integer see(Sight sight, int site, Integer value) { tell(sight, site, value, 0); return value; }
    public static Long see(Sight sight, int site, Long value) { tell(sight, site, value, 0); return value; }
    public static Character see(Sight sight, int site, Character value) { tell(sight, site, value, 0); return value; }
    public static Double see(Sight sight, int site, Double value) { tell(sight, site, value, 0); return value; }
    public static Boolean see(Sight sight, int site, Boolean value) { tell(sight, site, value, 0); return value; }

    /** For a value that is not needed back. It returns `next`, and so can stand for a later hook's site. */
    public static int tell(Sight sight, int site, Object value, int next) {
        try {
            if (Journal.isOn()) sight.take(site, value);
        } catch (RuntimeException ours) {  // The program must not be the one to fail.
            Journal.fail(ours.getClass().getName());
        } catch (OutOfMemoryError full) {
            Journal.giveUp();
        }
        return next;
    }

    /** Whether some arrays can be filled unrecorded, as what their tables start with, and are worth it. */
    public static boolean areVastAndUnused(Object[] arrays) {
        if (!Journal.isOn()) return true;
        double cells = 0;
        for (Object array : arrays) {
            Container container = Container.of(array, null);
            if (container == null || container.root.touched) return false;
            cells += cellsIn(array);
        }
        return cells > VAST;
    }

    private static double cellsIn(Object value) {
        if (value == null || !value.getClass().isArray()) return 1;
        int length = Array.getLength(value);
        return length == 0 ? 0 : length * cellsIn(Array.get(value, 0));
    }

    /** Returns what to give `leave`. */
    public static int enter(int site) {
        if (!Journal.isOn()) return Integer.MAX_VALUE;
        Journal.step();
        Journal.put(site, 0, 0, 0);
        return Pending.enter();
    }

    /** It also leaves any deeper call that had no stack left to do so. */
    public static void leave(int depth) {
        while (Journal.isOn() && Pending.leave(depth)) Journal.put(Journal.LEAVE, 0, 0, 0);
    }
}
