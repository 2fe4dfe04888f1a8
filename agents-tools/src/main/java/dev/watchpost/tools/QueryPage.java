package dev.watchpost.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows that a model is shown: whole rows, within every cap, and a note on whatever was left out. */
final class QueryPage {
    static final int MAX_VALUE_CHARS = 4_000;

    /** Room for the counts and the note around the rows. */
    private static final int ENVELOPE = 250;

    record Caps(int rows, int bytes) {}

    private final ArrayNode rows = Json.array();
    private final int maxRows;
    private final int maxValueChars;
    private int bytesLeft;
    private int charsLeft;
    private int skipped;
    private int shortened;
    private @Nullable String cut;

    QueryPage(Caps caps, int maxChars) {
        maxRows = caps.rows();
        bytesLeft = caps.bytes() - ENVELOPE;
        charsLeft = maxChars - ENVELOPE;
        maxValueChars = Math.max(20, Math.min(MAX_VALUE_CHARS, Math.min(charsLeft, bytesLeft) / 4));
    }

    /** Adds a row if it fits, and says whether it did. */
    boolean add(ObjectNode row) {
        if (rows.size() == maxRows) {
            cut = "There are more rows than the cap of " + maxRows + ". Narrow the query, or use skipTagged.";
            return false;
        }
        int longValues = shorten(row);
        String json = Json.write(row);
        charsLeft -= json.length() + 1;
        bytesLeft -= json.getBytes(UTF_8).length + 1;
        if (charsLeft < 0 || bytesLeft < 0) {
            cut = "There are more rows than fit the size cap. Select fewer or shorter columns.";
            return false;
        }
        shortened += longValues;
        rows.add(row);
        return true;
    }

    void skip() {
        skipped++;
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object().put("row_count", rows.size()).put("truncated", cut != null);
        if (cut != null) {
            json.put("note", cut);
        }
        if (skipped > 0) {
            json.put("skipped_tagged", skipped);
        }
        if (shortened > 0) {
            json.put("shortened_values", shortened);
        }
        return json.set("rows", rows);
    }

    private int shorten(ObjectNode row) {
        int count = 0;
        for (Map.Entry<String, JsonNode> field : row.properties()) {
            if (field.getValue().isTextual() && field.getValue().textValue().length() > maxValueChars) {
                field.setValue(TextNode.valueOf(Text.cut(field.getValue().textValue(), maxValueChars)));
                count++;
            }
        }
        return count;
    }
}
