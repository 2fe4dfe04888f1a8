package dev.watchpost.it;

import static dev.watchpost.it.OnBothDatabases.START;
import static dev.watchpost.it.OnBothDatabases.updated;
import static dev.watchpost.testkit.ScriptedReply.failWith;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Opinion;
import dev.watchpost.model.ModelException;
import dev.watchpost.operations.internal.ConsoleSupport;
import dev.watchpost.skill.Skill;
import dev.watchpost.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes the newest format's {@link Fixture}s. Its name keeps it out of the build; see docs/reference/testing.md. */
class StoredFormatWriter {
    private static final class Crash extends Error {}

    @RegisterExtension
    final TestRuntime test = TestRuntime.at(START);

    @ParameterizedTest
    @EnumSource(Db.class)
    void whatEveryFormatHolds(Db db, @TempDir Path folder) throws IOException {
        Db.Place place = SqlDump.emptyPlace(db, folder);
        StoredFormatHost host = new StoredFormatHost(folder, payment -> {
            if (payment.to().equals("second")) {
                throw new Crash();
            }
        });
        AgentRuntime runtime = test.on(place.store()).start(host);

        runtime.memory("payer").create("noted", StoredFormatHost.NOTE, StoredFormatHost.NOTE_TEXT);
        runtime.skills().save(Skill.of("refunds", "Our own rule.", "Within 90 days."), 0, "ana");
        ObjectNode behaviour = runtime.behaviours().get("reception").behaviour().toJson();
        behaviour.withObject("/company").put("tone", "Cheerful.");
        runtime.behaviours().save("reception", behaviour, 0, "ana");
        runtime.converse(StoredFormatHost.turn("message-1", "My name is Bo."));
        test.run("clerk");
        test.run("flow");

        // Ticket 1 is posted and assigned, ticket 2 waits in the outbox, and an event on ticket 3 is being debounced.
        test.notifier().acceptNext().retryNext(Duration.ofMinutes(10));
        test.run("watcher");
        runtime.alerts().assign(1, "U1", "ana");
        test.publish(updated(3).withId("event-3"));

        assertThatThrownBy(() -> test.run("payer")).isInstanceOf(Crash.class);
        runtime.memory("payer")
                .create(
                        "key",
                        StoredFormatHost.KEY_OF_CUT_OFF_CALL,
                        host.payments.get(1).idempotencyKey());

        Fixture.FORMAT_2.write(db, place);
    }

    @ParameterizedTest
    @EnumSource(Db.class)
    void whatFormat2Added(Db db, @TempDir Path folder) throws IOException {
        Db.Place place = SqlDump.emptyPlace(db, folder);
        Format2Host host = new Format2Host(folder);
        AgentRuntime runtime = test.on(place.store()).start(host);
        ConsoleSupport.of(runtime.operations()).signOut("session-1", START.plus(Duration.ofDays(1)));

        // Tickets 1 to 10 are alerted on and rated, too poorly for the agent's min_precision.
        IntStream.rangeClosed(1, 10).forEach(this::judge);
        test.clock().advance(Duration.ofMinutes(1));
        for (Notification alert : test.notifier().posted()) {
            if (alert.subject().orElseThrow().equals("1")) {
                runtime.feedback().markUseful(alert.id(), Opinion.of("ana"));
            } else {
                runtime.feedback().markNotUseful(alert.id(), Opinion.of("ana").withReason("Noise"));
            }
        }

        // Ticket 11 has had its three paid attempts, and is parked.
        host.otherwise = say("");
        judge(11);
        test.clock().advance(Duration.ofMinutes(12));

        // Ticket 12's message is rejected.
        host.otherwise = null;
        test.notifier().rejectNext("channel_not_found");
        judge(12);
        test.clock().advance(Duration.ofMinutes(2));

        // Ticket 21 has been high for long enough, ticket 22 not yet. The queue has been read up to offset 2.
        host.setPriority(21, "high");
        host.queue.add(21);
        test.clock().advance(Duration.ofMinutes(20));
        host.setPriority(22, "high");
        host.queue.add(22);
        test.clock().advance(Duration.ofMinutes(1));

        // Ticket 13 has had two paid attempts. It, 14 and 15 wait behind the model's open breaker.
        host.otherwise = say("");
        judge(13);
        test.clock().advance(Duration.ofSeconds(40));
        host.otherwise = failWith(ModelException.Kind.PASSING);
        judge(14);
        judge(15);
        test.clock().advanceTo(Format2Host.LEFT_AT);

        Fixture.ADDED_IN_FORMAT_2.write(db, place);
    }

    private void judge(int ticket) {
        test.publish(updated(ticket));
        test.clock().runDue();
    }
}
