package dev.watchpost.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.internal.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BehaviourApiTest extends ApiTest {
    private static final String CONFIG = "/api/agents/reception/config";
    private static final String PLAYGROUND = "/api/agents/reception/playground";

    @Override
    void configure(RuntimeBuilder builder) {
        Bakery.open(builder);
    }

    @Test
    void anAgentThatNobodyHasEditedHasTheHostsCasesAtVersionZero() {
        JsonNode config = viewer.get(CONFIG).json();

        assertThat(config.get("version").asInt()).isZero();
        assertThat(config.get("author").isNull()).isTrue();
        assertThat(config.at("/document/routing").findValuesAsText("key"))
                .containsExactly("internal", "jobSeeker", "client");
        assertThat(config.at("/builtIns/0/agent").asText()).isEqualTo("staff-assistant");
        assertThat(config.get("rails")).hasSize(3);
    }

    @Test
    void anAgentThatHoldsNoConversationsHasNeitherConfigNorPlayground() {
        assertThat(operator.get("/api/agents/auditor/config").status()).isEqualTo(404);
        assertThat(operator.post("/api/agents/auditor/playground", Map.of("channel", "whatsapp", "text", "Hi"))
                        .status())
                .isEqualTo(404);
    }

    @Test
    void aPatchMergesObjectsReplacesListsAndRemovesNulls() {
        patch(0, Bakery.DOCUMENT);

        JsonNode config = operator.with("Content-Type", "application/merge-patch+json")
                .send("PATCH", CONFIG + "?version=1", """
                        {"company": {"tone": null, "never": ["Guess."]}, "cases": {"billing": {"notes": "Be exact."}}}""")
                .json();

        assertThat(config.get("version").asInt()).isEqualTo(2);
        assertThat(config.get("author").asText()).isEqualTo("olga");
        assertThat(config.at("/document/company")).hasToString("{\"never\":[\"Guess.\"]}");
        assertThat(config.at("/document/cases/billing"))
                .hasToString("{\"goal\":\"Find the invoice.\",\"notes\":\"Be exact.\"}");
        assertThat(config.at("/document/routing/cases")).hasSize(5);
    }

    @Test
    void everyBrokenInvariantIsNamedByItsPathAndNothingIsSaved() {
        ObjectNode document = (ObjectNode) Json.parse(Bakery.DOCUMENT);
        ArrayNode cases = document.withArray("/routing/cases");
        cases.add(cases.remove(3));
        document.withObject("/cases").remove("billing");

        ApiClient.Reply reply = patch(0, document);

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.header("Content-Type")).startsWith("application/problem+json");
        assertThat(reply.json().findValuesAsText("path"))
                .containsExactlyInAnyOrder("routing.cases[3]", "cases.billing");
        assertThat(acme.behaviours().get("reception").version()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "null", "{", "{\"routnig\": {}}", "{\"routing\": 3}", "{\"cases\": {\"gone\": {}}}"})
    void aBodyThatIsNoPatchOfTheDocumentIsRefused(String body) {
        assertThat(patch(0, body).status()).isEqualTo(400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"company\": {\"tone\": \"Curt.\"}}", "{\"cases\": {\"gone\": {}}}"})
    void aStaleEditIsAConflictWhetherOrNotItWouldFit(String body) {
        patch(0, Bakery.DOCUMENT);

        assertThat(patch(0, body).status()).isEqualTo(409);
        assertThat(acme.behaviours().get("reception").version()).isEqualTo(1);
    }

    @Test
    void anEditMustSayWhichVersionItWasMadeOn() {
        assertThat(operator.send("PATCH", CONFIG, "{}").json().findValuesAsText("path"))
                .containsExactly("version");
    }

    @Test
    void eachTenantEditsItsOwnDocument() {
        patch(0, Map.of("company", Map.of("goal", SECRET)));

        assertThat(outsider.send("PATCH", CONFIG + "?version=0", Bakery.DOCUMENT)
                        .text())
                .contains("Warm.")
                .doesNotContain(SECRET);
        assertThat(viewer.get(CONFIG).text()).contains(SECRET).doesNotContain("Warm.");
    }

    @Test
    void thePlaygroundGivesThePathAndCarriesOnAConversation() {
        patch(0, Bakery.DOCUMENT);

        JsonNode first = operator.post(
                        PLAYGROUND,
                        Map.of("channel", "whatsapp", "text", "A REFUND, please", "slots", Map.of("order", 1042)))
                .json();
        JsonNode second = operator.post(
                        PLAYGROUND,
                        Map.of(
                                "channel",
                                "whatsapp",
                                "text",
                                "",
                                "staff",
                                true,
                                "conversation",
                                first.get("conversation")))
                .json();

        assertThat(first.get("route").findValuesAsText("case")).containsExactly("billing", "internal", "jobSeeker");
        assertThat(first.at("/route/branch").asText()).isEqualTo("known-order");
        assertThat(first.at("/route/passedOver/0/reason").asText()).isEqualTo("the sender is not staff");
        assertThat(second.at("/run/labels/answered_by").asText()).isEqualTo("staff-assistant");
        assertThat(second.at("/run/subject").asText())
                .startsWith("contact:whatsapp:playground:")
                .isEqualTo(first.at("/run/subject").asText());
    }

    @Test
    void thePlaygroundNamesWhatIsWrongWithAMessage() {
        assertThat(problemsOf(Map.of("conversation", "a b")))
                .containsExactlyInAnyOrder("conversation", "channel", "text");
        assertThat(problemsOf(Map.of("channel", "fax", "text", "Hi"))).containsExactly("channel");
        assertThat(problemsOf(Map.of("channel", "whatsapp", "text", "a".repeat(20_001))))
                .containsExactly("text");
    }

    private List<String> problemsOf(Object message) {
        return operator.post(PLAYGROUND, message).json().findValuesAsText("path");
    }

    private ApiClient.Reply patch(int version, Object body) {
        return operator.send("PATCH", CONFIG + "?version=" + version, body);
    }
}
