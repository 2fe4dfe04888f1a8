package dev.watchpost.feedback.internal;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTags;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.StoredDefinition;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.RatingPress;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.feedback.Rating;
import dev.watchpost.feedback.internal.FeedbackRow.StoredVote;
import dev.watchpost.internal.Text;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.store.internal.Tx;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Takes people's ratings, in the caller's transaction. Each change holds the tenant's lock on runs, as erasure does, so
 * a rating cannot write back a subject that is being erased.
 */
public record RatingDesk(InstantSource clock, Catalog catalog, RunQueue queue, Outbox outbox) {
    static final int MAX_REASON = 500;
    private static final int PRESSES_REMEMBERED = 10;

    FeedbackRow rate(Tx tx, String tenant, String alertId, StoredVote vote) {
        queue.lockTenant(tx, tenant);
        return store(tx, rowFor(tx, message(tx, tenant, alertId)).with(vote));
    }

    FeedbackRow miss(Tx tx, String tenant, String slug, String tag, String subject, StoredVote vote) {
        queue.lockTenant(tx, tenant);
        StoredDefinition current =
                catalog.head(tx, tenant, AgentTarget.KIND, slug).current();
        AgentDefinition agent = AgentDefinition.fromJson(current.body());
        String flag = flagOf(new AgentTags(agent).qualify(tag));
        MissedTickets.requireNoAlert(tx, tenant, agent, flag, subject);
        FeedbackRow row = tx.table(FeedbackTable.class).ofSubject(tenant, subject).stream()
                .filter(known -> known.rating() == Rating.MISSED
                        && known.agent().equals(slug)
                        && known.tag().equals(flag))
                .findFirst()
                .orElseGet(() -> {
                    Optional<RunRow> run = MissedTickets.runThatSaw(tx, tenant, slug, subject);
                    return new FeedbackRow(
                            tenant,
                            Ids.next(clock.instant()),
                            slug,
                            run.map(seen -> seen.version).orElse(current.version()),
                            flag,
                            subject,
                            "",
                            run.map(seen -> seen.id),
                            clock.instant(),
                            List.of());
                });
        return store(tx, row.with(vote));
    }

    void withdraw(Tx tx, String tenant, String id, String person) {
        queue.lockTenant(tx, tenant);
        Optional<FeedbackRow> row = find(tx, tenant, id);
        if (row.isPresent()) {
            store(tx, row.get().without(person));
        } else {
            message(tx, tenant, id);
        }
    }

    /** By its own id, or by that of any message that carried its alert. */
    static Optional<FeedbackRow> find(Tx tx, String tenant, String id) {
        return tx.table(FeedbackTable.class)
                .find(tenant, id)
                .or(() -> tx.table(AlertTable.class).find(tenant, id).flatMap(alert -> stored(tx, alert)));
    }

    /** Applies a press, which may come more than once. Gives the reason if it changed nothing. */
    public Optional<String> pressed(Tx tx, String tenant, RatingPress press) {
        queue.lockTenant(tx, tenant);
        FeedbackRow row;
        try {
            row = rowFor(tx, message(tx, tenant, press.notificationId()));
        } catch (NotFoundException | ConflictException e) {
            return Optional.of("the tenant has no such alert to rate");
        }
        Optional<StoredVote> earlier = row.voteOf(press.opinion().person());
        List<String> presses = earlier.map(StoredVote::presses).orElse(List.of());
        if (presses.contains(press.pressId())) {
            return Optional.of("the press had been applied already");
        }
        Rating rating = press.useful() ? Rating.USEFUL : Rating.NOT_USEFUL;
        // A second press of the same button should not wipe what was typed with the first.
        String reason = Optional.of(press.opinion().reason().strip())
                .filter(typed -> !press.useful() && !typed.isEmpty())
                .map(typed -> Text.cut(Text.clean(typed), MAX_REASON))
                .or(() -> earlier.filter(vote -> vote.rating() == rating).map(StoredVote::reason))
                .orElse("");
        List<String> latest = Stream.concat(Stream.of(press.pressId()), presses.stream())
                .limit(PRESSES_REMEMBERED)
                .toList();
        store(tx, row.with(new StoredVote(press.opinion().person(), rating, reason, clock.instant(), latest)));
        return Optional.empty();
    }

    private FeedbackRow store(Tx tx, FeedbackRow row) {
        if (row.stored().isEmpty()) {
            tx.table(FeedbackTable.class).delete(row);
        } else {
            tx.table(FeedbackTable.class).save(row);
            FeedbackCases.freeze(tx, row);
        }
        new PrecisionAlarm(catalog, outbox).check(tx, row);
        showVotes(tx, row);
        return row;
    }

    /** Without this, a person who pressed a button would see nothing happen. */
    private void showVotes(Tx tx, FeedbackRow row) {
        String votes = row.stored().isEmpty()
                ? ""
                : row.count(Rating.USEFUL) + " useful, " + row.count(Rating.NOT_USEFUL) + " not useful";
        row.runId().stream()
                .flatMap(run -> tx.table(AlertTable.class).ofRun(row.tenant(), run).stream())
                .filter(alert -> isAbout(row, alert) && alert.notification().asksForRating())
                .forEach(alert -> outbox.showRatings(tx, row.tenant(), alert.id(), votes));
    }

    private static AlertRow message(Tx tx, String tenant, String id) {
        return tx.table(AlertTable.class).find(tenant, id).orElseThrow(() -> new NotFoundException("alert", id));
    }

    private static FeedbackRow rowFor(Tx tx, AlertRow alert) {
        Notification message = alert.notification();
        if (message.kind() != Notification.Kind.ALERT) {
            throw new ConflictException("message " + alert.id() + " is no alert on a subject, so it cannot be rated");
        }
        if (!alert.mayBeShowing() && alert.state() != DeliveryState.SHADOWED) {
            throw new ConflictException("alert " + alert.id() + " has not been posted, so it cannot be rated");
        }
        return stored(tx, alert)
                .orElseGet(() -> new FeedbackRow(
                        message.tenant(),
                        alert.id(),
                        alert.agent(),
                        alert.runId()
                                .flatMap(run -> tx.table(RunTable.class).find(message.tenant(), run))
                                .map(run -> run.version)
                                .orElse(0),
                        flagOf(message.tag().orElseThrow()),
                        message.subject().orElseThrow(),
                        message.title(),
                        alert.runId(),
                        alert.createdAt(),
                        List.of()));
    }

    private static Optional<FeedbackRow> stored(Tx tx, AlertRow alert) {
        Notification message = alert.notification();
        return message.subject().stream()
                .flatMap(subject -> tx.table(FeedbackTable.class).ofSubject(message.tenant(), subject).stream())
                .filter(row -> row.rating() != Rating.MISSED && isAbout(row, alert))
                .findFirst();
    }

    /** An alert is a run's decision, however many messages carried it. */
    private static boolean isAbout(FeedbackRow row, AlertRow alert) {
        Notification message = alert.notification();
        return message.kind() == Notification.Kind.ALERT
                && alert.runId().equals(row.runId())
                && message.subject().equals(Optional.of(row.subject()))
                && message.tag().map(RatingDesk::flagOf).equals(Optional.of(row.tag()));
    }

    static String flagOf(String tag) {
        return tag.substring(tag.indexOf('/') + 1);
    }
}
