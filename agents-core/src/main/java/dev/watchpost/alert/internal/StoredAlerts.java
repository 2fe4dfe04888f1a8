package dev.watchpost.alert.internal;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.Alerts;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Review;
import dev.watchpost.alert.Silence;
import dev.watchpost.alert.internal.episode.Rearming;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.OperatorDecisions;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.outbox.UndeliveredTable;
import dev.watchpost.alert.internal.review.ReviewTable;
import dev.watchpost.alert.internal.review.Reviews;
import dev.watchpost.alert.internal.silence.SilenceTable;
import dev.watchpost.alert.internal.silence.Silences;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.internal.Spelling;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** {@link Alerts} on the store. */
public final class StoredAlerts implements Alerts {
    private final String tenant;
    private final Audit audit;
    private final Storage storage;
    private final InstantSource clock;
    private final OperatorDecisions decisions;
    private final Reviews reviews;
    private final Rearming rearming;
    private final Silences silences;
    private final Consumer<Tx> beforeLift;
    private final Predicate<String> isAgent;

    public StoredAlerts(
            String tenant,
            Audit audit,
            Storage storage,
            InstantSource clock,
            Outbox outbox,
            Reviews reviews,
            Rearming rearming,
            Consumer<Tx> beforeLift,
            Predicate<String> isAgent) {
        this.tenant = tenant;
        this.audit = audit;
        this.storage = storage;
        this.clock = clock;
        this.decisions = new OperatorDecisions(outbox, clock);
        this.reviews = reviews;
        this.rearming = rearming;
        this.silences = new Silences(clock, outbox);
        this.beforeLift = beforeLift;
        this.isAgent = isAgent;
    }

    @Override
    public Alert get(String id) {
        return storage.read(tx -> find(tx, id));
    }

    @Override
    public Page<Alert> list(Query query) {
        return storage.read(tx -> tx.table(AlertTable.class).list(tenant, query))
                .map(alert -> alert);
    }

    @Override
    public Page<Alert> undelivered(Query query) {
        return storage.read(tx -> tx.table(UndeliveredTable.class).list(tenant, query))
                .map(alert -> alert);
    }

    @Override
    public void resend(String id, String operator) {
        storage.change(tx -> {
            AlertRow alert = find(tx, id);
            decisions.resend(tx, alert, operator);
            audit.by(operator).record(tx, "resent alert", id, alert.agent());
        });
    }

    @Override
    public void dismiss(String id, String operator) {
        storage.change(tx -> {
            AlertRow alert = find(tx, id);
            decisions.dismiss(tx, alert, operator);
            audit.by(operator).record(tx, "dismissed alert", id, alert.agent());
        });
    }

    @Override
    public int resendAll(DeliveryState state, String operator) {
        return decideAll(state, id -> resend(id, operator));
    }

    @Override
    public int dismissAll(DeliveryState state, String operator) {
        return decideAll(state, id -> dismiss(id, operator));
    }

    @Override
    public Review review(Object subject) {
        return storage.read(tx -> Reviews.read(tx, tenant, Subjects.of(subject)));
    }

    @Override
    public Page<Review> reviews(Query query) {
        return storage.read(tx -> tx.table(ReviewTable.class).list(tenant, query))
                .map(review -> review);
    }

    @Override
    public void resolve(Object subject, String user) {
        storage.change(tx -> {
            reviews.resolve(tx, tenant, Subjects.of(subject), Audit.personNamed("user", user));
            audit.by(user).recordAbout(tx, "resolved alerts", Subjects.of(subject));
        });
    }

    @Override
    public void reopen(Object subject, String user) {
        storage.change(tx -> {
            reviews.reopen(tx, tenant, Subjects.of(subject), Audit.personNamed("user", user));
            audit.by(user).recordAbout(tx, "reopened alerts", Subjects.of(subject));
        });
    }

    @Override
    public void assign(Object subject, String assignee, String user) {
        storage.change(tx -> {
            reviews.assign(
                    tx,
                    tenant,
                    Subjects.of(subject),
                    Audit.personNamed("assignee", assignee),
                    Audit.personNamed("user", user));
            audit.by(user)
                    .record(
                            tx,
                            "assigned alerts",
                            Subjects.of(subject) + " to " + assignee.strip(),
                            null,
                            Subjects.of(subject));
        });
    }

    @Override
    public boolean rearm(Object subject, String tag, String user) {
        String whole = tag.strip().toLowerCase(Locale.ROOT);
        if (!whole.matches("[a-z0-9_-]{1,64}/[a-z0-9_-]{1,64}")) {
            throw new InvalidInputException("tag", "must be an agent's slug and a flag key, as in watcher/urgent");
        }
        TagKey key = new TagKey(tenant, Subjects.of(subject), whole);
        return rearming.rearm(
                key,
                Audit.personNamed("user", user),
                tx -> audit.by(user).recordAbout(tx, "re-armed a tag", key.subject()));
    }

    @Override
    public Silence silence(Silence.Scope scope, Instant until, String reason, String author) {
        if (scope.agent().isPresent() && !isAgent.test(scope.agent().get())) {
            throw new InvalidInputException(
                    "agent",
                    "there is none named " + Spelling.quote(scope.agent().get()));
        }
        return storage.write(tx -> {
            Silence silence = silences.add(tx, tenant, scope, until, reason, Audit.personNamed("author", author));
            recordSilence(tx, author, "silenced alerts", silence.id(), scope);
            return silence;
        });
    }

    @Override
    public List<Silence> silences() {
        return List.copyOf(storage.read(tx -> tx.table(SilenceTable.class).inForce(tenant, clock.instant())));
    }

    @Override
    public void lift(String silenceId, String operator) {
        storage.change(tx -> {
            beforeLift.accept(tx);
            Optional<Silence.Scope> scope = tx.table(SilenceTable.class).inForce(tenant, clock.instant()).stream()
                    .filter(silence -> silence.id().equals(silenceId))
                    .map(Silence::scope)
                    .findFirst();
            silences.lift(tx, tenant, silenceId, Audit.personNamed("operator", operator));
            scope.ifPresentOrElse(
                    lifted -> recordSilence(tx, operator, "lifted silence", silenceId, lifted),
                    () -> audit.by(operator).record(tx, "lifted silence", silenceId, null));
        });
    }

    private void recordSilence(Tx tx, String author, String action, String id, Silence.Scope scope) {
        String target = id + ": " + scope.tag().orElse("every tag") + " on "
                + scope.subject().orElse("every subject");
        audit.by(author)
                .record(
                        tx,
                        action,
                        target,
                        scope.agent().orElse(null),
                        scope.subject().orElse(null));
    }

    /** Lists them first, so that one which fails again meanwhile is not taken up a second time. */
    private int decideAll(DeliveryState state, Consumer<String> decision) {
        OperatorDecisions.requireFailed(state);
        int decided = 0;
        for (String id : storage.read(tx -> tx.table(UndeliveredTable.class).ids(tenant, state))) {
            try {
                decision.accept(id);
                decided++;
            } catch (ConflictException | NotFoundException movedOn) {
                // It has been tried again, or somebody else has dealt with it.
            }
        }
        return decided;
    }

    private AlertRow find(Tx tx, String id) {
        return tx.table(AlertTable.class).find(tenant, id).orElseThrow(() -> new NotFoundException("alert", id));
    }
}
