package dev.watchpost.backtest.internal;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.backtest.BacktestReport;
import java.time.Instant;
import java.util.Optional;

/** A message that a scratch runtime held back. */
public record Sent(Instant at, String agent, String channel, String subject, String tag, String title, String body)
        implements BacktestReport.Entry {
    /** Empty for what no agent chose to post, such as a notice, and for an alert whose tag was taken. */
    public static Optional<Sent> of(Alert alert) {
        Notification message = alert.notification();
        boolean fromAgent = message.kind() == Notification.Kind.ALERT || message.kind() == Notification.Kind.MESSAGE;
        if (!fromAgent || alert.state() != DeliveryState.SHADOWED) {
            return Optional.empty();
        }
        return Optional.of(new Sent(
                alert.createdAt(),
                alert.agent(),
                message.channel(),
                message.subject().orElse(""),
                message.tag().orElse(""),
                message.title(),
                message.body()));
    }

    public boolean isAlert() {
        return !tag.isEmpty();
    }
}
