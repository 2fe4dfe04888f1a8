package dev.watchpost.run.internal.scan;

import dev.watchpost.run.internal.queue.RunRow;
import java.util.Collection;
import java.util.Map;

/** The rows that an agent's model was shown and left alone: one fingerprint for each subject and tag. */
public interface DeclineTable {
    /**
     * The fingerprints that hold for this run, by subject. A decline lapses if its run, or that run's workflow, later
     * fails or has a message rejected, since what was lost may have been about the row. Nor does it hold within the
     * workflow run that made it, whose next round must see the same rows.
     */
    Map<String, String> fingerprints(RunRow run, String tag, Collection<String> subjects);

    void save(RunRow run, String tag, String subject, String fingerprint);
}
