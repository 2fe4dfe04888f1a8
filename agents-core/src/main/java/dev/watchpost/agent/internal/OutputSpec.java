package dev.watchpost.agent.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Schemas;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import java.util.Locale;
import java.util.Optional;

/** What an agent or a step is to make, and where that goes. */
public record OutputSpec(Optional<String> kind, Optional<JsonNode> schema, Optional<String> destination) {
    /** A destination that starts so is the host's code rather than a channel. */
    public static final String CALLBACK = "callback:";

    public static OutputSpec read(Fields fields) {
        Value schema = fields.get("output_schema");
        return new OutputSpec(
                fields.get("output_kind").parsed(text -> Slugs.checked("", text.toLowerCase(Locale.ROOT))),
                schema.isPresent() ? schema.attempt(() -> Schemas.checked(schema.json())) : Optional.empty(),
                fields.get("destination").text());
    }

    public void writeTo(ObjectNode json) {
        kind.ifPresent(text -> json.put("output_kind", text));
        schema.ifPresent(tree -> json.set("output_schema", tree.deepCopy()));
        destination.ifPresent(text -> json.put("destination", text));
    }
}
