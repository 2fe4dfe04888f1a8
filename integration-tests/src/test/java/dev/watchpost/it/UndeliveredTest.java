package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.alert.Alert;
import dev.watchpost.alert.Alerts;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.run.ArtifactReceiver;
import dev.watchpost.run.RunRequest;
import dev.watchpost.store.Query;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Messages that the notifier does not take: they are kept, counted, told of and sent in the end. */
class UndeliveredTest extends OnBothDatabases {
    private static final SendResult AWAY = new SendResult.Retry(Duration.ofHours(2), "connection refused");
    private static final SendResult REFUSED = new SendResult.Rejected("token_revoked");
    private static final Duration DAY = Duration.ofDays(1);

    /** What a send gives in place of posting; null to post. */
    private Function<Notification, SendResult> fault = message -> null;

    private void start(Consumer<RuntimeBuilder> more) {
        Notifier faulty = new Notifier() {
            @Override
            public SendResult send(Notification message) {
                SendResult failure = fault.apply(message);
                return failure == null ? test.notifier().send(message) : failure;
            }

            @Override
            public LookUpResult lookUp(Notification message, Instant since) {
                return fault.apply(message) == null
                        ? test.notifier().lookUp(message, since)
                        : new LookUpResult.Retry(Duration.ofHours(2), "HTTP 503");
            }
        };
        Tickets tickets = new Tickets(folder).urgent(4);
        test.start(builder -> more.accept(builder.notifier(faulty)
                .operatorChannel("#ops")
                .data(tickets.data())
                .agents(agent("watcher", "model: none\n" + Tickets.WATCH))));
    }

    private void startWith(Function<Notification, SendResult> failure, int... subjects) {
        start(builder -> {});
        fault = failure;
        alertOn(subjects);
    }

    private void alertOn(int... subjects) {
        for (int subject : subjects) {
            test.runtime().run(RunRequest.of("watcher").withSubject(subject));
            test.clock().runDue();
        }
    }

    private void mend() {
        fault = message -> null;
        test.clock().advance(Duration.ofHours(3));
    }

    private Alerts alerts() {
        return test.runtime().alerts();
    }

    private List<Alert> undelivered() {
        List<Alert> listed = alerts().undelivered(Query.all()).items();
        assertThat(test.runtime().health().undeliveredMessages()).isEqualTo(listed.size());
        return listed;
    }

    private List<String> titlesIn(String channel) {
        return test.notifier().posted().stream()
                .filter(message -> message.channel().equals(channel))
                .map(Notification::title)
                .toList();
    }

    @Test
    void whatAnOutageParkedGoesOutOnceWhenItEndsAndOperatorsHearHowMuch() {
        startWith(message -> AWAY, 1, 2, 3);
        test.clock().advance(Duration.ofHours(60));
        alertOn(1);

        assertThat(undelivered()).hasSize(3).allMatch(alert -> alert.state() == DeliveryState.PARKED);
        assertThat(test.runtime().health().oldestWaiting()).contains(START);

        mend();
        assertThat(titlesIn("#alerts"))
                .containsExactlyInAnyOrder("Urgent: Ticket 1", "Urgent: Ticket 2", "Urgent: Ticket 3");
        assertThat(titlesIn("#ops")).containsExactly("3 messages were not delivered");
        assertThat(undelivered()).isEmpty();
        assertThat(test.runtime().health().oldestWaiting()).isEmpty();
    }

    @Test
    void messagesInDoubtAreLookedUpUntilTheOutageEnds() {
        startWith(message -> new SendResult.Unknown("HTTP 503"), 1, 2);
        test.clock().advance(Duration.ofHours(3));
        assertThat(test.runtime().health().oldestWaiting()).contains(START);

        test.clock().advance(DAY);
        assertThat(undelivered()).hasSize(2).allMatch(alert -> alert.state() == DeliveryState.NEEDS_OPERATOR);
        assertThat(test.runtime().awaitIdle(Duration.ZERO)).isFalse();

        mend();
        assertThat(titlesIn("#alerts")).containsExactlyInAnyOrder("Urgent: Ticket 1", "Urgent: Ticket 2");
        assertThat(titlesIn("#ops")).containsExactly("2 messages were not delivered");
    }

    @Test
    void oneChannelsOutageIsToldOnceWhileItLastsAndItsMessagesCanBeDismissed() {
        startWith(message -> message.channel().equals("#ops") ? null : AWAY, 1, 2, 3);
        test.clock().advance(Duration.ofHours(40));
        assertThat(titlesIn("#ops")).containsExactly("3 messages were not delivered");

        alerts().dismiss(undelivered().get(0).id(), "ana");
        assertThat(alerts().dismissAll(DeliveryState.PARKED, "ana")).isEqualTo(2);
        mend();
        alertOn(1);

        assertThat(titlesIn("#alerts")).isEmpty();
        assertThat(undelivered()).isEmpty();
    }

