package dev.watchpost.run.internal.loop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shortens JSON for a model, keeping it valid and saying where it was cut. */
public final class Excerpts {
    private static final String CUT = " [cut]";
    private static final int SMALLEST_SHARE = 60;

    private Excerpts() {}

    /** The tree itself if its text fits; else a copy in which the largest members have given way. */
    public static JsonNode of(JsonNode tree, int maxChars) {
        String text = tree.toString();
        if (text.length() <= maxChars) {
            return tree;
        }
        if (!tree.isObject() || maxChars < SMALLEST_SHARE * tree.size()) {
            String whole = tree.isTextual() ? tree.asText() : text;
            return TextNode.valueOf(Text.cut(whole, Math.max(1, maxChars - CUT.length())) + CUT);
        }
        // Small members stay whole, and the large ones share what is left.
        List<Map.Entry<String, JsonNode>> bySize = new ArrayList<>(tree.properties());
        Map<String, Integer> sizes = new HashMap<>();
        bySize.forEach(member ->
                sizes.put(member.getKey(), member.getValue().toString().length()));
        bySize.sort(Comparator.comparing(member -> sizes.get(member.getKey())));
        ObjectNode excerpt = Json.object().setAll((ObjectNode) tree);
        int left = maxChars;
        for (int i = 0; i < bySize.size(); i++) {
            String name = bySize.get(i).getKey();
            JsonNode value = of(bySize.get(i).getValue(), Math.max(1, left / (bySize.size() - i) - name.length()));
            excerpt.set(name, value);
            left -= name.length() + value.toString().length();
        }
        return excerpt;
    }
}
