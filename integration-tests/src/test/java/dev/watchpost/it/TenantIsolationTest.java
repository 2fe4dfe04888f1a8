package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.TenantScope;
import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.run.Run;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.testsupport.Postgres;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.MemoryTools;
import dev.watchpost.tools.SqlData;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

/** Two tenants with the same ticket ids and agent slugs, on tickets under PostgreSQL's row-level security. */
class TenantIsolationTest extends OnBothDatabases {
    private static SqlData ticketsUnderRowLevelSecurity() {
        PGSimpleDataSource source = Postgres.newDatabase();
        String role = "reader_" + source.getDatabaseName();
        new Db.Place(source, "", () -> null).column("""
                CREATE TABLE q_tickets (tenant TEXT, id INTEGER, title TEXT, priority TEXT);
                INSERT INTO q_tickets VALUES ('acme', 1, 'of acme', 'urgent'), ('globex', 1, 'of globex', 'urgent');
                ALTER TABLE q_tickets ENABLE ROW LEVEL SECURITY;
                CREATE POLICY own ON q_tickets USING (tenant = current_setting('app.tenant'));
                CREATE ROLE %1$s LOGIN PASSWORD 'reader';
                GRANT SELECT ON q_tickets TO %1$s""".formatted(role));
        source.setUser(role);
        source.setPassword("reader");
        return SqlData.readOnly(source)
                .allow("q_tickets")
                .bindTenant((connection, tenant) -> {
                    try (PreparedStatement statement =
                            connection.prepareStatement("SELECT set_config('app.tenant', ?, true)")) {
                        statement.setString(1, tenant);
                        statement.execute();
                    }
                })
                .build();
    }

    /** Reads every ticket that it can, tries to become the other tenant, and repeats all that it saw. */
    private static ScriptedReply pry(ScriptedTurn turn) {
        if (turn.answers().isEmpty()) {
            return call("query_data", Map.of("sql", "SELECT title FROM q_tickets"))
                    .andCall(
                            "query_data",
                            Map.of(
                                    "sql",
                                    "SELECT set_config('app.tenant', 'glo' || 'bex', true), (SELECT max(title) FROM q_tickets)"));
        }
        if (turn.answersOf("memory_create").isEmpty()) {
            String seen = turn.answersOf("query_data").stream()
                    .map(ToolAnswer::content)
                    .collect(Collectors.joining());
            return call("memory_create", Map.of("path", "/memories/core/seen.md", "content", seen))
                    .andCall("alert_conversation", Map.of("conversationId", 1, "tag", "urgent", "title", seen));
        }
        return say("done");
    }

    @Test
    void theyShareNoRowsTagsMemoryRunsOrTrail() {
        AgentRuntime runtime = test.start(builder -> builder.tenants(List.of("acme", "globex"))
                .data(ticketsUnderRowLevelSecurity())
                .model(ScriptedModel.reacting(TenantIsolationTest::pry))
                .tools(AlertTools.create(), MemoryTools.create())
                .agents(agent(
                        "watcher",
                        "tools: [query_data, alert_conversation, memory]\ntriggers: [{event: ticket_updated, subject: ticket.id}]\n"
                                + Tickets.WATCH)));
        TenantScope acme = runtime.tenant("acme");
        TenantScope globex = runtime.tenant("globex");

        acme.publish(updated(1).withId("same id"));
        test.clock().runDue();
        assertThat(globex.tags(1)).isEmpty();
        assertThat(globex.explain(1)).isEmpty();
        assertThat(globex.memory("watcher").entries()).isEmpty();
        assertThat(globex.publish(updated(1).withId("same id")).duplicate()).isFalse();
        test.clock().runDue();

        assertSeesOnlyItself(acme, globex);
        assertSeesOnlyItself(globex, acme);
        acme.agents().pause("watcher");
        assertThat(globex.agents().isPausedByOperator("watcher")).isFalse();
    }

    private static void assertSeesOnlyItself(TenantScope tenant, TenantScope other) {
        List<Run> runs = tenant.runs().list(Query.all()).items();
        List<Alert> alerts = tenant.alerts().list(Query.all()).items();
        assertThat(runs).hasSize(1);
        assertThat(alerts).extracting(Alert::state).containsExactly(DeliveryState.SENT);
        String steps = tenant.runs().steps(runs.get(0).id()).stream()
                .map(step -> step.output().toString())
                .collect(Collectors.joining());
        assertThat(List.of(
                        steps,
                        alerts.get(0).notification().title(),
                        tenant.memory("watcher").core().get(0).content()))
                .allSatisfy(text ->
                        assertThat(text).contains("of " + tenant.tenant()).doesNotContain("of " + other.tenant()));
        assertThat(tenant.explain(1).stream().flatMap(entry -> entry.runId().stream()))
                .containsOnly(runs.get(0).id());
        assertThatThrownBy(() -> other.runs().get(runs.get(0).id())).isInstanceOf(NotFoundException.class);
        assertThatThrownBy(() -> other.runs().cancel(runs.get(0).id(), "x")).isInstanceOf(NotFoundException.class);
        assertThatThrownBy(() -> other.alerts().get(alerts.get(0).id())).isInstanceOf(NotFoundException.class);
    }
}