    @Test
    void rejectedAlertsAreCountedToldOfOnceTheNotifierWorksAndResentOnce() {
        startWith(message -> REFUSED, 1, 2, 2, 3);
        assertThat(undelivered())
                .extracting(alert -> alert.notification().subject().orElseThrow())
                .containsExactly("3", "2", "1");
        String overtaken = undelivered().get(0).id();

        mend();
        assertThat(titlesIn("#ops")).containsExactly("3 messages were not delivered");
        alertOn(3);

        assertThat(alerts().resendAll(DeliveryState.REJECTED, "ana")).isEqualTo(2);
        alerts().resend(overtaken, "ana");
        test.clock().runDue();

        assertThat(titlesIn("#alerts")).containsExactly("Urgent: Ticket 3", "Urgent: Ticket 1", "Urgent: Ticket 2");
        assertThat(alerts().get(overtaken).state()).isEqualTo(DeliveryState.DUPLICATE);
        assertThat(undelivered()).isEmpty();
    }

    @Test
    void aRejectedNoticeIsFollowedUpEveryHourThoughNothingElseIsSent() {
        start(builder -> builder.agents(agent(
                "broken",
                "model: none\ntriggers: [{event: ticket_updated}]\n"
                        + Tickets.WATCH.replace("ORDER BY id", "ORDER BY nothing"))));
        fault = message -> REFUSED;
        test.publish(updated(1));
        test.clock().advance(Duration.ofHours(3));
        assertThat(alerts().list(Query.all()).items())
                .as("the notice, and three counts")
                .hasSize(4);

        mend();

        assertThat(test.notifier().posted()).singleElement().satisfies(count -> {
            assertThat(count.title()).isEqualTo("1 message was not delivered");
            assertThat(count.body()).contains("1 piece of work is parked");
        });
    }

    @Test
    void aRejectedAlertThatIsDismissedLeavesItsTagFree() {
        startWith(message -> REFUSED, 1);
        String id = undelivered().get(0).id();

        alerts().dismiss(id, "ana");

        assertThat(undelivered()).isEmpty();
        assertThat(alerts().get(id).reason()).isEqualTo("token_revoked; dismissed by ana");
        assertThat(test.runtime().tags(1)).isEmpty();
        assertThatThrownBy(() -> alerts().dismiss(id, "ana")).isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> alerts().resendAll(DeliveryState.SENT, "ana"))
                .isInstanceOf(InvalidInputException.class);
    }

    @Test
    void anAlertOutlastsAnOutageOfTheLedger() {
        AtomicBoolean away = new AtomicBoolean();
        TagLedger ledger = TagLedger.inMemory();
        start(builder -> builder.ledger((TagLedger) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {TagLedger.class}, (proxy, method, arguments) -> {
                    if (away.get() && method.getName().equals("claim")) {
                        // An hour for each try keeps the test short.
                        test.clock().pause(Duration.ofHours(1));
                    }
                    if (away.get()) {
                        throw new NoClassDefFoundError("redis/Client");
                    }
                    return method.invoke(ledger, arguments);
                })));
        fault = message -> message.channel().equals("#ops") ? null : AWAY;
        alertOn(1);
        away.set(true);
        test.clock().advance(Duration.ofHours(30));
        assertThat(undelivered()).singleElement().extracting(Alert::state).isEqualTo(DeliveryState.PARKED);

        away.set(false);
        mend();
        assertThat(titlesIn("#alerts")).containsExactly("Urgent: Ticket 1");
    }

    @Test
    void anArtifactThatItsReceiverFailedOnCanBeResent() {
        List<String> received = new ArrayList<>();
        AtomicBoolean broken = new AtomicBoolean(true);
        ArtifactReceiver receiver = artifact -> {
            if (broken.get()) {
                throw new NoSuchMethodError();
            }
            received.add(artifact.payload().asText());
        };
        start(builder -> builder.callback("crm", receiver)
                .agents(inJava(
                        agent("writer", "autonomy: review_all\noutput_kind: note\ndestination: 'callback:crm'"),
                        context -> "A note.")));
        test.run("writer");
        test.runtime()
                .approvals()
                .approve(
                        test.runtime()
                                .approvals()
                                .list(Query.all())
                                .items()
                                .get(0)
                                .id(),
                        "ana");
        test.clock().advance(Duration.ofMinutes(1));
        broken.set(false);

        assertThat(alerts().resendAll(DeliveryState.NEEDS_OPERATOR, "ana")).isOne();
        test.clock().runDue();

        assertThat(received).containsExactly("A note.");
    }
}
