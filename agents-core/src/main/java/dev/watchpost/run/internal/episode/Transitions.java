package dev.watchpost.run.internal.episode;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.Rearm;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.alert.internal.episode.EpisodeRow;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.silence.SilenceRow;
import dev.watchpost.internal.Durations;
import dev.watchpost.trail.TrailEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one query's rules move an episode on, given what one scan saw. It only changes the row in hand.
 *
 * @param began when the scan began, which is the time of all that it saw
 */
record Transitions(WatchQuery query, Instant began) {
    /** What must follow from a change to the row. */
    enum Effect {
        /** Nothing changed. */
        NONE,
        SAVE,
        /** Its tag is freed. */
        REARM,
        /** Its tag is freed, and its alerts are settled. */
        CLEAR
    }

    /** @param outcome what the trail is to say, if anything */
    record Change(Effect effect, TrailEntry.@Nullable Outcome outcome, String detail) {
        static final Change NONE = new Change(Effect.NONE, null, "");
        static final Change SILENT = new Change(Effect.SAVE, null, "");
    }

    /** Another run has written since this scan began, so its view may be the newer one. */
    boolean isOvertaken(EpisodeRow episode) {
        return episode.changedAt.isAfter(began);
    }

    /** The query returned the subject. */
    Change matched(EpisodeRow episode, boolean tagged) {
        boolean begins = !episode.isOpen();
        if (begins) {
            episode.open(began);
        }
        Instant due = requireNonNull(episode.since).plus(query.pendingFor());
        boolean firing = episode.firing || tagged || !began.isBefore(due);
        Instant lookAt = firing ? null : due;
        if (!begins && firing == episode.firing && episode.leftAt == null && Objects.equals(lookAt, episode.lookAt)) {
            return Change.NONE;
        }
        episode.firing = firing;
        episode.leftAt = null;
        episode.lookAt = lookAt;
        return firing
                ? Change.SILENT
                : new Change(Effect.SAVE, TrailEntry.Outcome.PENDING, "it must keep matching until " + due);
    }

    /**
     * The query covered the subject, and did not return it.
     *
     * @param unsure whether the scan has more rows than it can take, or a row that may be this subject's
     * @param silence the one that covers the subject
     */
    Change missing(EpisodeRow episode, boolean unsure, @Nullable SilenceRow silence) {
        if (!episode.isOpen()) {
            return Change.NONE;
        }
        boolean clears = query.rearm().when() == Rearm.When.WHEN_CLEAR;
        if (!episode.firing) {
            episode.close();
            // A baseline may have tagged it meanwhile.
            return new Change(
                    clears ? Effect.REARM : Effect.SAVE,
                    TrailEntry.Outcome.CLEARED,
                    "it left the query before it had matched for " + Durations.format(query.pendingFor()));
        }
        if (!clears) {
            episode.close();
            return Change.SILENT;
        }
        if (unsure) {
            return Change.NONE;
        }
        if (silence != null) {
            return lookAgain(episode, silence.until(), TrailEntry.Outcome.SILENCED, silence.describe());
        }
        episode.leftAt = requireNonNullElse(episode.leftAt, began);
        Instant due = episode.leftAt.plus(query.rearm().period());
        if (began.isBefore(due)) {
            return lookAgain(
                    episode, due, TrailEntry.Outcome.PENDING, "it clears if it stays out of the query until " + due);
        }
        episode.close();
        return new Change(
                Effect.CLEAR, TrailEntry.Outcome.CLEARED, "it has left the query, so it may be alerted on again");
    }

    /**
     * Whether a tag on a subject that the query returns has had its time.
     *
     * @param alerts those that hold the tag; none if a baseline set it
     * @param firstScan when a scan of all subjects first kept this tag's episodes
     */
    Change ofTag(EpisodeRow episode, List<AlertRow> alerts, @Nullable Instant firstScan) {
        Duration period = query.rearm().period();
        return switch (query.rearm().when()) {
            case NEVER -> Change.NONE;
            // Tagged before the query had the rule. That scan would have opened an episode, had it returned the
            // subject.
            case WHEN_CLEAR ->
                episode.number == 0
                                && firstScan != null
                                && !began.isBefore(firstScan.plus(period))
                                && alerts.stream()
                                        .noneMatch(alert -> alert.createdAt().isAfter(firstScan))
                        ? new Change(
                                Effect.CLEAR, TrailEntry.Outcome.CLEARED, "it was out of the query at " + firstScan)
                        : Change.NONE;
            case ON_RESOLVE ->
                alerts.stream().anyMatch(this::wasResolved)
                        ? new Change(Effect.REARM, TrailEntry.Outcome.REARMED, "its alert has been resolved")
                        : Change.NONE;
            case AFTER -> afterPeriod(episode, alerts, period);
        };
    }

    private Change afterPeriod(EpisodeRow episode, List<AlertRow> alerts, Duration period) {
        if (alerts.isEmpty() && !episode.isOpen()) {
            // A baseline's tag has no alert to count from.
            episode.open(began);
            return Change.SILENT;
        }
        Instant from = alerts.isEmpty()
                ? requireNonNull(episode.since)
                : alerts.get(alerts.size() - 1).createdAt();
        return began.isBefore(from.plus(period))
                ? Change.NONE
                : new Change(
                        Effect.REARM, TrailEntry.Outcome.REARMED, "it has had the tag for " + Durations.format(period));
    }

    /** Rows that were read before somebody resolved the alert say nothing about the time after. */
    private boolean wasResolved(AlertRow alert) {
        return alert.notification().verdict().isPresent()
                && !requireNonNull(alert.revisedAt()).isAfter(began);
    }

    private static Change lookAgain(EpisodeRow episode, Instant at, TrailEntry.Outcome why, String detail) {
        if (at.equals(episode.lookAt)) {
            return Change.NONE;
        }
        episode.lookAt = at;
        return new Change(Effect.SAVE, why, detail);
    }
}
