package dev.watchpost.run.internal.owed;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.run.internal.queue.RunRow;

/**
 * Work that is to be owed.
 *
 * @param run of the agent or workflow that will do it; never a step's
 * @param input what its next attempt is given
 */
public record Debt(RunRow run, String id, JsonNode input) {
    /** The whole work of a run. */
    public static Debt of(RunRow run) {
        return new Debt(run, run.work(), run.input);
    }
}
