package dev.watchpost.web.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.alert.Opinion;
import dev.watchpost.internal.Json;
import dev.watchpost.operations.AuditEntry;
import dev.watchpost.operations.Operations;
import dev.watchpost.operations.internal.ConsoleSupport;
import dev.watchpost.store.Query;
import dev.watchpost.tool.Tool;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class WorkbenchApiTest extends ApiTest {
    private static final String TEXT = "/api/workflows/notes/text";

    private final CountDownLatch entered = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);

    /** Data whose SQL names what it answers. */
    @Override
    void configure(RuntimeBuilder builder) {
        builder.data(new WatchSource() {
            @Override
            public List<Tool> tools() {
                return List.of();
            }

            @Override
            public void check(String sql) {}

            @Override
            public List<String> columns(WatchRequest request) {
                return List.of(request.sql().contains("nameless") ? "id" : "subject");
            }

            @Override
            public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
                if (request.sql().contains("away")) {
                    throw new UncheckedIOException(new ConnectException("refused"));
                } else if (request.sql().contains("slow")) {
                    entered.countDown();
                    assertThatNoException().isThrownBy(released::await);
                } else if (request.sql().contains("endless")) {
                    assertThat(receiver.test(Json.object().putNull("subject"))).isTrue();
                    for (int id = 1; receiver.test(Json.object().put("subject", id)); id++) {}
                }
            }
        });
    }

    private JsonNode preview(String sql, String title) {
        Map<String, String> query = Map.of("tag", "stale", "sql", sql, "title", title);
        return operator.post("/api/watch-previews", Map.of("id", "auditor", "watch", List.of(query)))
                .json()
                .at("/items/0");
    }

    private static AgentDefinition.Builder hourly(String sql) {
        return AgentDefinition.builder("hourly")
                .noModel()
                .channel("#alerts")
                .triggers(Trigger.cron("0 * * * *", ZoneOffset.UTC))
                .watch(WatchQuery.of("found", sql).withTitle("Found"));
    }

    @Test
    void aPreviewStopsCountingAndKnowsWhatIsTagged() {
        JsonNode found = preview("SELECT endless", "No. {subject}");

        assertThat(found.path("hasMore").asBoolean()).isTrue();
        assertThat(found.path("unreadable").asInt()).isEqualTo(1);
        assertThat(found.path("subjects").asInt()).isEqualTo(9_999);
        assertThat(found.path("untagged").asInt())
                .as("all but the tickets 7 and 42")
                .isEqualTo(9_997);
        assertThat(found.path("rows")).hasSize(20);
        assertThat(found.at("/rows/6/title").asText()).isEqualTo("No. 7");
        assertThat(found.at("/rows/6/tagged").asBoolean()).isTrue();
    }

    @Test
    void aQueryWithNoRowsIsStillHeldToItsColumns() {
        assertThat(preview("SELECT nothing", "{subject}").path("problem").isNull())
                .isTrue();
        assertThat(preview("SELECT nothing", "{titel}").path("problem").asText())
                .contains("no column 'titel'");
        assertThat(preview("SELECT nameless", "Found").path("problem").asText()).contains("a column named subject");
    }

    @Test
    void anOutageShowsAsABreaker() {
        acme.agents().save(hourly("SELECT away").build(), 0, "olga");
        test.clock().advance(Duration.ofMinutes(40));

        assertThat(viewer.get("/api/breakers").each("/dependency")).containsExactly("the agents' data");
        assertThat(outsider.get("/api/breakers").each("/dependency")).isEmpty();
    }

    @Test
    void aBacktestRunsAloneAndSavesNoReportOnceStopped() throws Exception {
        acme.agents().save(hourly("SELECT slow").build(), 0, "olga");
        assertThat(operator.post("/api/agents/hourly/backtests?days=0", "").status())
                .isEqualTo(400);
        assertThat(operator.post("/api/agents/hourly/backtests?against=2", "").status())
                .isEqualTo(400);
        assertThat(operator.post("/api/agents/hourly/evals", "").text()).contains("none that match");

        operator.post("/api/agents/hourly/backtests?days=2", "");
        entered.await();
        assertThat(operator.post("/api/agents/hourly/backtests", "").status()).isEqualTo(409);
        outsider.send("DELETE", "/api/experiment", "");
        assertThat(viewer.get("/api/experiment").json().at("/latest/stopping").asBoolean())
                .isFalse();
        operator.send("DELETE", "/api/experiment", "");
        released.countDown();

        assertThat(endedExperiment().path("state").asText()).isEqualTo("cancelled");
        assertThat(acme.backtests().list(Query.all()).items()).isEmpty();
    }

    @Test
    void anEvalScoresAnEditOnTheAgentsRuns() {
        JsonNode toothless = acme.agents().get("auditor").definition().toBuilder()
                .tools("memory")
                .build()
                .toJson();
        operator.post("/api/agents/auditor/evals", toothless);

        JsonNode ended = endedExperiment();
        assertThat(ended.path("progress").asDouble()).isEqualTo(1);
        assertThat(ended.at("/result/scores/recall")).hasToString("0.0");
        assertThat(ended.at("/result/shortfalls").findValuesAsText("score")).contains("recall");
    }

    @Test
    void aWorkflowsTextIsCheckedAndKeepsItsIdAndItsOrder() {
        String text = viewer.get(TEXT).json().path("text").asText();

        assertThat(viewer.post("/api/workflow-checks", Map.of("text", text.replace("auditor", "nobody")))
                        .json()
                        .at("/errors/0/message")
                        .asText())
                .contains("nobody");
        assertThat(operator.send("PUT", TEXT + "?version=1", Map.of("text", text.replace("notes", "other")))
                        .text())
                .contains("must stay notes");
        assertThat(operator.post("/api/workflows", Map.of("text", text)).text()).contains("already");
        assertThat(operator.send("PUT", TEXT + "?version=1", Map.of("text", text.replace("a note", "a poem")))
                        .status())
                .isEqualTo(200);
        assertThat(operator.send("PUT", TEXT + "?version=1", Map.of("text", text))
                        .status())
                .isEqualTo(409);
        assertThat(viewer.get(TEXT + "?version=1").json().path("text").asText()).isEqualTo(text);
    }

    @Test
    void aRatingFallsInTheWeekOfItsAlert() {
        acme.feedback().markUseful(samples.get("alertId"), Opinion.of("olga"));
        acme.agents().pause("auditor");
        test.clock().advance(Duration.ofDays(7));

        assertThat(viewer.get("/api/agents/auditor/precision").each("/useful"))
                .hasSize(12)
                .endsWith("", "1", "");
    }

    @Test
    void aDeployThatOverwritesAnEditIsListedAsAConflict() {
        test.restart(
                builder -> configure(builder.agents(hourly("SELECT nothing").build())));
        test.runtime().agents().save(hourly("SELECT nothing").channel("#mine").build(), 1, "olga");
        Operations operations = test.restart(builder -> configure(builder.agents(
                        hourly("SELECT nothing").channel("#theirs").build())))
                .operations();

        assertThat(ConsoleSupport.of(operations).deploys())
                .extracting(AuditEntry::action)
                .containsExactly("overwrote an edit of", "deployed agent", "deployed agent");
    }
}
