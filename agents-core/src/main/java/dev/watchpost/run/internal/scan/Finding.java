package dev.watchpost.run.internal.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.run.internal.alerting.RunAlerter;
import org.jspecify.annotations.Nullable;

/**
 * A watch query's row that nobody has been told about.
 *
 * @param tag a bare flag key
 * @param fingerprint of the row and the definition's version; empty for a direct agent
 * @param whole whether the model is shown all of the row, without which its silence declines nothing
 * @param columns what the query returned, where the row is a direct agent's alert; only for people to read
 */
public record Finding(
        String tag,
        String subject,
        JsonNode row,
        String fingerprint,
        boolean whole,
        @Nullable JsonNode columns) {
    public Finding(String tag, String subject, JsonNode row, String fingerprint, boolean whole) {
        this(tag, subject, row, fingerprint, whole, null);
    }

    /** The alert of a direct agent's row, which holds its title and summary. */
    public RunAlerter.Wanted toAlert() {
        return new RunAlerter.Wanted(
                tag, subject, row.path("title").asText(), row.path("summary").asText());
    }

    JsonNode toJson() {
        ObjectNode json =
                Json.object().put("tag", tag).put("subject", subject).put("fingerprint", whole ? fingerprint : "");
        if (columns != null) {
            json.set("columns", columns);
        }
        return (whole ? json : json.put("fingerprint_uncut", fingerprint)).set("row", row);
    }

    static Finding fromJson(JsonNode json) {
        String ofWhole = json.path("fingerprint").asText();
        return new Finding(
                json.path("tag").asText(),
                json.path("subject").asText(),
                json.path("row"),
                json.path("fingerprint_uncut").asText(ofWhole),
                !ofWhole.isEmpty());
    }
}
