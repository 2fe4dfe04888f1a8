package dev.watchpost.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;

/** What a source of data hands over in the place of a row that it cannot read, so that the other rows go on. */
public final class UnreadableRow {
    /** No database allows this in the name of a column. */
    private static final String PROBLEM = "\0problem";

    private UnreadableRow() {}

    /**
     * @param subject a JSON null if that cannot be read either
     * @param problem is stored and shown to operators, so it quotes no value
     */
    public static ObjectNode of(JsonNode subject, String problem) {
        return Json.object().put(PROBLEM, problem).set("subject", subject);
    }

    public static Optional<String> problemOf(JsonNode row) {
        return Optional.ofNullable(row.get(PROBLEM)).map(JsonNode::asText);
    }
}
