package dev.watchpost.it;

import static dev.watchpost.it.OnBothDatabases.START;
import static dev.watchpost.it.OnBothDatabases.agent;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.feedback.Precision;
import dev.watchpost.feedback.Trial;
import dev.watchpost.feedback.TrialReport;
import dev.watchpost.operations.internal.ConsoleSupport;
import dev.watchpost.run.OwedWork;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Today's code must take up what {@link StoredFormatWriter} left in the tables and columns that format 2 added. */
@ParameterizedClass
@EnumSource(Db.class)
class StoredFormat2Test {
    @Parameter
    Db db;

    @RegisterExtension
    final TestRuntime test = TestRuntime.at(Format2Host.LEFT_AT);

    private Format2Host host;
    private AgentRuntime runtime;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException, SQLException {
        host = new Format2Host(folder);
        host.setPriority(21, "high");
        host.setPriority(22, "high");
        host.queue.addAll(List.of(21, 22));
        runtime = test.on(Fixture.ADDED_IN_FORMAT_2.load(db, folder).store()).start(host);
    }

    @Test
    void owedWorkIsDoneAndWhatWaitsForAPersonStillDoes() {
        host.setPriority(22, "low");
        assertThat(runtime.health().openBreakers()).hasSize(1);
        assertThat(runtime.runs().owed(Query.all()).items()).hasSize(4);

        test.clock().advance(Duration.ofMinutes(15));

        assertThat(alerts()).containsExactlyInAnyOrder("Ticket 13", "Ticket 14", "Ticket 15");
        assertThat(runtime.health().openBreakers()).isEmpty();
        assertThat(parked()).containsExactly("11");

        runtime.runs().retry(runtime.runs().owed(Query.all()).items().get(0).id(), "ana");
        assertThat(runtime.alerts().resendAll(DeliveryState.REJECTED, "ana")).isOne();
        test.clock().advance(Duration.ofMinutes(1));

        assertThat(alerts()).containsExactlyInAnyOrder("Ticket 11", "Ticket 12", "Ticket 13", "Ticket 14", "Ticket 15");
        assertThat(runtime.health().owedWork() + runtime.health().undeliveredMessages())
                .isZero();
    }

    @Test
    void attemptsThatWerePaidForStillCount() {
        host.otherwise = say("");

        test.clock().advance(Duration.ofHours(1));

        assertThat(parked()).containsExactlyInAnyOrder("11", "13", "14", "15");
        assertThat(host.model.calls())
                .as("an answer and a reminder in each attempt: one more for ticket 13, and three each for 14 and 15")
                .isEqualTo(2 * 7);
    }

    @Test
    void episodesAndTheirTriggersCursorGoOn() {
        test.clock().advance(Duration.ofMinutes(15));

        assertThat(host.cursors).containsOnly("2");
        assertThat(alerts()).containsOnlyOnce("High: 22").doesNotContain("High: 21");

        for (String priority : List.of("low", "high")) {
            host.setPriority(21, priority);
            host.queue.add(21);
            test.clock().advance(Duration.ofMinutes(20));
        }

        assertThat(alerts()).containsOnlyOnce("High: 21", "High: 22");
    }

    @Test
    void ratingsAndTheirCasesAreThere() {
        LocalDate day = LocalDate.ofInstant(START, ZoneOffset.UTC);
        Precision precision = runtime.feedback().precision(day, day).get("judge");
        assertThat(List.of(precision.useful(), precision.notUseful())).containsExactly(1L, 9L);

        IntStream.rangeClosed(1, 10).forEach(ticket -> host.setPriority(ticket, "low"));
        TrialReport trial = runtime.feedback().tryOut(Trial.of(Format2Host.JUDGE));

        assertThat(trial.entries(TrialReport.Outcome.KEPT)).hasSize(1);
        assertThat(trial.entries(TrialReport.Outcome.STILL_FALSE)).hasSize(9);
    }

    @Test
    void anEarlierReleaseDeploysNothingAndASessionStaysEnded() {
        runtime = test.restart(
                host.andThen(builder -> builder.release(Format2Host.RELEASE - 1).agents(agent("older", ""))));

        assertThat(runtime.agents().list())
                .extracting(stored -> stored.definition().slug() + " " + stored.version())
                .containsExactlyInAnyOrder("judge 1", "pager 1");
        assertThat(ConsoleSupport.of(runtime.operations()).hasSignedOut("session-1"))
                .isTrue();
    }

    private List<String> parked() {
        return runtime.runs().owed(Query.all().state(OwedWork.State.PARKED)).items().stream()
                .map(work -> work.subject().orElseThrow())
                .toList();
    }

    private List<String> alerts() {
        return test.notifier().posted().stream()
                .filter(message -> message.kind() == Notification.Kind.ALERT)
                .map(Notification::title)
                .toList();
    }
}
