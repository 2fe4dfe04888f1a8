package dev.watchpost.run.internal.queue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a workflow takes up what one of its steps left over. It is kept in the input of the owed work, so that the next
 * attempt needs nothing of the run before it, and repeats no earlier step. Its JSON is stored.
 *
 * @param artifacts the ids of those that had been accepted before the step, oldest first
 * @param alone whether the workflow has had all it needs of the step, which now makes no artifact and leads nowhere
 * @param stoppedBecause for a compensation, why its workflow stopped
 */
public record Resumption(
        String step,
        List<String> artifacts,
        boolean alone,
        @Nullable String stoppedBecause) {
    public static final String KEY = "left_over_by_step";

    /** Empty for a run that begins at the beginning. */
    public static Optional<Resumption> of(RunRow workflow) {
        return workflow.retryOf == null ? Optional.empty() : in(workflow.input);
    }

    private static Optional<Resumption> in(JsonNode input) {
        return Optional.ofNullable(input.get(KEY))
                .map(json -> new Resumption(
                        json.path("step").asText(),
                        json.path("artifacts")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList(),
                        json.path("alone").asBoolean(),
                        json.path("stopped_because").textValue()));
    }

    /** Whether runs with these inputs would do the same steps. */
    public static boolean doTheSame(JsonNode input, JsonNode other) {
        return in(input).map(Resumption::course).equals(in(other).map(Resumption::course));
    }

    private List<Object> course() {
        return List.of(step, alone, isCompensation());
    }

    public boolean isCompensation() {
        return stoppedBecause != null;
    }

    public JsonNode addedTo(JsonNode input) {
        ObjectNode whole = Json.object().setAll((ObjectNode) input);
        whole.putObject(KEY)
                .put("step", step)
                .put("alone", alone)
                .put("stopped_because", stoppedBecause)
                .set("artifacts", Json.tree(artifacts));
        return whole;
    }
}
