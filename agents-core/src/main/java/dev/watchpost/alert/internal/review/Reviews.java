package dev.watchpost.alert.internal.review;

import dev.watchpost.alert.Button;
import dev.watchpost.alert.ButtonPress;
import dev.watchpost.alert.Review;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.ButtonRouter;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each subject's review. People deal with a ticket rather than with a message, so an owner or a resolution is
 * written into every open alert on the subject. Whoever changes a review holds the subject's lock.
 */
public final class Reviews implements Outbox.Observer, ButtonRouter.Handler {
    private static final String RESOLVED = "Resolved";
    private static final String CLEARED = "Cleared";

    private final InstantSource clock;
    private final Outbox outbox;
    private final boolean hostListens;

    public Reviews(InstantSource clock, Outbox outbox, boolean hostListens) {
        this.clock = clock;
        this.outbox = outbox;
        this.hostListens = hostListens;
    }

    public static ReviewRow read(Tx tx, String tenant, String subject) {
        return tx.table(ReviewTable.class).find(tenant, subject).orElseGet(() -> ReviewRow.none(subject));
    }

    private static ReviewRow readLocked(Tx tx, String tenant, String subject) {
        Outbox.lockSubject(tx, tenant, subject);
        return read(tx, tenant, subject);
    }

    @Override
    public void posted(Tx tx, AlertRow alert) {
        // A person can be quicker than the notifier's reply, and resolve an alert before it is known to be posted.
        if (alert.message().tagKey().isEmpty() || alert.notification().verdict().isPresent()) {
            return;
        }
        String tenant = alert.message().tenant();
        ReviewRow review = readLocked(tx, tenant, alert.notification().subject().orElseThrow());
        if (review.status() != Review.Status.UNRESOLVED) {
            record(tx, tenant, "alert:" + alert.id(), review.opened(clock.instant()));
        } else {
            review.assignee().ifPresent(owner -> outbox.showOwner(tx, tenant, alert.id(), owner));
        }
    }

    @Override
    public Optional<String> pressed(Tx tx, AlertRow alert, ButtonPress press) {
        String tenant = alert.message().tenant();
        ReviewRow review = readLocked(tx, tenant, alert.notification().subject().orElseThrow());
        if (open(tx, tenant, review.subject()).noneMatch(open -> open.id().equals(alert.id()))) {
            return Optional.of("the alert is not open");
        }
        ReviewRow next;
        if (press.button() == Button.RESOLVE) {
            next = review.resolved(press.user(), clock.instant());
        } else if (press.button() == Button.ASSIGN && press.assignee().isPresent()) {
            next = review.assigned(press.assignee().get(), press.user(), clock.instant());
        } else {
            return Optional.of("an alert can only be resolved, or assigned to somebody");
        }
        return act(tx, tenant, "press:" + press.pressId(), next)
                ? Optional.empty()
                : Optional.of("the press had been applied already");
    }

    public void resolve(Tx tx, String tenant, String subject, String user) {
        ReviewRow review = alerted(tx, tenant, subject);
        if (review.status() == Review.Status.UNRESOLVED) {
            act(tx, tenant, Ids.next(clock.instant()), review.resolved(user, clock.instant()));
        }
    }

    public void reopen(Tx tx, String tenant, String subject, String user) {
        ReviewRow review = alerted(tx, tenant, subject);
        if (review.status() == Review.Status.RESOLVED) {
            Instant now = clock.instant();
            record(tx, tenant, Ids.next(now), review.reopened(user, now));
            TrailRow entry = TrailRow.of(now, TrailEntry.Outcome.REOPENED, "reopened by " + user);
            tx.table(TrailTable.class).add(tenant, List.of(entry.about(subject, null)));
        }
    }

    public void assign(Tx tx, String tenant, String subject, String assignee, String user) {
        ReviewRow review = alerted(tx, tenant, subject);
        if (review.status() == Review.Status.RESOLVED) {
            throw new ConflictException("the alerts on " + subject + " have been resolved");
        }
        if (!review.assignee().equals(Optional.of(assignee))) {
            act(tx, tenant, Ids.next(clock.instant()), review.assigned(assignee, user, clock.instant()));
        }
    }

    /** Settles the alerts with a tag whose subject has left its query, and the review too if they were the last. */
    public void clear(Tx tx, TagKey key) {
        ReviewRow review = readLocked(tx, key.tenant(), key.subject());
        List<AlertRow> alerts = tx.table(AlertTable.class).unresolvedOn(key.tenant(), key.subject()).stream()
                .filter(alert -> alert.message().tagKey().equals(Optional.of(key)))
                .toList();
        conclude(tx, alerts, CLEARED, null);
        if (review.status() == Review.Status.UNRESOLVED
                && alerts.stream().anyMatch(AlertRow::mayBeShowing)
                && open(tx, key.tenant(), key.subject()).findAny().isEmpty()) {
            record(tx, key.tenant(), Ids.next(clock.instant()), review.resolved(null, clock.instant()));
        }
    }

    private static ReviewRow alerted(Tx tx, String tenant, String subject) {
        ReviewRow review = readLocked(tx, tenant, subject);
        if (review.status() == Review.Status.NONE) {
            throw new NotFoundException("alert on subject", subject);
        }
        return review;
    }

    private boolean act(Tx tx, String tenant, String changeId, ReviewRow review) {
        if (!record(tx, tenant, changeId, review)) {
            return false;
        }
        String user = review.changedBy().orElseThrow();
        List<AlertRow> alerts = open(tx, tenant, review.subject()).toList();
        TrailRow entry;
        if (review.status() == Review.Status.RESOLVED) {
            conclude(tx, alerts, RESOLVED, user);
            entry = TrailRow.of(clock.instant(), TrailEntry.Outcome.RESOLVED, "resolved by " + user);
        } else {
            String owner = review.assignee().orElseThrow();
            alerts.forEach(alert -> outbox.showOwner(tx, tenant, alert.id(), owner));
            entry = TrailRow.of(clock.instant(), TrailEntry.Outcome.ASSIGNED, "assigned to " + owner + " by " + user);
        }
        tx.table(TrailTable.class).add(tenant, List.of(entry.about(review.subject(), null)));
        return true;
    }

    /** Reaches every destination of these alerts, those that have yet to get their message too. */
    private void conclude(Tx tx, List<AlertRow> alerts, String verdict, @Nullable String by) {
        for (AlertRow alert : alerts) {
            String tenant = alert.message().tenant();
            tx.table(AlertTable.class)
                    .ofAlert(
                            tenant,
                            alert.notification().subject().orElseThrow(),
                            alert.message().alertId())
                    .forEach(message -> outbox.conclude(tx, tenant, message.id(), verdict, by));
        }
    }

    private boolean record(Tx tx, String tenant, String changeId, ReviewRow review) {
        ReviewTable reviews = tx.table(ReviewTable.class);
        boolean needsTask =
                hostListens && reviews.firstUntold(tenant, review.subject()).isEmpty();
        boolean applied = reviews.apply(tenant, new ReviewTable.Change(changeId, review), hostListens);
        if (applied && needsTask) {
            tx.schedule(Task.Kind.TELL_HOST, tenant, review.subject(), clock.instant());
        }
        return applied;
    }

    /** The subject's alerts that people may have seen, and have not resolved. */
    private static Stream<AlertRow> open(Tx tx, String tenant, String subject) {
        return tx.table(AlertTable.class).unresolvedOn(tenant, subject).stream().filter(AlertRow::mayBeShowing);
    }
}
