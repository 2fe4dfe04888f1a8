package dev.watchpost.model.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ModelException;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The host's masking function, applied so that JSON's escapes hide nothing from it. */
public final class Mask {

    private static final Pattern JSON_STRING =
            Pattern.compile("\"(?:[^\"\\\\\\x00-\\x1f]++|\\\\[\"\\\\/bfnrt]|\\\\u\\p{XDigit}{4})*+(\")?");

    private final UnaryOperator<String> function;

    public Mask(UnaryOperator<String> function) {
        this.function = function;
    }

    /** A model that is shown only masked text. */
    public ChatModel around(ChatModel model) {
        return new MaskedModel(model, this);
    }

    /**
     * Masks text that may hold JSON. There a line break is spelled {@code \n}, which would join its {@code n} to the next
     * word, so each string that has escapes is masked by itself and decoded.
     */
    String text(String text) {
        StringBuilder masked = new StringBuilder();
        int done = 0;
        for (Matcher string = JSON_STRING.matcher(text); string.find(); ) {
            if (string.group().indexOf('\\') >= 0) {
                // A result that was cut may end inside a string.
                boolean closed = string.group(1) != null;
                String decoded =
                        Json.parse(string.group() + (closed ? "" : "\"")).textValue();
                String encoded = Json.write(apply(decoded));
                masked.append(apply(text.substring(done, string.start())))
                        .append(encoded, 0, encoded.length() - (closed ? 0 : 1));
                done = string.end();
            }
        }
        return masked.append(apply(text.substring(done))).toString();
    }

    /** The tree with each string and number masked. A number that changes becomes a string. */
    public JsonNode tree(JsonNode node) {
        if (node.isArray()) {
            return Json.array().addAll(node.valueStream().map(this::tree).toList());
        }
        if (node.isObject()) {
            ObjectNode masked = Json.object();
            node.properties().forEach(member -> masked.set(member.getKey(), tree(member.getValue())));
            return masked;
        }
        String masked = node.isTextual() || node.isNumber() ? text(node.asText()) : node.asText();
        return masked.equals(node.asText()) ? node : TextNode.valueOf(masked);
    }

    private String apply(String text) {
        try {
            return text.isEmpty() ? text : requireNonNull(function.apply(text));
        } catch (RuntimeException e) {
            // Its message may quote the very text.
            throw new ModelException(
                    ModelException.Kind.PERMANENT,
                    "the host's mask threw " + e.getClass().getName());
        }
    }
}
