package dev.watchpost.alert.internal.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.Fields;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * "No owner after so long: tell these people."
 *
 * @param flags the flag keys that it applies to; empty for all
 */
public record EscalationRule(EscalationWait after, List<String> to, List<String> flags) {
    static Optional<EscalationRule> read(Fields fields, UnaryOperator<String> flagKey) {
        Optional<EscalationWait> after = fields.get("after").required().parsed(EscalationWait::parse);
        List<String> to = Destinations.read(fields.get("to"));
        List<String> flags = fields.get("tags").names(flagKey);
        return after.map(wait -> new EscalationRule(wait, to, flags));
    }

    JsonNode toJson() {
        ObjectNode json = Json.object().put("after", after.toString()).set("to", Destinations.toJson(to));
        return json.set("tags", Json.tree(flags));
    }
}
