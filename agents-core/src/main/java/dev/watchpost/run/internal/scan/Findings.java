package dev.watchpost.run.internal.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import java.util.ArrayList;
import java.util.List;

/**
 * What a run's watch queries found.
 *
 * @param waiting how many more new rows there were than the run can take
 * @param tagged how many rows had been alerted already
 * @param declined how many rows the model had seen and left alone
 * @param underReview how many rows another run has, which waits for a person
 * @param silenced how many rows a silence covered
 */
public record Findings(List<Finding> rows, int waiting, int tagged, int declined, int underReview, int silenced) {
    static final Findings NONE = new Findings(List.of(), 0, 0, 0, 0, 0);

    JsonNode toJson() {
        ObjectNode json = Json.object()
                .put("waiting", waiting)
                .put("tagged", tagged)
                .put("declined", declined)
                .put("under_review", underReview)
                .put("silenced", silenced);
        json.putArray("rows").addAll(rows.stream().map(Finding::toJson).toList());
        return json;
    }

    static Findings fromJson(JsonNode json) {
        List<Finding> rows = new ArrayList<>();
        json.path("rows").forEach(row -> rows.add(Finding.fromJson(row)));
        return new Findings(
                rows,
                json.path("waiting").asInt(),
                json.path("tagged").asInt(),
                json.path("declined").asInt(),
                json.path("under_review").asInt(),
                json.path("silenced").asInt());
    }

    public boolean isEmpty() {
        return rows.isEmpty() && waiting == 0;
    }

    public String whyEmpty() {
        return tagged + declined + underReview + silenced == 0
                ? "the watch queries returned no rows"
                : "of the rows that the watch queries returned, " + tagged + " had been tagged and " + declined
                        + " declined" + (underReview == 0 ? "" : "; " + underReview + " waiting for approval")
                        + (silenced == 0 ? "" : "; " + silenced + " silenced");
    }
}
