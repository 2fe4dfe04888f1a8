package dev.watchpost.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.internal.RowTemplate;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import org.junit.jupiter.api.Test;

class WatchQueryTest {
    private final WatchQuery query = WatchQuery.of("stale", "SELECT 1 AS subject");

    @Test
    void fillsColumnsInAnyLetterCase() {
        JsonNode row = Json.parse("{\"TITLE\": \"Printer\", \"days\": 12.0, \"owner\": null}");
        assertThat(RowTemplate.title(query.withTitle("{title}: {{ days }} days [{Owner}] {} {3+}"), row))
                .isEqualTo("Printer: 12 days [] {} {3+}");
    }

    @Test
    void leavesTheRowsOwnTextAlone() {
        JsonNode row = Json.object().put("title", "{secret} $1 \\").put("secret", "hidden");
        assertThat(RowTemplate.summary(query.withSummary("Re {title}"), row)).isEqualTo("Re {secret} $1 \\");
    }

    @Test
    void namesAColumnThatTheRowLacks() {
        assertThatThrownBy(() -> RowTemplate.title(
                        query.withTitle("{titel}"), Json.object().put("title", "a")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessage("title of stale: the query has no column 'titel'; did you mean 'title'?");
    }

    @Test
    void fallsBackToItsTagAndNoSummary() {
        assertThat(RowTemplate.title(query, Json.object())).isEqualTo("stale");
        assertThat(RowTemplate.summary(query, Json.object())).isEmpty();
    }
}
