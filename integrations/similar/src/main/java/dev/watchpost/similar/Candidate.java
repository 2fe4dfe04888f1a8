package dev.watchpost.similar;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import java.util.Map;

/**
 * A row of a search's query, as it is held until all have been read.
 *
 * @param opening the start of its text, which is what a model is given of it
 * @param columns all but the subject and the text
 */
record Candidate(String subject, Words words, String opening, ObjectNode columns) {
    private static final int OBJECT_BYTES = 100;

    /** Roughly, erring high. */
    long bytes() {
        long bytes = 4L * OBJECT_BYTES + words.bytes() + 2L * (subject.length() + opening.length());
        for (Map.Entry<String, JsonNode> column : columns.properties()) {
            JsonNode value = column.getValue();
            bytes += OBJECT_BYTES + 2L * (value.isTextual() ? value.textValue() : value.toString()).length();
        }
        return bytes;
    }

    ObjectNode withScore(double score) {
        ObjectNode json = Json.object().put("subject", subject).put("score", score);
        json.setAll(columns);
        return json.put("text", opening);
    }
}
