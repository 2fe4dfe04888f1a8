package dev.watchpost.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.watchpost.error.InvalidInputException;
import java.io.IOException;

/** The limits on JSON that comes from outside and is stored. */
public final class JsonLimits {
    public static final int MAX_CHARS = 1 << 20;
    /** Leaves room under {@link Json#MAX_DEPTH} for the envelopes that a payload is stored in. */
    public static final int MAX_DEPTH = 64;

    /** Leaves room for tool arguments inside a reply, and for the step that the reply is stored in. */
    private static final int MAX_REPLY_DEPTH = 96;

    /** A limit in bytes is not enough: as a tree, {@code [{},{},...]} takes thirty times the room of its text. */
    private static final int MAX_REPLY_TOKENS = 1_000_000;

    private static final JsonFactory REPLIES = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_REPLY_DEPTH)
                    .maxTokenCount(MAX_REPLY_TOKENS)
                    .build())
            .build();

    private JsonLimits() {}

    /** What a server or a model answered; a missing node if it is not JSON, or is too deep or has too many parts. */
    public static JsonNode parseReply(String text) {
        try (JsonParser parser = REPLIES.createParser(text)) {
            JsonNode tree = Json.MAPPER.readTree(parser);
            return tree == null ? MissingNode.getInstance() : tree;
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }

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
