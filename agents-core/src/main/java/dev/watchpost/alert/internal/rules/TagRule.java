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
        if (to.json().isTextual() && to.json().asText().contains(",")) {
            to.problem("must be a list to have several destinations, as in [\"#support\", \"pagerduty:support\"]");
        }
        return new TagRule(
                fields.get("severity").choice(Severity.class).orElse(DEFAULT.severity),
                fields.has("to") ? Destinations.read(to) : List.of());
    }

    JsonNode toJson() {
        ObjectNode json = Json.object().put("severity", Text.name(severity));
        return to.isEmpty() ? json : json.set("to", Destinations.toJson(to));
    }
}
