package dev.watchpost.run.internal.scan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.run.internal.alerting.RunAlerter;

/**
 * A watch query's row that nobody has been told about.
 *
 * @param tag a bare flag key
 * @param fingerprint of the row and the definition's version, if the model is shown all of the row; else empty
 */
public record Finding(String tag, String subject, JsonNode row, String fingerprint) {
    /** The alert of a direct agent's row, which holds its title and summary. */
    public RunAlerter.Wanted toAlert() {
        return new RunAlerter.Wanted(
                tag, subject, row.path("title").asText(), row.path("summary").asText());
    }

    JsonNode toJson() {
        return Json.object()
                .put("tag", tag)
                .put("subject", subject)
                .put("fingerprint", fingerprint)
                .set("row", row);
    }

    static Finding fromJson(JsonNode json) {
        return new Finding(
                json.path("tag").asText(),
                json.path("subject").asText(),
                json.path("row"),
                json.path("fingerprint").asText());
    }
}
