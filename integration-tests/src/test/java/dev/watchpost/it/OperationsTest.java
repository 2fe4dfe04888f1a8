package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.TenantScope;
import dev.watchpost.operations.AuditEntry;
import dev.watchpost.operations.Operations;
import dev.watchpost.store.Query;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OperationsTest extends OnBothDatabases {
    @Test
    void countsATenantsRunsAndPostedAlertsByTheDaysOfAZone() {
        Tickets tickets = new Tickets(folder);
        tickets.urgent(2);
        AgentRuntime runtime = test.start(builder -> builder.data(tickets.data())
                .agents(agent("watcher", "model: none\n" + Tickets.WATCH), inJava(agent("broken", ""), context -> {
                    throw new IllegalStateException("broken");
                })));
        test.run("watcher");
        // A quarter past midnight in Kathmandu, and still the same day in UTC.
        test.clock().advanceTo(Instant.parse("2026-03-02T18:30:00Z"));
        test.run("broken");
        runtime.tenant("other").run("watcher");
        LocalDate monday = LocalDate.of(2026, 3, 2);

        assertThat(runtime.operations().days(2, ZoneId.of("Asia/Kathmandu")))
                .containsExactly(new Operations.Day(monday, 1, 0, 2), new Operations.Day(monday.plusDays(1), 1, 1, 0));
        assertThat(runtime.operations().days(1, ZoneOffset.UTC)).containsExactly(new Operations.Day(monday, 2, 1, 2));
        assertThat(runtime.operations().failureStreaks()).isEqualTo(Map.of("broken", 1));
        assertThat(runtime.operations().workload().queuedRuns()).isZero();
        assertThat(runtime.tenant("other").operations().workload()).isEqualTo(new Operations.Workload(1, 0, 0));
    }

    @Test
    void aTriggerIsSilentUntilItFires() {
        AgentRuntime runtime = test.start(builder -> builder.agents(inJava(
                agent("listener", "triggers: [{name: updates, event: ticket_updated, expect_every: 1h}]"),
                context -> "")));
        assertThat(runtime.operations().silentTriggers()).isEmpty();

        test.clock().advance(Duration.ofHours(2));
        assertThat(runtime.operations().silentTriggers())
                .containsExactly(new Operations.SilentTrigger("listener", "updates", START));

        test.publish(updated(1));
        assertThat(runtime.operations().silentTriggers()).isEmpty();
    }

    @Test
    void theAuditRecordIsOneTenantsAndGoesWithIt() {
        AgentRuntime runtime = test.start(builder -> {});
        TenantScope acme = runtime.tenant("acme");
        acme.operations().record("olga", "paused agent", "watcher", "watcher");
        acme.operations().record("vic", "wrote skill", "tone", null);

        assertThat(acme.operations().audit(Query.all()).items())
                .extracting(AuditEntry::author)
                .containsExactly("vic", "olga");
        assertThat(acme.operations().audit(Query.all().agent("watcher")).items())
                .extracting(AuditEntry::author)
                .containsExactly("olga");
        assertThat(runtime.operations().audit(Query.all()).items()).isEmpty();

        acme.eraseTenant();
        assertThat(acme.operations().audit(Query.all()).items()).isEmpty();
    }
}
