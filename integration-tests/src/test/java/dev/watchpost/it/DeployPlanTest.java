package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.deploy.DeployPlan;
import dev.watchpost.jdbc.internal.table.ErasedTables;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeployPlanTest extends OnBothDatabases {
    private static final String DIRECT = "model: none\n" + Tickets.WATCH;

    private Tickets tickets;

    @BeforeEach
    void fillTheDesk() {
        tickets = new Tickets(folder).urgent(3);
    }

    private AgentRuntime deploy(AgentDefinition... files) {
        return test.start(builder -> builder.data(tickets.data()).agents(files));
    }

    /** On a runtime that never starts, as in CI. */
    private DeployPlan plan(AgentDefinition... files) {
        try (AgentRuntime runtime = AgentRuntime.builder()
                .store(place.store())
                .notifier(test.notifier())
                .data(tickets.data())
                .agents(files)
                .build()) {
            return runtime.deploys().plan();
        }
    }

    private List<List<String>> everyRow() {
        return Stream.concat(ErasedTables.BY_TENANT.stream(), Stream.of("wp_starts", "wp_current_release"))
                .map(table -> place.column("SELECT count(*) FROM " + table))
                .toList();
    }

    @Test
    void namesEachChangeAndCountsWhatWouldAlertWithoutChangingAnything() {
        AgentRuntime live = deploy(agent("changed", DIRECT), agent("same", DIRECT), agent("gone", DIRECT));
        test.run("changed");
        live.agents()
                .save(
                        live.agents().get("changed").definition().toBuilder()
                                .channel("#private")
                                .build(),
                        1,
                        "ann");
        tickets.urgent(5);
        var before = everyRow();

        DeployPlan plan = plan(
                agent("changed", "limits: {alerts: 9}\n" + DIRECT.replace("ORDER BY id", "ORDER BY title")),
                agent("same", DIRECT),
                agent("added", DIRECT));

        assertThat(plan).hasToString("""
                agent changed (tenant default): changed
                  channel: "#private" -> "#alerts"
                  limits.alerts: 50 -> 9
                  watch.urgent.sql: "SELECT id AS subject, title FROM q_tickets t WHERE {{subject t.id}} AND priority = 'urgent' ORDER BY id" -> "SELECT id AS subject, title FROM q_tickets t WHERE {{subject t.id}} AND priority = 'urgent' ORDER BY title"
                  overwrites an operator's edit of channel: "#private" -> "#alerts"
                  watch query urgent finds 2 untagged subjects
                agent added (tenant default): added
                  watch query urgent finds 5 untagged subjects
                agent gone (tenant default): has no file, and stays as it is""");
        assertThat(everyRow()).isEqualTo(before);
        assertThat(live.agents().get("changed").version()).isEqualTo(2);
    }

    @Test
    void goingLiveCountsTheWholeBacklogAndANewTitleCountsNothing() {
        deploy(agent("shy", "status: shadow\n" + DIRECT), agent("retitled", DIRECT));
        test.run("shy");

        assertThat(plan(agent("shy", DIRECT), agent("retitled", DIRECT.replace("Urgent:", "Now:")))
                        .changes())
                .extracting(change -> change.backlog().stream()
                        .map(DeployPlan.Backlog::subjects)
                        .toList())
                .containsExactly(List.of(3L), List.of());
    }

    @Test
    void aQueryThatFailsIsNamedAndABaselineIsAnnounced() {
        deploy();
        DeployPlan plan = plan(
                agent("broken", DIRECT.replace("priority", "no_such")),
                agent("calm", "alerts: {baseline: true}\n" + DIRECT));

        assertThat(plan.changes().get(0).backlog().get(0).problem().orElseThrow())
                .contains("no_such");
        assertThat(plan.changes().get(1).backlog().get(0).baselined()).isTrue();
    }

    @Test
    void aStoreWithNoTablesGetsNone() {
        startWithNoTables();

        assertThat(plan(agent("first", DIRECT)).toString()).contains("added", "finds 3 untagged");
        assertThatThrownBy(() -> place.count("wp_format")).isInstanceOf(AssertionError.class);
    }

    @Test
    void aStoreOfAnEarlierFormatIsRefusedRatherThanMigrated() {
        deploy().close();
        place.column("DELETE FROM wp_format WHERE version = 2");
        try {
            assertThatThrownBy(() -> plan(agent("first", DIRECT))).hasMessageContaining("has format 1 and needs 2");
        } finally {
            place.column("INSERT INTO wp_format (version) VALUES (2)");
        }
    }
}
