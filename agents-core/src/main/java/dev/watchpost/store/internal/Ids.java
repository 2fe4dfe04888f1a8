package dev.watchpost.store.internal;

import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;

/** Ids that cannot be guessed, and that start with their time so that an index grows at one end. */
public final class Ids {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Ids() {}

    public static String next(Instant now) {
        return HexFormat.of().toHexDigits(now.toEpochMilli(), 12) + random();
    }

    /** An id that also sorts by a count, among those of one millisecond. */
    public static String next(Instant now, int count) {
        return HexFormat.of().toHexDigits(now.toEpochMilli(), 12)
                + HexFormat.of().toHexDigits(count)
                + random();
    }

    private static String random() {
        byte[] random = new byte[10];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }
}
