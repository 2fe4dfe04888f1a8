package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.AgentRuntime;
import dev.watchpost.TenantScope;
import dev.watchpost.operations.AuditEntry;
import dev.watchpost.operations.Operations;
import dev.watchpost.operations.internal.ConsoleSupport;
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
                .extracting(
                        Operations.Day::date, Operations.Day::runs, Operations.Day::failedRuns, Operations.Day::alerts)
                .containsExactly(tuple(monday, 1L, 0L, 2L), tuple(monday.plusDays(1), 1L, 1L, 0L));
        assertThat(runtime.operations().days(1, ZoneOffset.UTC))
                .extracting(
                        Operations.Day::date, Operations.Day::runs, Operations.Day::failedRuns, Operations.Day::alerts)
                .containsExactly(tuple(monday, 2L, 1L, 2L));
        assertThat(runtime.operations().failureStreaks()).isEqualTo(Map.of("broken", 1));
        assertThat(runtime.operations().workload().queuedRuns()).isZero();
        assertThat(runtime.tenant("other").operations().workload())
                .extracting(
                        Operations.Workload::queuedRuns,
                        Operations.Workload::runningRuns,
                        Operations.Workload::waitingMessages)
                .containsExactly(1L, 0L, 0L);
    }

    @Test
    void countsTheSubjectsThatAreUnresolvedAndHaveNoOwner() {
        Tickets tickets = new Tickets(folder);
        tickets.urgent(3);
        AgentRuntime runtime = test.start(
                builder -> builder.data(tickets.data()).agents(agent("watcher", "model: none\n" + Tickets.WATCH)));
        test.run("watcher");
        test.clock().advance(Duration.ofMinutes(1));

        runtime.alerts().assign(1, "ann", "olga");
        runtime.alerts().resolve(2, "olga");
        assertThat(ConsoleSupport.of(runtime.operations()).waiting().unownedSubjects())
                .isOne();

        runtime.alerts().reopen(2, "olga");
        assertThat(ConsoleSupport.of(runtime.operations()).waiting().unownedSubjects())
                .isEqualTo(2);
        assertThat(ConsoleSupport.of(runtime.tenant("other").operations())
                        .waiting()
                        .unownedSubjects())
                .isZero();
    }

    @Test
    void aSignOutIsKeptOnlyUntilItsSessionWouldHaveExpired() {
        ConsoleSupport support = ConsoleSupport.of(test.start(builder -> {}).operations());
        support.signOut("first", START.plusSeconds(60));
        support.signOut("first", START.plusSeconds(60));
        assertThat(support.hasSignedOut("first")).isTrue();

        test.clock().advance(Duration.ofMinutes(2));
        support.signOut("second", START.plusSeconds(600));

        assertThat(support.hasSignedOut("first")).isFalse();
        assertThat(support.hasSignedOut("second")).isTrue();
    }

    @Test
    void aTriggerIsSilentUntilItFires() {
        AgentRuntime runtime = test.start(builder -> builder.agents(inJava(
                agent("listener", "triggers: [{name: updates, event: ticket_updated, expect_every: 1h}]"),
                context -> "")));
        assertThat(runtime.operations().silentTriggers()).isEmpty();

        test.clock().advance(Duration.ofHours(2));
        assertThat(runtime.operations().silentTriggers())
                .extracting(
                        Operations.SilentTrigger::agent,
                        Operations.SilentTrigger::trigger,
                        Operations.SilentTrigger::since)
                .containsExactly(tuple("listener", "updates", START));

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
