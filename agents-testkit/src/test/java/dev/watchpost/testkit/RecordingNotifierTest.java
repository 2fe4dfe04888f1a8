package dev.watchpost.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.SendResult;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordingNotifierTest {
    private final RecordingNotifier notifier = new RecordingNotifier();
    private final Notification alert = Notification.builder(Notification.Kind.ALERT, "n1", "acme", "#alerts")
            .title("Stale")
            .build();

    @Test
    void failsInTheOrderAskedForAndThenAccepts() {
        notifier.retryNext(Duration.ofSeconds(7)).rejectNext("no such channel").loseNextMessage();

        assertThat(Stream.generate(() -> notifier.send(alert)).limit(4))
                .containsExactly(
                        new SendResult.Retry(Duration.ofSeconds(7), "rate limited"),
                        new SendResult.Rejected("no such channel"),
                        new SendResult.Unknown("no reply"),
                        new SendResult.Sent("message-1"));
        assertThat(notifier.attempts()).hasSize(4);
        assertThat(notifier.posted()).containsExactly(alert);
    }

    @Test
    void aLookUpTellsALostReplyFromALostMessage() {
        notifier.loseNextMessage().loseNextReply();

        notifier.send(alert);
        assertThat(notifier.lookUp(alert, Instant.EPOCH)).isEqualTo(new LookUpResult.Absent());
        notifier.send(alert);
        assertThat(notifier.lookUp(alert, Instant.EPOCH)).isEqualTo(new LookUpResult.Found("message-1"));
        assertThat(notifier.canLookUp(false).lookUp(alert, Instant.EPOCH)).isInstanceOf(LookUpResult.CannotTell.class);
    }

    @Test
    void anUpdateChangesWhatIsShowing() {
        Notification resolved = alert.toBuilder().verdict("Resolved", "U1").build();
        notifier.send(alert);

        assertThat(notifier.update("message-2", resolved)).isInstanceOf(SendResult.Rejected.class);
        assertThat(notifier.update("message-1", resolved)).isEqualTo(new SendResult.Sent("message-1"));
        assertThat(notifier.showing()).isEqualTo(Map.of("message-1", resolved));
        assertThat(notifier.posted()).containsExactly(alert);
    }
}
