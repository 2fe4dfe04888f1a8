package dev.watchpost.run.internal.session;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.queue.StepRow;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * A run's steps so far. Code asks for a step by its key before doing it, and so resumes by simply starting again: what
 * is stored is replayed, and the first thing that is not stored is done.
 */
public interface Journal {
    /** A step that has been done and is not stored yet. */
    record Entry(
            String key,
            Step.Kind kind,
            String name,
            JsonNode input,
            JsonNode output,
            boolean error,
            Usage usage,
            Instant startedAt) {
        public static Entry of(String key, Step.Kind kind, JsonNode output, Instant startedAt) {
            return new Entry(key, kind, "", NullNode.getInstance(), output, false, Usage.NONE, startedAt);
        }
    }

    Optional<StepRow> find(String key);

    /** Commits the step, and all that were noted before it. */
    void record(Entry entry);

    /** Keeps a step that is free to repeat for the next commit, whatever that is for. */
    void note(Entry entry);

    Instant now();

    /**
     * How much of the run's time is left.
     *
     * @throws RunStopped if none is
     */
    Duration timeLeft();
}
