package dev.watchpost.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;

/** The limits on JSON that comes from outside and is stored. */
public final class JsonLimits {
    public static final int MAX_CHARS = 1 << 20;
    /** Leaves room under {@link Json#MAX_DEPTH} for the envelopes that a payload is stored in. */
    public static final int MAX_DEPTH = 64;

    private JsonLimits() {}

    /** The tree as text, or {@link InvalidInputException} if it is too deep or too large. */
    public static String write(String name, JsonNode tree) {
        checkDepth(name, tree);
        String text = Json.write(tree);
        if (text.length() > MAX_CHARS) {
            throw new InvalidInputException(name, "is larger than 1 MiB");
        }
        return text;
    }

    public static void checkDepth(String name, JsonNode tree) {
        if (isDeeperThan(MAX_DEPTH, tree)) {
            throw new InvalidInputException(name, "nests more than " + MAX_DEPTH + " levels deep");
        }
    }

    private static boolean isDeeperThan(int levels, JsonNode node) {
        if (levels == 0) {
            return node.isContainerNode();
        }
        for (JsonNode child : node) {
            if (isDeeperThan(levels - 1, child)) {
                return true;
            }
        }
        return false;
    }
}
