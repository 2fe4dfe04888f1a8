package dev.watchpost.run.internal;

import java.util.Collection;
import java.util.Map;

/** The rows that an agent's model was shown and left alone: one fingerprint for each subject and tag. */
public interface DeclineTable {
    /** By subject. It leaves out the rows of a run whose message was rejected, since that may have been about them. */
    Map<String, String> fingerprints(String tenant, String agent, String tag, Collection<String> subjects);

    void save(RunRow run, String tag, String subject, String fingerprint);
}
