package dev.watchpost.dispatch;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes what is old from all tables. */
public interface HousekeepingTable {
    

    /** Removes up to a batch each of events, trail entries and transcripts from before the cutoff; says whether more remain. */
    boolean expire(String tenant, Instant cutoff, int batch);

    
}
