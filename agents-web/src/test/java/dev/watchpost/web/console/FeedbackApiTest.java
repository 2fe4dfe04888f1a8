package dev.watchpost.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FeedbackApiTest extends ApiTest {
    private static final String TRIALS = "/api/agents/auditor/trials";

    private ApiClient.Reply rate(Map<String, String> body) {
        return operator.send("PUT", "/api/alerts/" + samples.get("alertId") + "/rating", body);
    }

    @Test
    void aRatingIsTheSendersAndReachesPrecision() {
        rate(Map.of("rating", "useful"));
        assertThat(rate(Map.of("rating", "Not-Useful", "reason", "A test"))
                        .json()
                        .at("/votes/0/person")
                        .asText())
                .isEqualTo("olga");
        String miss = operator.post("/api/agents/auditor/misses", Map.of("subject", 108, "tag", "stale"))
                .json()
                .path("id")
                .asText();

        JsonNode precision = viewer.get("/api/precision").json().at("/items/0");
        assertThat(precision.at("/tags/0"))
                .hasToString(
                        "{\"tag\":\"stale\",\"useful\":0,\"notUseful\":1,\"missed\":1,\"precision\":null,\"low\":null,"
                                + "\"high\":null,\"costOfUsefulAlert\":null}");
        assertThat(viewer.get("/api/crew").json().at("/precision/0")).isEqualTo(precision);

        operator.send("DELETE", "/api/alerts/" + miss + "/rating", "");
        assertThat(viewer.get("/api/feedback").each("/rating")).containsExactly("not_useful");
        assertThat(rate(Map.of("rating", "missed")).status()).isEqualTo(400);
    }

    @Test
    void aTrialSavesNothingAndKeepsToItsAgentAndTheCap() {
        rate(Map.of("rating", "useful"));
        JsonNode toothless = acme.agents().get("auditor").definition().toBuilder()
                .tools("memory")
                .build()
                .toJson();
        JsonNode same = acme.agents().get("auditor").definition().toJson();

        assertThat(operator.post(TRIALS, same).json().path("summary").asText())
                .isEqualTo("removes 0 of 0 false alerts, loses 0 of 1 useful ones");
        assertThat(operator.post(TRIALS, toothless).json().path("regressions")).hasSize(1);
        assertThat(acme.agents().get("auditor").version()).isEqualTo(1);
        assertThat(operator.post(TRIALS, Map.of("id", "other")).status()).isEqualTo(400);
        assertThat(operator.post(TRIALS + "?cap=11", same).text()).contains("from 0 to 10");
        assertThat(operator.post(TRIALS + "?cap=0.5", same).text()).contains("has no price");
    }
}
