package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.alert.Notification;
import dev.watchpost.run.OwedWork;
import dev.watchpost.run.RunRequest;
import dev.watchpost.testkit.ScriptedReply;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A bulk edit is told of, held back where the agent has an hourly limit, and lost nowhere. */
class FloodTest extends WithFaults {
    private static final String LIMITED = ALERTS + "limits: {alerts_per_hour: 5}\n";
    private static final String CAUSE = "alerts_per_hour of watcher: put_off";

    private void flood(int count) {
        tickets.urgent(count);
        test.runtime()
                .publishAll(IntStream.rangeClosed(1, count)
                        .mapToObj(OnBothDatabases::updated)
                        .toList());
        pass(2);
    }

    private List<Notification> toOperators() {
        return test.notifier().posted().stream()
                .filter(message -> message.channel().equals("#ops"))
                .toList();
    }

    @Test
    void whatIsPastTheLimitWaitsUnpaidAndGoesOnAtItsPace() {
        start(LIMITED + ON_EVENTS + Tickets.WATCH);
        flood(18);

        assertThat(alerted()).hasSize(5);
        assertThat(paidCalls).isEqualTo(10);
        assertThat(owed()).hasSize(13).extracting(OwedWork::cause).containsOnly(CAUSE);
        assertThat(failedRuns()).isEmpty();
        assertThat(test.runtime().explain(18).toString()).contains("alerts_per_hour is 5", "will be tried again at");

        test.restart();
        pass(120);
        assertThat(alerted()).hasSize(10);
        pass(120);

        assertThat(alerted()).hasSize(18).doesNotHaveDuplicates();
        assertThat(test.runs()).as("each held piece was tried once more").hasSize(18 + 13);
        assertThat(toOperators()).singleElement().satisfies(notice -> {
            assertThat(notice.title()).isEqualTo("watcher has reached its hourly limit: 13 pieces of work wait");
            assertThat(notice.body()).contains(CAUSE, "retry", "dismiss");
        });
    }

    @Test
    void aPersonReleasesIt() {
        start(LIMITED + ON_EVENTS + Tickets.WATCH);
        flood(12);

        assertThat(test.runtime().runs().retryAll(CAUSE, "ana")).isEqualTo(7);
        pass(1);

        assertThat(alerted()).hasSize(12);
    }

    @Test
    void aPersonDismissesIt() {
        start(LIMITED + ON_EVENTS + Tickets.WATCH);
        flood(12);

        assertThat(test.runtime().runs().dismissAll(CAUSE, "ana")).isEqualTo(7);
        pass(600);

        assertThat(alerted()).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {ALERTS, "model: none\n"})
    void aPersonReleasesAllTheRowsOfAScanThoughTheDataFailsOnTheWay(String mode) {
        tickets.urgent(30);
        start(mode + "limits: {alerts_per_hour: 5, alerts: 6}\n" + HOURLY + Tickets.WATCH);
        pass(7);

        dataFault = refused();
        test.runtime().runs().retryAll(CAUSE, "ana");
        pass(1);
        dataFault = null;
        pass(5);

        assertThat(alerted()).hasSize(30);
        assertThat(owed()).isEmpty();
        assertThat(postedTo("#alerts")).as("nothing waits for a next run").noneMatch(body -> body.contains("next run"));
        tickets.urgent(32);
        pass(53);
        assertThat(alerted()).as("the limit holds for later work").hasSize(30);
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void rowsThatWereDismissedStayAwayUntilTheyChange(boolean byEvents, boolean direct) {
        start((direct ? "model: none\n" : ALERTS) + "limits: {alerts_per_hour: 5}\n"
                + "triggers: [{event: ticket_updated, subject: ticket.id}, {cron: '5 * * * *', zone: UTC}]\n"
                + Tickets.WATCH);
        if (byEvents) {
            flood(12);
        } else {
            tickets.urgent(12);
            pass(7);
        }

        test.runtime().runs().dismissAll(CAUSE, "ana");
        pass(200);
        assertThat(alerted()).hasSize(5);

        tickets.urgent(19).execute("UPDATE tickets SET title = 'On fire' WHERE id = 12");
        pass(60);
        test.runtime().runs().retryAll(CAUSE, "ana");
        pass(1);
        assertThat(alerted()).hasSize(13).contains("12", "19");
    }

    @Test
    void aScanStaysOwedUntilItsRowsAreDone() {
        tickets.urgent(12);
        start(LIMITED + "triggers: [{cron: '1 13 2 3 *', zone: UTC}]\n" + Tickets.WATCH);
        pass(3);
        assertThat(alerted()).hasSize(5);
        assertThat(toOperators())
                .singleElement()
                .satisfies(notice -> assertThat(notice.body()).contains("7 rows wait"));

        pass(180);

        assertThat(alerted()).hasSize(12).doesNotHaveDuplicates();
        assertThat(owed()).isEmpty();
    }

    @Test
    void anAgentWithNoWatchQueryIsHeldBeforeItsModelIsAsked() {
        script = turn -> turn.index() == 0
                ? alertOn(List.of(firstMessage(turn)
                        .at("/trigger_event/payload/ticket/id")
                        .asText()))
                : ScriptedReply.say("Done.");
        start(LIMITED + "flags: [urgent]\n" + ON_EVENTS);
        flood(7);
        assertThat(paidCalls).isEqualTo(10);

        pass(120);

        assertThat(alerted()).hasSize(7).doesNotHaveDuplicates();
    }

    @Test
    void withNoLimitEverythingIsPostedAndTheOperatorsHearOnce() {
        start("model: none\nlimits: {alerts: 200}\n" + HOURLY + Tickets.WATCH);
        tickets.urgent(99);
        pass(70);
        assertThat(toOperators()).isEmpty();

        tickets.urgent(220);
        pass(60);
        tickets.urgent(330);
        pass(120);

        assertThat(alerted()).hasSize(330);
        assertThat(toOperators())
                .extracting(Notification::title)
                .containsExactly("watcher has raised 121 alerts within an hour");
    }

    @ParameterizedTest
    @CsvSource({"false, 8", "true, 1"})
    void agentsTakeTurnsInAChannelIfAskedTo(boolean takeTurns, int placeOfTheOther) {
        tickets.urgent(8);
        String direct = "model: none\n" + Tickets.WATCH;
        start(direct, builder -> builder.agentsTakeTurnsInChannels(takeTurns).agents(agent("yours", direct)));
        test.runtime().run(RunRequest.of("watcher"));
        test.runtime().run(RunRequest.of("yours").withSubject(1));
        pass(1);

        List<String> posted = test.notifier().posted().stream()
                .map(alert -> alert.tag().orElseThrow() + " " + alert.subject().orElseThrow())
                .toList();
        assertThat(posted).hasSize(9).element(placeOfTheOther).isEqualTo("yours/urgent 1");
        assertThat(posted).filteredOn(alert -> alert.startsWith("watcher")).isSorted();
    }
}
