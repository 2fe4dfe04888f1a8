package dev.watchpost.tools;

import java.time.Duration;

/** A limit on real time, which a database spends whatever the runtime's clock says. */
record Deadline(Duration limit, long startNanos) {
    static Deadline after(Duration limit) {
        return new Deadline(limit, System.nanoTime());
    }

    boolean passed() {
        return System.nanoTime() - startNanos > limit.toNanos();
    }
}
