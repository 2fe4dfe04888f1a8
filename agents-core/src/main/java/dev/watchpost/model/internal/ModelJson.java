package dev.watchpost.model.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.Text;

/** Reads the JSON that a model wrote, as a call's arguments or as its answer. */
public final class ModelJson {
    private ModelJson() {}

    /** The text as a tree, or as a string if it is not JSON within our limits. */
    public static JsonNode parse(String text) {
        if (text.length() > JsonLimits.MAX_CHARS) {
            return TextNode.valueOf(text);
        }
        try {
            JsonNode tree = text.isBlank() ? Json.object() : Json.parse(text);
            // Most arguments are short and plain, and then the text shows what a walk of the tree would.
            if (text.length() > 2 * JsonLimits.MAX_DEPTH) {
                JsonLimits.checkDepth("text", tree);
            }
            return Text.isClean(text) && !text.contains("\\u") ? tree : Json.clean(tree);
        } catch (InvalidInputException e) {
            return TextNode.valueOf(text);
        }
    }
}
