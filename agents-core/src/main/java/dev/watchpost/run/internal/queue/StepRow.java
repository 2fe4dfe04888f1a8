package dev.watchpost.run.internal.queue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Text;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.Mask;
import dev.watchpost.run.Step;
import java.time.Instant;

/**
 * A stored step.
 *
 * @param key says which piece of the run this is, the same way each time that the run is resumed
 */
public record StepRow(
        int number,
        String key,
        Step.Kind kind,
        String name,
        JsonNode input,
        JsonNode output,
        boolean error,
        Usage usage,
        Instant startedAt,
        Instant finishedAt)
        implements Step {
    /** Ends the key of a model's reply that was paid for and could not be read. */
    public static final String GARBLED = ":garbled";

    StepRow behind(Mask mask) {

        return new StepRow(
                number, key, kind, name, mask.tree(input), mask.tree(output), error, usage, startedAt, finishedAt);
    }

    public StepRow copyAs(int place) {
        return new StepRow(place, key, kind, name, input, output, error, Usage.NONE, startedAt, startedAt);
    }

    public boolean isReply() {
        return kind == Kind.MODEL && !error;
    }

    @Override
    public String toString() {
        return number + ". " + Text.name(kind) + (name.isEmpty() ? "" : " " + name) + (error ? " (error)" : "")
                + (input.isNull() ? "" : " " + Text.cut(input.toString(), 300)) + " -> "
                + Text.cut(output.toString(), 600);
    }
}
