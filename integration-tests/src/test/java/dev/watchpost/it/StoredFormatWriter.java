package dev.watchpost.it;

import static dev.watchpost.it.OnBothDatabases.START;
import static dev.watchpost.it.OnBothDatabases.updated;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.skill.Skill;
import dev.watchpost.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes the fixture of {@link StoredFormatTest}. Its name keeps it out of the build; see docs/reference/testing.md. */
class StoredFormatWriter {
    private static final class Crash extends Error {}

    @RegisterExtension
    final TestRuntime test = TestRuntime.at(START);

    @ParameterizedTest
    @EnumSource(Db.class)
    void write(Db db, @TempDir Path folder) throws IOException {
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

        Files.createDirectories(StoredFormatTest.FIXTURE);
        Files.writeString(StoredFormatTest.file(db, "schema"), SqlDump.schema(db));
        Files.writeString(StoredFormatTest.file(db, "rows"), SqlDump.rows(db, place));
    }
}
