package dev.watchpost.run.internal.alerting;

import dev.watchpost.alert.Notification;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What came of the alerts and digests that a run asked for.
 *
 * @param refusals as the trail has them
 */
public record AlertsAsked(List<AlertRow> raised, List<TrailRow> refusals) {
    /** Whether an alert with this whole tag was raised, or refused for a reason that the model could not mend. */
    public boolean includes(String subject, String tag) {

        return raised.stream()
                        .map(AlertRow::notification)
                        .anyMatch(alert -> is(alert.subject(), subject) && is(alert.tag(), tag))
                || refusals.stream().anyMatch(entry -> is(entry.subject(), subject) && is(entry.tag(), tag));
    }

    /** A request whose tag was refused may have meant any of the subject's rows. */
    public boolean hadTagRefused(String subject) {
        return refusals.stream()
                .anyMatch(entry -> is(entry.subject(), subject) && entry.tag().isEmpty());
    }

    /** The trail's entries for the alerts that a silence kept from being raised. */
    public List<TrailRow> silenced() {
        return refusals.stream()
                .filter(entry -> entry.outcome() == TrailEntry.Outcome.SILENCED)
                .toList();
    }

    public boolean postedDigest() {
        return raised.stream().anyMatch(row -> row.notification().kind() == Notification.Kind.MESSAGE);
    }

    public boolean digestWasOverLimit() {
        return overLimit().anyMatch(entry -> entry.subject().isEmpty());
    }

    /** How many different messages were refused because the run had reached its limit. */
    public long countOverLimit() {
        return overLimit()
                .map(entry -> List.of(entry.subject(), entry.tag()))
                .distinct()
                .count();
    }

    private Stream<TrailRow> overLimit() {
        return refusals.stream().filter(entry -> entry.outcome() == TrailEntry.Outcome.LIMIT_REACHED);
    }

    private static boolean is(Optional<String> value, String expected) {
        return value.filter(expected::equals).isPresent();
    }
}
