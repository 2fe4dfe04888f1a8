package dev.watchpost.alert.internal.review;

import dev.watchpost.alert.Review;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.internal.Redacted;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the host of a subject's changes, in order: one task at a time serves a subject, and it schedules the next. */
public record ReviewFeed(
        Storage storage, InstantSource clock, @Nullable SubjectLookup host) {
    private static final Logger LOG = LoggerFactory.getLogger(ReviewFeed.class);
    private static final Duration RETRY = Duration.ofMinutes(1);

    public void handle(Task task) {
        Optional<ReviewTable.Change> change =
                storage.read(tx -> tx.table(ReviewTable.class).firstUntold(task.tenant(), task.key()));
        Optional<String> failure = change.flatMap(untold -> tell(task.tenant(), untold.review()));
        storage.change(tx -> {
            tx.complete(task);
            change.ifPresent(untold -> carryOn(tx, task, untold, failure));
        });
    }

    private Optional<String> tell(String tenant, Review review) {
        try {
            if (host != null) {
                host.onReview(tenant, review);
            }
            return Optional.empty();
        } catch (RuntimeException e) {
            LOG.warn("The host's onReview failed for tenant {}", tenant, Redacted.of(e));
            return Optional.of("the host's onReview threw " + e.getClass().getName());
        }
    }

    private void carryOn(Tx tx, Task task, ReviewTable.Change change, Optional<String> failure) {
        Instant now = clock.instant();
        Instant deadline = change.review().changedAt().orElseThrow().plus(Outbox.RETRY_PERIOD);
        if (failure.isPresent() && now.isBefore(deadline)) {
            tx.schedule(task.kind(), task.tenant(), task.key(), now.plus(RETRY));
            return;
        }
        failure.map(why -> TrailRow.of(now, TrailEntry.Outcome.FOLLOW_UP_FAILED, "gave up after a day: " + why))
                .ifPresent(entry ->
                        tx.table(TrailTable.class).add(task.tenant(), List.of(entry.about(task.key(), null))));
        Outbox.lockSubject(tx, task.tenant(), task.key());
        ReviewTable reviews = tx.table(ReviewTable.class);
        if (reviews.markTold(task.tenant(), change.id())
                && reviews.firstUntold(task.tenant(), task.key()).isPresent()) {
            tx.schedule(task.kind(), task.tenant(), task.key(), now);
        }
    }
}
