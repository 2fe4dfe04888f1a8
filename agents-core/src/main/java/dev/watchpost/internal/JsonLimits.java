package dev.watchpost.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NumericNode;
import dev.watchpost.error.InvalidInputException;
import java.io.IOException;
import java.io.Writer;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    private static final String TOO_LARGE = "is larger than 1 MiB, counted as 1,048,576 characters of JSON";
    private static final String TOO_DEEP = "nests more than " + MAX_DEPTH + " levels deep";

    /** Counts what is written to it, and refuses far more than any use of a value allows. */
    private static final class Measure extends Writer {
        private long left = 4L * MAX_CHARS;

        @Override
        public void write(char[] chars, int offset, int length) throws IOException {
            left -= length;
            if (left < 0) {
                throw new IOException(TOO_LARGE);
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }

    private JsonLimits() {}

    /**
     * The tree of a host's map, list, record or tree. One that is cyclic, or so deep or large that building it is a
     * danger, is refused here; the exact limits are for its use to check.
     */
    public static JsonNode tree(String name, @Nullable Object value) {
        Measure measure = new Measure();
        try {
            // Unlike the building of a tree, writing stops at a depth that the stack can hold.
            Json.MAPPER.writeValue(measure, value);
        } catch (IOException e) {
            if (measure.left < 0 || isTooDeep(e)) {
                throw new InvalidInputException(name, measure.left < 0 ? TOO_LARGE : TOO_DEEP);
            }
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        return Json.tree(value);
    }

    private static boolean isTooDeep(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(10)
                .anyMatch(StreamConstraintsException.class::isInstance);
    }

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
            throw new InvalidInputException(name, TOO_LARGE);
        }
        return text;
    }

    /** Whether it holds a number such as {@code 1e999}, which is read as infinite. */
    public static boolean hasOverflow(JsonNode tree) {
        for (JsonNode child : tree) {
            if (hasOverflow(child)) {
                return true;
            }
        }
        return tree instanceof NumericNode number && number.isNaN();
    }

    public static void checkDepth(String name, JsonNode tree) {
        if (isDeeperThan(MAX_DEPTH, tree)) {
            throw new InvalidInputException(name, TOO_DEEP);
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
