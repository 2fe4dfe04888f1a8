package dev.watchpost.dispatch.retention;

import java.time.Instant;

/** Removes what is old from all tables. */
public interface RetentionTable {

    /** Removes up to a batch of each kind of row, and of transcripts, from before the cutoff; says whether more remain. */
    boolean expire(String tenant, Instant cutoff, int batch);
}
