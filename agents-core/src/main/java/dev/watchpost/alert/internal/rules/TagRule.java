package dev.watchpost.alert.internal.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.Severity;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import java.util.List;

/**
 * What an agent's definition says about the alerts of one tag.
 *
 * @param to empty if they go where the agent's others do
 */
record TagRule(Severity severity, List<String> to) {
    static final TagRule DEFAULT = new TagRule(Severity.WARNING, List.of());

    static TagRule read(Fields fields) {
        Value to = fields.get("to");
        List<String> destinations =
                fields.has("to") ? to.attempt(() -> Destinations.read(to)).orElse(List.of()) : List.of();
        if (!destinations.isEmpty() && to.json().asText().contains(",")) {
            to.problem(Destinations.AS_A_LIST);
        }
        return new TagRule(fields.get("severity").choice(Severity.class).orElse(DEFAULT.severity), destinations);
    }

    JsonNode toJson() {
        ObjectNode json = Json.object().put("severity", Text.name(severity));
        return to.isEmpty() ? json : json.set("to", Destinations.toJson(to));
    }
}
