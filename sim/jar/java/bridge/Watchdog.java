package simrun;

/**
 * Ends the JVM when the jar's code does not return. An idle bridge learns that simrun has gone from
 * the end of stdin; a stuck one would never read it.
 */
final class Watchdog extends Thread {
    private static final int PATIENCE_SECONDS = 60;

    private final Thread watched = Thread.currentThread();
    /** Counts entries and exits, and so is odd during a call. */
    private volatile long crossings;

    Watchdog() {
        setDaemon(true);
        start();
    }

    void enter() {
        crossings++;
    }

    void leave() {
        crossings++;
    }

    @Override
    public void run() {
        // Counting naps, not reading a clock, forgives a machine that was suspended.
        for (int stuckSeconds = 0; stuckSeconds < PATIENCE_SECONDS && !System.err.checkError(); ) {
            long before = crossings;
            try {
                Thread.sleep(1000);
            } catch (InterruptedException e) {
                continue;
            }
            stuckSeconds = before == crossings && before % 2 == 1 ? stuckSeconds + 1 : 0;
            if (stuckSeconds > 0) {
                System.err.println(); // fails if nobody reads the pipe any more
            }
        }
        System.err.println("a call did not return within " + PATIENCE_SECONDS + " s" + Link.frames(watched.getStackTrace()));
        Runtime.getRuntime().halt(1);
    }
}
