package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.internal.PassingFault;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunRequest;
import dev.watchpost.tool.Tool;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Owed work comes to an end, however its rules meet. */
class NoEndlessWorkTest extends WithFaults {
    private static final String DIRECT = "model: none\n" + ON_EVENTS + Tickets.WATCH;
    private static final int TOO_MANY_RUNS = 100;

    private int runs;

    /** Work that goes round takes no simulated time, so a pause ends it, and the test then fails rather than hangs. */
    private void startWithBrake(String frontMatter) {
        start(
                frontMatter,
                builder -> builder.tools(Tool.of("crm", "Reaches the CRM.", Id.class, (id, context) -> "gold"))
                        .listener(new RunListener() {
                            @Override
                            public void runFinished(Run run) {
                                if (++runs == TOO_MANY_RUNS) {
                                    test.runtime().agents().pause("watcher");
                                }
                            }
                        }));
    }

    private void publish(int count) {
        IntStream.rangeClosed(1, count).forEach(id -> test.publish(updated(id)));
    }

    @Test
    void twoOpenBreakersDoNotKeepEachOthersProbesOut() {
        tickets.urgent(3);
        startWithBrake(DIRECT);
        dataFault = PassingFault.tooSlow("the query passed its time limit");
        publish(3);
        dataFault = refused();
        pass(15);

        dataFault = null;
        pass(5);

        assertThat(alerted()).containsExactlyInAnyOrder("1", "2", "3");
        assertThat(test.runtime().health().openBreakers()).isEmpty();
    }

    @Test
    void aBreakerThatHoldsNothingUpIsNoTrouble() {
        tickets.urgent(3);
        startWithBrake(DIRECT);
        dataFault = PassingFault.tooSlow("the query passed its time limit");
        publish(3);
        assertThat(test.runtime().health().openBreakers()).hasSize(1);

        test.runtime().agents().pause("watcher");

        assertThat(test.runtime().health().openBreakers()).isEmpty();
    }

    @Test
    void aRetryWhoseOwnRowsHaveGoneTakesTheRest() {
        tickets.urgent(1);
        script = turn -> {
            modelFault = paidCalls == 1 ? unavailable() : null;
            return paidCalls == 1 ? call("crm", Map.of("id", "1")) : turn.index() == 0 ? alertAll(turn) : say("Done.");
        };
        startWithBrake("tools: [alert_conversation, crm]\n" + HOURLY + Tickets.WATCH);
        pass(6);
        tickets.urgent(2).execute("DELETE FROM tickets WHERE id = 1");

        modelFault = null;
        pass(5);

        assertThat(alerted()).containsExactly("2");
        assertThat(owed()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"alerts: 1", "alerts_per_hour: 1"})
    void rowsThatComeBackAndLeaveNoRoomAreNotPaidForWithoutEnd(String limit) {
        // Too long to be shown whole, so it is never declined.
        tickets.urgent(1).execute("UPDATE tickets SET title = hex(zeroblob(2000))");
        script = turn -> say("Nothing to do.");
        String twoQueries =
                Tickets.WATCH + Tickets.WATCH.replace("watch:\n", "").replace("tag: urgent", "tag: second");
        startWithBrake(ALERTS + ON_EVENTS + "limits: {result_size: 1000, " + limit + "}\n" + twoQueries);

        publish(1);
        pass(600);

        assertThat(paidCalls).isEqualTo(3);
        assertThat(parked().reason()).isEqualTo(RunReason.PAID_ATTEMPT_LIMIT);
        assertThat(notices()).anyMatch(notice -> notice.title().contains("parked"));
    }

    @Test
    void aRetrySeesAllTheRowsThatItsFirstAttemptDid() {
        tickets.urgent(2);
        startWithBrake(ALERTS + Tickets.WATCH.replace("{{subject t.id}} AND ", ""));
        modelFault = unavailable();
        test.run(RunRequest.of("watcher").withSubject(1));

        modelFault = null;
        pass(1);

        assertThat(alerted()).containsExactly("1", "2");
    }

    @Test
    void aRowThatChangesAtEveryLookIsParkedAfterADayOfBadReplies() {
        tickets.urgent(1);
        script = turn -> {
            tickets.execute("UPDATE tickets SET title = 'Looked at " + paidCalls + " times'");
            return say("");
        };
        start(ALERTS + ON_EVENTS + Tickets.WATCH);

        publish(1);
        pass(25 * 60);

        assertThat(parked().reason()).isEqualTo(RunReason.NO_VERDICT);
        assertThat(paidCalls).isBetween(100, 150);
    }
}
