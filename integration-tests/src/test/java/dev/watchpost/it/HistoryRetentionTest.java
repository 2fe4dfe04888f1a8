package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.dispatch.retention.RetentionTable;
import dev.watchpost.model.ModelException;
import dev.watchpost.operations.Operations;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.testkit.ScriptedReply;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** With a history retention the store stays bounded, and forgets nothing that an alert depends on. */
class HistoryRetentionTest extends WithFaults {
    private static final String WATCHED = ALERTS + ON_EVENTS + Tickets.WATCH;

    private void startForgetting(String frontMatter) {
        start(frontMatter, builder -> builder.retention(Duration.ofDays(1)).historyRetention(Duration.ofDays(3)));
    }

    private void passDays(int days) {
        test.clock().advance(Duration.ofDays(days).plusHours(6));
    }

    @Test
    void emptyRunsGoFirstAndTheRestLaterWhileTagsAndDailySpendStay() {
        tickets.urgent(1);
        startForgetting(WATCHED);
        test.runtime()
                .publishAll(IntStream.rangeClosed(1, 520)
                        .mapToObj(OnBothDatabases::updated)
                        .toList());

        passDays(1);
        assertThat(test.runs()).extracting(Run::subject).containsExactly(Optional.of("1"));
        assertThat(List.of(place.count("wp_alerts"), place.count("wp_usage")))
                .map(Number::intValue)
                .containsExactly(1, 2);

        passDays(2);
        assertThat(Stream.of("runs", "steps", "alerts", "usage", "events", "trail"))
                .allSatisfy(table ->
                        assertThat(place.count("wp_" + table)).as(table).isZero());
        assertThat(place.count("wp_daily_spend")).isOne();
        assertThat(test.runtime().operations().days(5, ZoneOffset.UTC))
                .filteredOn(day -> day.runs() + day.alerts() > 0)
                .extracting(Operations.Day::date, Operations.Day::runs, Operations.Day::alerts)
                .containsExactly(tuple(LocalDate.of(2026, 3, 2), 520L, 1L));
        test.publish(updated(1));
        assertThat(alerted()).containsExactly("1");
    }

    @Test
    void aSweepDeletesOneBatchOfEachKind() {
        startForgetting(WATCHED);
        String many = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT 'default', ";
        place.column("INSERT INTO wp_request_counts " + many + "i, 'hook', 'refused', 1, '', 0 FROM n");
        place.column(
                "INSERT INTO wp_attempts " + many + "'s' || i, 'a', 't', '', 'w', 'r', 1, 'none', '[]', '', 0 FROM n");
        place.column("INSERT INTO wp_episodes (tenant, subject, tag, id, number, firing, changed_at) " + many
                + "'s' || i, 't', 'e' || i, 1, FALSE, 0 FROM n");
        Storage storage = (Storage) place.store();
        storage.open(test.clock(), Duration.ofMinutes(1));

        boolean more = storage.write(tx -> tx.table(RetentionTable.class).expire("default", START, 3));
        storage.release();

        assertThat(more).isTrue();
        assertThat(Stream.of("request_counts", "attempts", "episodes"))
                .allSatisfy(table ->
                        assertThat(place.count("wp_" + table)).as(table).isEqualTo(2));
    }

    @Test
    void withoutItRunsStay() {
        start(WATCHED, builder -> builder.retention(Duration.ofDays(1)));
        test.publish(updated(1));
        passDays(4);
        assertThat(test.runs()).hasSize(1);
    }

    @Test
    void parkedWorkKeepsItsRuns() {
        tickets.urgent(1);
        startForgetting(WATCHED);
        modelFault = new ModelException(ModelException.Kind.PERMANENT, "HTTP 401");
        test.publish(updated(1));
        passDays(4);
        assertThat(test.runtime().runs().get(parked().runId()).status()).isEqualTo(RunStatus.FAILED);

        modelFault = null;
        test.runtime().runs().retry(parked().id(), "ana");
        passDays(4);

        assertThat(alerted()).containsExactly("1");
        assertThat(test.runs()).isEmpty();
    }

    @Test
    void aDeclineOutlivesItsRun() {
        tickets.urgent(1);
        script = turn -> ScriptedReply.say("Nothing to do.");
        startForgetting(WATCHED);
        test.publish(updated(1));
        passDays(4);
        assertThat(test.runs()).isEmpty();

        test.publish(updated(1));

        assertThat(paidCalls).isOne();
    }

    @Test
    void rowsWhoseDigestWasRefusedAreShownAgainAndTheDigestIsKept() {
        tickets.urgent(1);
        script = turn -> turn.index() == 0
                ? ScriptedReply.call("slack-send-leads", Map.of("text", "Look"))
                : ScriptedReply.say("Done.");
        test.notifier().retryNext(Duration.ofMinutes(1)).rejectNext("no such channel");
        startForgetting("tools: [slack-send-leads]\n" + ON_EVENTS + Tickets.WATCH);
        test.publish(updated(1));
        passDays(4);
        assertThat(test.runs()).isEmpty();
        assertThat(test.runtime().health().undeliveredMessages()).isOne();

        test.publish(updated(1));

        assertThat(paidCalls).isEqualTo(4);
    }

    @Test
    void anAlertThatMayRearmItsTagIsKept() {
        tickets.urgent(1);
        startForgetting("model: none\n" + ON_EVENTS + Tickets.WATCH + "    rearm: on_resolve\n");
        test.publish(updated(1));
        passDays(4);

        test.runtime().alerts().resolve(1, "ana");
        test.publish(updated(1));

        assertThat(alerted()).containsExactly("1", "1");
    }

    @Test
    void theAlertThatFollowedARearmingByHandStillHoldsItsTag() {
        tickets.urgent(1);
        startForgetting(WATCHED);
        test.publish(updated(1));
        test.runtime().alerts().rearm(1, "watcher/urgent", "ana");
        test.publish(updated(1));
        passDays(4);

        test.publish(updated(1));

        assertThat(alerted()).containsExactly("1", "1");
        assertThat(paidCalls).isEqualTo(4);
    }
}
