package dev.watchpost.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.internal.RowTemplate;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.watch.Similar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    void similarInATitleIsTheCandidatesSubjects() {
        JsonNode row = Json.parse("{\"similar\": [{\"subject\": \"9\", \"score\": 0.8}, {\"subject\": \"4\"}]}");
        assertThat(RowTemplate.title(query.withTitle("Like {Similar}"), row)).isEqualTo("Like 9, 4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.2", ".2", "0,2", "20%", "20 %", "'0.20'"})
    void readsASearchForSimilarTickets(String min) {
        AgentDefinition agent = withSimilar("among: SELECT 2\n      Top: 3\n      min: " + min);

        assertThat(agent.watch())
                .containsExactly(
                        query.withSimilar(Similar.among("SELECT 2").withTop(3).withMin(0.2)));
        assertThat(AgentDefinition.fromJson(agent.toJson())).isEqualTo(agent);
    }

    @Test
    void namesEachProblemOfASearch() {
        assertThatThrownBy(() -> withSimilar("amongst: SELECT 2\n      top: 0\n      min: 20"))
                .hasMessageContainingAll(
                        "similar.among: is required",
                        "did you mean 'among'?",
                        "a.md:7: watch[0].similar.top: must be from 1 to 50",
                        "a.md:8: watch[0].similar.min: must be from 0 to 1");
    }

    private static AgentDefinition withSimilar(String keys) {
        return AgentFiles.parse(
                "a.md",
                "---\nwatch:\n  - tag: stale\n    sql: SELECT 1 AS subject\n    similar:\n      " + keys
                        + "\n---\nLook.");
    }

    @Test
    void fallsBackToItsTagAndNoSummary() {
        assertThat(RowTemplate.title(query, Json.object())).isEqualTo("stale");
        assertThat(RowTemplate.summary(query, Json.object())).isEmpty();
    }
}
