package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import java.util.List;
import java.util.stream.Collectors;

/** What one field of a payload must be like. */
public record Clause(FieldPath path, Check check) {
    private static final int VALUES_SHOWN = 5;

    /** Whether the payload meets every clause. */
    public static boolean allHold(List<Clause> clauses, JsonNode payload) {
        for (int i = 0; i < clauses.size(); i++) {
            if (!clauses.get(i).holds(payload)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the payload meets this clause. */
    public boolean holds(JsonNode payload) {
        return check.holds(path, payload);
    }

    /** The field, what was expected and what the payload has, short enough to store. */
    public String whyNot(JsonNode payload) {
        List<JsonNode> values = path.valuesIn(payload);
        String found = values.stream().limit(VALUES_SHOWN).map(Clause::describe).collect(Collectors.joining(", "));
        return path + ": expected " + Text.cut(check.toString(), 200) + ", found "
                + (values.isEmpty() ? "nothing" : found)
                + (values.size() > VALUES_SHOWN ? " and " + (values.size() - VALUES_SHOWN) + " more" : "");
    }

    private static String describe(JsonNode value) {
        if (value.isObject()) {
            return "an object";
        }
        return value.isTextual() ? Json.write(Text.cut(value.textValue(), 80)) : Text.cut(value.asText(), 80);
    }

    @Override
    public String toString() {
        return path + " is " + check;
    }
}
