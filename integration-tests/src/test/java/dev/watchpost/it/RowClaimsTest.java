package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.Step;
import dev.watchpost.tool.Tool;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A scan and an event's run that find the same row do not both put it to the model. */
class RowClaimsTest extends WithFaults {
    private static final String WATCHED = ALERTS + ON_EVENTS + Tickets.WATCH;

    private final AtomicBoolean overtaken = new AtomicBoolean();

    @Test
    void aRowThatARunHasInHandIsLeftToIt() {
        tickets.urgent(1);
        script = turn -> {
            overtake(() -> {});
            return turn.index() == 0 ? alertAll(turn) : say("Done.");
        };
        start(WATCHED);

        test.run("watcher");
        pass(1);

        assertThat(test.runs().get(1).detail()).contains("1 with another run");
        assertThat(paidCalls).isEqualTo(2);
        assertThat(alerted()).containsExactly("1");
        assertThat(owed()).isEmpty();
    }

    @Test
    void aRowThatChangedInAnotherRunsHandsIsLookedAtAfterwards() {
        tickets.urgent(1);
        script = turn -> {
            overtake(() -> tickets.execute("UPDATE tickets SET title = 'On fire'"));
            return turn.index() == 0 && turn.input().contains("On fire") ? alertAll(turn) : say("Nothing more.");
        };
        start(WATCHED);

        test.run("watcher");
        pass(1);

        assertThat(alerted()).containsExactly("1");
    }

    @Test
    void aRunThatWasOvertakenAfterItsQueriesPaysNothing() {
        tickets.urgent(1);
        start(
                WATCHED,
                builder -> builder.listener(new RunListener() {
                    @Override
                    public void stepFinished(Run run, Step step) {
                        overtake(() -> {});
                    }
                }));

        Run scan = test.run("watcher");
        pass(1);

        assertThat(scan.reason()).contains(RunReason.PUT_OFF);
        assertThat(paidCalls).isEqualTo(2);
        assertThat(alerted()).containsExactly("1");
        assertThat(owed()).isEmpty();
    }

    @Test
    void aConversationIsNotCarriedOnOnceAnotherRunHasHadOneOfItsRows() {
        tickets.urgent(2);
        script = turn -> switch (paidCalls) {
            case 1 -> call("alert_conversation", "{");
            case 2 -> say("");
            default -> turn.index() == 0 ? alertAll(turn) : say("Done.");
        };
        start(WATCHED);
        test.run("watcher");
        tickets.execute("UPDATE tickets SET title = 'On fire' WHERE id = 1");
        test.publish(updated(1));

        pass(1);

        assertThat(subjects(model.lastTurn())).containsExactly("2");
        assertThat(alerted()).containsExactly("1", "2");
    }

    @Test
    void whatWasDoneForARowIsRememberedWhileItHasNoSubject() {
        AtomicInteger notes = new AtomicInteger();
        tickets.urgent(1);
        tickets.execute("UPDATE tickets SET title = id");
        script = turn -> turn.index() == 0 ? call("note", new Id("1")) : paidCalls == 2 ? say("") : say("Done.");
        start(
                ON_EVENTS + "tools: [note]\n"
                        + "watch: [{tag: urgent, sql: 'SELECT title AS subject FROM q_tickets t WHERE {{subject t.id}}'}]",
                builder ->
                        builder.tools(Tool.of("note", "Notes.", Id.class, (id, context) -> notes.incrementAndGet())));
        test.publish(updated(1));
        tickets.execute("UPDATE tickets SET title = NULL");
        pass(1);
        assertThat(parked().reason()).isEqualTo(RunReason.WATCH_FAILED);

        tickets.execute("UPDATE tickets SET title = id");
        test.publish(updated(1));

        assertThat(notes).hasValue(1);
        assertThat(owed()).isEmpty();
    }

    /** Once, has a second node serve an event on the ticket while the first keeps its own task. */
    private void overtake(Runnable first) {
        if (!overtaken.getAndSet(true)) {
            first.run();
            place.column("DELETE FROM wp_run_tasks");
            start(WATCHED);
            test.clock().advance(Duration.ofSeconds(1));
            test.publish(updated(1));
        }
    }
}
