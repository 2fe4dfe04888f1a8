package dev.watchpost.alert.internal.silence;

import java.time.Instant;
import java.util.List;

/** The silences' rows. */
public interface SilenceTable {
    void insert(String tenant, SilenceRow silence);

    /** Those that have not ended, oldest first. */
    List<SilenceRow> inForce(String tenant, Instant now);

    /** Ends a silence now, and says whether it was in force. */
    boolean lift(String tenant, String id, String operator, Instant now);
}
