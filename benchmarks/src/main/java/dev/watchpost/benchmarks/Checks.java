package dev.watchpost.benchmarks;

/** A benchmark whose answers are wrong must not give figures. */
public final class Checks {
    private Checks() {}

    public static void same(String what, Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new IllegalStateException(what + ": expected " + expected + ", got " + actual);
        }
    }
}
