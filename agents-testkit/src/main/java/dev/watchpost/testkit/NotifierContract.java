package dev.watchpost.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.testkit.FaultyProxy.Fault;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * What every {@link Notifier} that speaks HTTP must do. Extend it in your own tests, with a stand-in for your service on a
 * loopback port. The suite puts a proxy in front of that, which loses requests and replies.
 */
public abstract class NotifierContract {
    private static final Duration PATIENT = Duration.ofSeconds(20);
    private static final String TITLE = "Ticket 42 has no owner";

    private @Nullable FaultyProxy proxy;

    /** For subclasses. */
    protected NotifierContract() {}

    /** The address of the stand-in, which shows no message when a test begins. */
    protected abstract String serviceUrl();

    /** A notifier that calls this address in place of {@link #serviceUrl}, and gives up on a call after this long. */
    protected abstract Notifier newNotifier(String url, Duration timeout);

    /** A channel that the stand-in accepts. */
    protected abstract String channel();

    /** The token, key or part of the address that operators must never see. */
    protected abstract String secret();

    /** The text of each message that people would see, its title included. Repeats that the service drops are left out. */
    protected abstract List<String> shown();

    @AfterEach
    void stopProxy() {
        if (proxy != null) {
            proxy.close();
        }
    }

    @Test
    void eachMessageIsShownOnce() throws IOException {
        Notifier notifier = notifier(PATIENT);
        notifier.check(channel());

        SendResult first = notifier.send(alert().build());
        SendResult second = notifier.send(alert().build());

        assertThat(List.of(first, second))
                .hasOnlyElementsOfType(SendResult.Sent.class)
                .doesNotHaveDuplicates();
        assertThat(shown()).hasSize(2).allMatch(text -> text.contains(TITLE));
    }

    @Test
    void aTicketsTextStaysText() throws IOException {
        String title = "\"}, {\"x\": 1} \\n <b>&amp;</b> <!channel> *é* [a](b) %s ${x} 😀";

        assertThat(notifier(PATIENT).send(alert().title(title).build())).isInstanceOf(SendResult.Sent.class);

        assertThat(shown()).singleElement().asString().contains(title);
    }

    @Test
    void theLongestAndTheEmptiestAlertsAreAccepted() throws IOException {
        Notifier notifier = notifier(PATIENT);

        assertThat(notifier.send(alert().title("語".repeat(1_000))
                        .body("😀".repeat(5_000))
                        .build()))
                .isInstanceOf(SendResult.Sent.class);
        assertThat(notifier.send(alert().title("").body("").build())).isInstanceOf(SendResult.Sent.class);
        assertThat(shown()).hasSize(2);
    }

    @Test
    void aRefusedConnectionIsWorthAnotherTry() throws IOException {
        Notifier notifier = notifier(PATIENT);
        proxy().close();

        assertThat(withoutSecret(notifier.send(alert().build()))).isInstanceOf(SendResult.Retry.class);
    }

    @Test
    void aRateLimitIsLeftToTheRuntime() throws IOException {
        SendResult result =
                sendMeeting(new Fault(false, 429, Map.of("Retry-After", "70")), notifier(PATIENT), alert().build());

        assertThat(result)
                .isInstanceOfSatisfying(
                        SendResult.Retry.class,
                        retry -> assertThat(retry.after()).isGreaterThanOrEqualTo(Duration.ofSeconds(70)));
    }

    @Test
    void aRefusedMessageIsRejected() throws IOException {
        assertThat(sendMeeting(new Fault(false, 400, Map.of()), notifier(PATIENT), alert().build()))
                .isInstanceOf(SendResult.Rejected.class);
    }

    @Test
    void aLostRequestIsNotTakenForDelivered() throws IOException {
        assertSettlesAsOneMessage(new Fault(false, Fault.DROP, Map.of()));
    }

    @Test
    void aLostReplyNeverPostsTwice() throws IOException {
        assertSettlesAsOneMessage(new Fault(true, Fault.DROP, Map.of()));
    }

    @Test
    void aServerErrorMayHavePosted() throws IOException {
        assertSettlesAsOneMessage(new Fault(true, 500, Map.of()));
    }

    @Test
    void anInvitationToRepeatAtOnceIsNotTaken() throws IOException {
        assertSettlesAsOneMessage(new Fault(true, 503, Map.of("Retry-After", "0")));
    }

    @Test
    void aRedirectIsNotFollowed() throws IOException {
        SendResult result = sendMeeting(
                new Fault(false, 307, Map.of("Location", proxy().url())), notifier(PATIENT), alert().build());

        assertThat(result).isNotInstanceOf(SendResult.Sent.class);
    }

    @Test
    void aServiceThatNeverAnswersIsGivenUpOn() throws IOException {
        Notifier notifier = notifier(Duration.ofMillis(500));
        proxy().failNext(new Fault(true, Fault.HANG, Map.of()));

        SendResult result =
                assertTimeoutPreemptively(notifier.timeout().plusSeconds(5), () -> notifier.send(alert().build()));

        assertThat(withoutSecret(result)).isInstanceOf(SendResult.Unknown.class);
    }

    @Test
    void anUpdateIsSafeToRepeatAndPostsNothingNew() throws IOException {
        Notifier notifier = notifier(PATIENT);
        Notification alert = alert().build();
        String messageId = ((SendResult.Sent) notifier.send(alert)).messageId();
        Notification resolved = alert.toBuilder().verdict("Resolved", "ana").build();

        SendResult first = notifier.update(messageId, resolved);

        assertThat(first)
                .isInstanceOfAny(SendResult.Sent.class, SendResult.Rejected.class)
                .isEqualTo(notifier.update(messageId, resolved));
        assertThat(shown()).hasSize(1);
    }

    /** Does what the runtime does about an unknown outcome. */
    private void assertSettlesAsOneMessage(Fault fault) throws IOException {
        Notifier notifier = notifier(PATIENT);
        Notification alert = alert().build();
        assertThat(sendMeeting(fault, notifier, alert)).isInstanceOf(SendResult.Unknown.class);

        LookUpResult answer = withoutSecret(notifier.lookUp(alert, Instant.EPOCH));

        assertThat(answer).as("the answer of a service that works again").isNotInstanceOf(LookUpResult.Retry.class);
        if (answer instanceof LookUpResult.Absent) {
            assertThat(notifier.send(alert)).isInstanceOf(SendResult.Sent.class);
        }
        boolean leftToAnOperator = answer instanceof LookUpResult.CannotTell;
        assertThat(shown()).hasSize(leftToAnOperator && !fault.reachesServer() ? 0 : 1);
    }

    private SendResult sendMeeting(Fault fault, Notifier notifier, Notification alert) throws IOException {
        proxy().failNext(fault);
        SendResult result = withoutSecret(notifier.send(alert));
        assertThat(proxy().requests()).as("the requests of one attempt").isEqualTo(1);
        return result;
    }

    private <T> T withoutSecret(T result) {
        assertThat(String.valueOf(result)).doesNotContain(secret());
        return result;
    }

    private Notification.Builder alert() {
        return Notification.builder(Notification.Kind.ALERT, UUID.randomUUID().toString(), "acme", channel())
                .subject("42")
                .tag("watcher/unowned")
                .title(TITLE)
                .body("It has waited for two hours.");
    }

    private Notifier notifier(Duration timeout) throws IOException {
        return newNotifier(proxy().url(), timeout);
    }

    private FaultyProxy proxy() throws IOException {
        if (proxy == null) {
            proxy = new FaultyProxy(serviceUrl());
        }
        return proxy;
    }
}
