package dev.watchpost.alert.internal.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.alert.Severity;
import dev.watchpost.internal.Fields;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;

/** What an agent's definition says about the alerts of one tag. */
record TagRule(Severity severity) {
    static final TagRule DEFAULT = new TagRule(Severity.WARNING);

    static TagRule read(Fields fields) {
        return new TagRule(fields.get("severity").choice(Severity.class).orElse(DEFAULT.severity));
    }

    JsonNode toJson() {
        return Json.object().put("severity", Text.name(severity));
    }
}
