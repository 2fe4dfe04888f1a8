package dev.watchpost.dispatch.retention;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds and changes what the store keeps of outside text, in all tables. */
public interface RedactionTable {
    /**
     * A record that may hold a text.
     *
     * @param key the values that tell it from others of its kind
     * @param runId the run that it is, or is a step of; null for any other kind
     */
    record Found(String kind, List<Object> key, @Nullable String runId) {}

    /** The records that have one of the clues, in any letter case. */
    List<Found> search(String tenant, List<String> clues);

    /** Says whether the record changed. */
    boolean redact(String tenant, Found found, Redactor redactor);

    /** The runs that have a worker. */
    List<String> runsAtWork(String tenant);

    /** The names that memory may be filed under: those of all agents there have been, and any that the store's own has. */
    List<String> memoryOwners(String tenant);
}
