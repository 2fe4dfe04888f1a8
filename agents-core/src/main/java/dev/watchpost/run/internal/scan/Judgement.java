package dev.watchpost.run.internal.scan;

import dev.watchpost.run.internal.queue.Setback;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a model's conversation has settled.
 *
 * @param declined the rows that need no alert, each with the reason
 * @param open the rows that have no outcome
 * @param leftOver why the work stays owed although the run has not failed
 */
public record Judgement(
        Map<Finding, String> declined,
        List<Finding> open,
        @Nullable Setback leftOver) {
    public static final Judgement NONE = new Judgement(Map.of(), List.of(), null);
}
