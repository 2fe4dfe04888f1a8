package dev.watchpost.slack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notification.Kind;
import dev.watchpost.alert.SendResult;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.SlackMessage;
import dev.watchpost.time.SimulatedClock;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;

/** A notifier that talks real HTTP to a loopback Slack with one channel. */
abstract class SlackTestBase {
    static final Instant NOW = Instant.parse("2026-03-02T14:00:00Z");
    static final String POST = "chat.postMessage";

    final SimulatedClock clock = SimulatedClock.at(NOW);
    final LoopbackSlack slack = LoopbackSlack.start(clock);
    final String channel = slack.addChannel("#alerts");
    final SlackNotifier notifier = notifier().build();

    @AfterEach
    void stop() {
        slack.close();
    }

    final SlackNotifier.Builder notifier() {
        return SlackNotifier.builder().token(LoopbackSlack.TOKEN).baseUrl(slack.baseUrl());
    }

    static Notification.Builder message(Kind kind, String channel) {
        return Notification.builder(kind, UUID.randomUUID().toString(), "acme", channel);
    }

    static Notification.Builder alertTo(String channel) {
        return message(Kind.ALERT, channel).title("Stale ticket");
    }

    static Notification.Builder alert() {
        return alertTo("#alerts");
    }

    String send(Notification.Builder notification) {
        SendResult result = notifier.send(notification.build());
        assertThat(result).isInstanceOf(SendResult.Sent.class);
        return ((SendResult.Sent) result).messageId();
    }

    SlackMessage shown(Notification.Builder notification) {
        send(notification);
        return last();
    }

    SlackMessage last() {
        return slack.messages().get(slack.messages().size() - 1);
    }
}
