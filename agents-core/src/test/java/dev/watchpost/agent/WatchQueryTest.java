package dev.watchpost.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import org.junit.jupiter.api.Test;

class WatchQueryTest {
    private final WatchQuery query = WatchQuery.of("stale", "SELECT 1 AS subject");

    @Test
    void fillsColumnsInAnyLetterCase() {
        JsonNode row = Json.parse("{\"TITLE\": \"Printer\", \"days\": 12.0, \"owner\": null}");
        assertThat(query.withTitle("{title}: {{ days }} days [{Owner}] {} {3+}").titleFor(row))
                .isEqualTo("Printer: 12 days [] {} {3+}");
    }

    @Test
    void leavesTheRowsOwnTextAlone() {
        JsonNode row = Json.object().put("title", "{secret} $1 \\").put("secret", "hidden");
        assertThat(query.withSummary("Re {title}").summaryFor(row)).isEqualTo("Re {secret} $1 \\");
    }

    @Test
    void namesAColumnThatTheRowLacks() {
        assertThatThrownBy(
                        () -> query.withTitle("{titel}").titleFor(Json.object().put("title", "a")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessage("title of stale: the query has no column 'titel'; did you mean 'title'?");
    }

    @Test
    void fallsBackToItsTagAndNoSummary() {
        assertThat(query.titleFor(Json.object())).isEqualTo("stale");
        assertThat(query.summaryFor(Json.object())).isEmpty();
    }
}
