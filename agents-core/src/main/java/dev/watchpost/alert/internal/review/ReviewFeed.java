package dev.watchpost.alert.internal.review;

import dev.watchpost.alert.Review;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells the host of a subject's changes, in order: one task at a time serves a subject, and it schedules the next. */
public record ReviewFeed(
        Storage storage, Timekeeper clock, @Nullable SubjectLookup host) {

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
        SubjectLookup listening = host;
        try {
            if (listening != null) {
                clock.deadlines()
                        .run(
                                "the host's onReview",
                                tenant,
                                Deadlines.HOST_CALL,
                                () -> listening.onReview(tenant, review));
            }
            return Optional.empty();
        } catch (CallFailed e) {
            return Optional.of(e.reason());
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
