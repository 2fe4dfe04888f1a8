package dev.watchpost.dispatch.retention;

import dev.watchpost.store.internal.Ids;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/** What one erasure has removed so far, by kind of record. */
public final class ErasureCounts {
    public final String id;
    public final Instant time;
    public final Map<String, Long> deleted = new TreeMap<>();
    public final Map<String, Long> redacted = new TreeMap<>();

    public ErasureCounts(Instant time) {
        this.id = Ids.next(time);
        this.time = time;
    }

    public void deleted(String kind, long records) {
        add(deleted, kind, records);
    }

    public void redacted(String kind, long records) {
        add(redacted, kind, records);
    }

    private static void add(Map<String, Long> counts, String kind, long records) {
        if (records > 0) {
            counts.merge(kind, records, Long::sum);
        }
    }
}
