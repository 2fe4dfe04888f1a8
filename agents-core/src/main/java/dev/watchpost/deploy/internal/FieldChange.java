package dev.watchpost.deploy.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.deploy.DeployPlan;
import dev.watchpost.internal.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Two values of a field of an {@link Outline}, either of which may be a missing node. */
record FieldChange(List<String> names, JsonNode from, JsonNode to) implements DeployPlan.Field {
    private static final int MAX_SHOWN = 120;

    @Override
    public String path() {
        return String.join(".", names);
    }

    @Override
    public Optional<JsonNode> before() {
        return present(from);
    }

    @Override
    public Optional<JsonNode> after() {
        return present(to);
    }

    /** Whether they are the same field, or one is inside the other. */
    boolean overlaps(FieldChange other) {
        int shared = Math.min(names.size(), other.names.size());
        return names.subList(0, shared).equals(other.names.subList(0, shared));
    }

    /** Long values, such as SQL and instructions, are shown from just before the place where they part. */
    @Override
    public String toString() {
        String before = from.isMissingNode() ? "none" : from.toString();
        String after = to.isMissingNode() ? "none" : to.toString();
        int same = Math.max(before.length(), after.length()) <= MAX_SHOWN
                ? 0
                : Arrays.mismatch(before.toCharArray(), after.toCharArray());
        int start = Math.max(0, same - MAX_SHOWN / 4);
        return path() + ": " + excerpt(before, start) + " -> " + excerpt(after, start);
    }

    private static String excerpt(String text, int start) {
        return Text.clean(Text.cut((start == 0 ? "" : "…") + text.substring(start), MAX_SHOWN));
    }

    private static Optional<JsonNode> present(JsonNode value) {
        return value.isMissingNode() ? Optional.empty() : Optional.of(value.deepCopy());
    }
}
