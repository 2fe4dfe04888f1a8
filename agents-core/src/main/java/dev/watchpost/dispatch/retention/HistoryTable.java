package dev.watchpost.dispatch.retention;

import java.time.Instant;
import java.util.Collection;

/** Deletes a batch of what ended before a time, and says how much that was. Nothing that work still depends on goes. */
public interface HistoryTable {
    /** The runs that found nothing new, once their transcripts have gone. */
    int deleteEmptyRuns(String tenant, Instant before, int batch);

    /** The other runs, likewise. A workflow's steps go with it. */
    int deleteRuns(String tenant, Instant before, int batch);

    /** The messages that are done with, but for those that hold one of these tags. */
    int deleteAlerts(String tenant, Instant before, Collection<String> keptTags, int batch);

    int deleteUsage(String tenant, Instant before, int batch);
}
