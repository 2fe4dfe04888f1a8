package dev.watchpost.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.time.SimulatedClock;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RealTimeNotifierTest {
    private static final Instant START = Instant.parse("2026-03-02T09:00:00Z");

    private final SimulatedClock realClock = SimulatedClock.at(START);
    private final RecordingNotifier service = new RecordingNotifier();
    private final Notifier notifier = new RealTimeNotifier(service, realClock, realClock::advance);

    @Test
    void keepsEachChannelsPaceItselfSoThatTheSimulatedClockNeedNot() {
        service.pace(Duration.ofSeconds(1));

        Stream.of("#a", "#b", "#a", "#a").forEach(channel -> notifier.send(message(channel)));

        assertThat(realClock.instant()).isEqualTo(START.plusSeconds(2));
        assertThat(notifier.pace()).isZero();
    }

    @Test
    void waitsAsLongAsTheServiceAsks() {
        service.retryNext(Duration.ofSeconds(7));

        notifier.send(message("#a"));
        notifier.send(message("#a"));

        assertThat(realClock.instant()).isEqualTo(START.plusSeconds(7));
    }

    @Test
    void aLostMessageIsAbsentOnlyOnceTheWholeMarginHasPassed() {
        realClock.advance(Duration.ofSeconds(1000));
        service.loseNextMessage();
        notifier.send(message("#a"));

        assertThat(notifier.lookUp(message("#a"), Instant.EPOCH)).isEqualTo(new LookUpResult.Absent());
        assertThat(realClock.instant()).isEqualTo(START.plusSeconds(1160));
    }

    @Test
    void forAMessageOfAnEarlierProcessTheMarginCountsFromThisOnesStart() {
        realClock.advance(Duration.ofSeconds(50));

        assertThat(notifier.lookUp(message("#a"), Instant.EPOCH)).isEqualTo(new LookUpResult.Absent());
        assertThat(realClock.instant()).isEqualTo(START.plusSeconds(160));
    }

    @Test
    void aMessageThatShowsUpLateEndsTheWait() {
        service.loseNextReply().answerNextLookUp(new LookUpResult.Absent());
        notifier.send(message("#a"));

        assertThat(notifier.lookUp(message("#a"), Instant.EPOCH)).isInstanceOf(LookUpResult.Found.class);
        assertThat(realClock.instant()).isEqualTo(START.plusSeconds(15));
    }

    private static Notification message(String channel) {
        return Notification.builder(Notification.Kind.ALERT, "id", "default", channel)
                .build();
    }
}
