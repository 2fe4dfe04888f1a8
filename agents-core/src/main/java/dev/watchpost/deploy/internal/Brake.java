package dev.watchpost.deploy.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.agent.internal.AgentTarget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A field that says how live an agent or workflow is.
 *
 * @param cautious its values from the least live on; any other, or none, is the most live
 */
record Brake(List<String> path, List<JsonNode> cautious) {
    private static final Brake STATUS = new Brake(List.of("status"), texts("paused", "shadow"));
    private static final Brake ENABLED = new Brake(List.of("enabled"), List.of(BooleanNode.FALSE));
    private static final Brake AUTONOMY = new Brake(List.of("autonomy"), texts("review_all", "review_external"));
    private static final Brake CORE_MEMORY = new Brake(List.of("review_core_memory"), List.of(BooleanNode.TRUE));

    /** The one that can stop all its runs. */
    static Brake main(String kind) {
        return kind.equals(AgentTarget.KIND) ? STATUS : ENABLED;
    }

    static List<Brake> all(Outline definition) {
        List<Brake> brakes = new ArrayList<>(List.of(STATUS, ENABLED, AUTONOMY, CORE_MEMORY));
        definition
                .tree()
                .path(Outline.TRIGGERS)
                .fieldNames()
                .forEachRemaining(
                        key -> brakes.add(new Brake(List.of(Outline.TRIGGERS, key, "enabled"), ENABLED.cautious)));
        return brakes;
    }

    int liveness(Outline definition) {
        int rank = cautious.indexOf(definition.at(path));
        return rank < 0 ? cautious.size() : rank;
    }

    Outline set(Outline definition, int liveness) {
        return definition.with(path, cautious.get(liveness));
    }

    private static List<JsonNode> texts(String... values) {
        return Arrays.stream(values).<JsonNode>map(TextNode::valueOf).toList();
    }
}
