package dev.watchpost.tools.internal.sql;

import java.time.Duration;

/** A limit on real time, which a database spends whatever the runtime's clock says. */
public record Deadline(Duration limit, long startNanos) {
    public static Deadline after(Duration limit) {
        return new Deadline(limit, System.nanoTime());
    }

    boolean passed() {
        return System.nanoTime() - startNanos > limit.toNanos();
    }
}
