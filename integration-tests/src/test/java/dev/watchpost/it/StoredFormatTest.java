package dev.watchpost.it;

import static dev.watchpost.it.OnBothDatabases.START;
import static dev.watchpost.it.OnBothDatabases.updated;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.Notification;
import dev.watchpost.conversation.Reply;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunStatus;
import dev.watchpost.spend.DailySpend;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.TestRuntime;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Today's code must finish the work that {@link StoredFormatWriter} once left in a store of each format. */
class StoredFormatTest {

    @RegisterExtension
    final TestRuntime test = TestRuntime.at(START.plusSeconds(30));

    private StoredFormatHost host;
    private AgentRuntime runtime;

    static Stream<Arguments> formats() {
        return Stream.of(Fixture.FORMAT_1, Fixture.FORMAT_2)
                .flatMap(fixture -> Stream.of(Db.values()).map(db -> Arguments.of(fixture, db)));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void theMigrationsAreStillThoseThatMadeTheFixture(Fixture fixture, Db db) throws IOException {
        assertThat(SqlDump.schema(db).startsWith(fixture.schema(db)))
                .as("the schema files still give %s; see 'The stored format' in docs/reference/testing.md", fixture)
                .isTrue();
    }

    @ParameterizedTest
    @MethodSource("formats")
    void storedStateIsWholeAndItsWorkIsFinished(Fixture fixture, Db db, @TempDir Path folder)
            throws IOException, SQLException {
        Db.Place place = fixture.load(db, folder);
        host = new StoredFormatHost(folder, payment -> {});
        host.tickets.urgent(3);
        runtime = test.on(place.store()).start(host);

        whatWasStoredReadsBack();
        theRunInMidFlightRepeatsOnlyTheCallThatWasCutOff();
        theApprovalsCanStillBeGiven();
        theOutboxAndTheDebouncedEventAlertOnce();
        theScheduleFiresAndFindsOnlyWhatIsNew();
        theConversationGoesOn();

        assertThat(test.runs()).extracting(Run::status).containsOnly(RunStatus.SUCCEEDED);
        assertThat(spent()).isEqualByComparingTo("0.07");
    }

    private void whatWasStoredReadsBack() {
        assertThat(runtime.agents().list())
                .hasSize(6)
                .allSatisfy(agent -> assertThat(agent.version()).isEqualTo(1));
        assertThat(runtime.tags(1)).containsExactly("watcher/urgent");
        assertThat(runtime.alerts().review(1).assignee()).contains("U1");
        assertThat(runtime.memory("payer").view(StoredFormatHost.NOTE)).contains(StoredFormatHost.NOTE_TEXT);
        assertThat(runtime.skills().history("system/refunds"))
                .extracting(version -> version.skill().body())
                .containsExactly("Within 30 days.");
        assertThat(runtime.skills().history("org/refunds"))
                .extracting(version -> version.skill().body())
                .containsExactly("Within 90 days.");
        assertThat(spent()).isEqualByComparingTo("0.04");
    }

    private void theRunInMidFlightRepeatsOnlyTheCallThatWasCutOff() {
        assertThat(runOf("payer").status()).isEqualTo(RunStatus.RUNNING);

        test.clock().advance(Duration.ofMinutes(2));

        assertThat(runOf("payer").output()).isEqualTo("paid first, paid second");
        assertThat(host.model.calls()).isEqualTo(1);
        assertThat(host.payments).extracting(StoredFormatHost.Call::to).containsExactly("second");
        assertThat(host.payments.get(0).idempotencyKey())
                .isEqualTo(runtime.memory("payer")
                        .view(StoredFormatHost.KEY_OF_CUT_OFF_CALL)
                        .orElseThrow());
    }

    private void theApprovalsCanStillBeGiven() {
        List<Approval> waiting = runtime.approvals()
                .list(Query.all().state(Approval.State.PENDING))
                .items();
        assertThat(waiting)
                .extracting(Approval::kind)
                .containsExactlyInAnyOrder(Approval.Kind.TOOL_CALL, Approval.Kind.STEP);

        waiting.forEach(approval -> runtime.approvals().approve(approval.id(), "ana"));
        test.clock().runDue();

        assertThat(runOf("clerk").output()).isEqualTo("paid approved");
        assertThat(host.payments).extracting(StoredFormatHost.Call::to).containsExactly("second", "approved");
        assertThat(test.notifier().posted())
                .extracting(Notification::channel, Notification::body)
                .containsOnlyOnce(tuple("#releases", "Hello."));
    }

    private void theOutboxAndTheDebouncedEventAlertOnce() {
        assertThat(alerts()).isEmpty();
        assertThat(test.publish(updated(3).withId("event-3")).duplicate()).isTrue();

        test.clock().advance(Duration.ofMinutes(10));

        assertThat(alerts()).containsExactly("Urgent: Ticket 2", "Urgent: Ticket 3");
    }

    private void theScheduleFiresAndFindsOnlyWhatIsNew() {
        host.tickets.urgent(4);

        test.clock().advance(Duration.ofDays(1));

        assertThat(alerts()).containsExactly("Urgent: Ticket 2", "Urgent: Ticket 3", "Urgent: Ticket 4");
    }

    private void theConversationGoesOn() {
        Reply again = runtime.converse(StoredFormatHost.turn("message-1", "My name is Bo."));
        assertThat(again.redelivered()).isTrue();
        assertThat(again.text()).isEqualTo("Hello.");

        runtime.converse(StoredFormatHost.turn("message-2", "What is my name?"));

        assertThat(host.model.lastTurn().system()).contains("Cheerful.");
        assertThat(Conversing.words(host.model.lastTurn().request()))
                .containsExactly("My name is Bo.", "Hello.", "What is my name?");
    }

    private Run runOf(String agent) {
        List<Run> runs = runtime.runs().list(Query.all().agent(agent)).items();
        assertThat(runs).hasSize(1);
        return runs.get(0);
    }

    private List<String> alerts() {
        return test.notifier().posted().stream()
                .filter(message -> message.kind() == Notification.Kind.ALERT)
                .map(Notification::title)
                .toList();
    }

    private BigDecimal spent() {
        LocalDate first = LocalDate.ofInstant(START, ZoneOffset.UTC);
        return runtime.spend().byDay(first, first.plusDays(2)).stream()
                .map(DailySpend::cost)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
