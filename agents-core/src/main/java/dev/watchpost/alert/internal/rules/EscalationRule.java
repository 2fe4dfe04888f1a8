package dev.watchpost.alert.internal.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Fields;
import dev.watchpost.internal.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * "No owner after so long: tell this person."
 *
 * @param flags the flag keys that it applies to; empty for all
 */
public record EscalationRule(EscalationWait after, String to, List<String> flags) {
    static Optional<EscalationRule> read(Fields fields, UnaryOperator<String> flagKey) {
        Optional<EscalationWait> after = fields.get("after").required().parsed(EscalationWait::parse);
        Optional<String> to = fields.get("to").required().text();
        List<String> flags = fields.get("tags").names(flagKey);
        return after.flatMap(wait -> to.map(recipient -> new EscalationRule(wait, recipient, flags)));
    }

    JsonNode toJson() {
        return Json.object().put("after", after.toString()).put("to", to).set("tags", Json.tree(flags));
    }
}
