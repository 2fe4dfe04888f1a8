package dev.watchpost.alert.internal.outbox;

import static java.util.Objects.requireNonNull;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes messages in, in the caller's transaction, and records each change to one. The delivery package gets them out. */
public final class Outbox {
    /** Acts in the transaction that records a message as posted. */
    @FunctionalInterface
    public interface Observer {
        void posted(Tx tx, AlertRow message);
    }

    /** How long anything that may yet work is tried again at its usual pace. A message is then parked. */
    public static final Duration RETRY_PERIOD = Duration.ofHours(24);

    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);

    private final InstantSource clock;
    private final @Nullable String operatorChannel;
    private final Consumer<Alert> onSettled;
    private final Undelivered undelivered;
    private final List<Observer> observers = new ArrayList<>();

    public Outbox(InstantSource clock, @Nullable String operatorChannel, Consumer<Alert> onSettled) {
        this.clock = clock;
        this.operatorChannel = operatorChannel;
        this.onSettled = onSettled;
        this.undelivered = new Undelivered(this, clock, operatorChannel);
    }

    /** Called only while the runtime is being built. */
    public void observe(Observer observer) {
        observers.add(observer);
    }

    /** Adds the message with its delivery task, and gives its row: the earlier one, if its run has used the key. */
    public AlertRow add(Tx tx, OutboxMessage outgoing) {
        AlertTable alerts = tx.table(AlertTable.class);
        AlertRow row = AlertRow.pending(outgoing);
        ChannelRow channel = ChannelRow.lock(tx, outgoing.tenant(), outgoing.channel());
        if (!alerts.insert(row)) {
            return alerts.findByKey(outgoing.tenant(), requireNonNull(outgoing.runId()), outgoing.key())
                    .orElseThrow();
        }
        channel.wakeBy(tx, outgoing.notBefore());
        return row;
    }

    /**
     * Writes how the matter ended into a message, in place of its buttons; the first verdict stands. A message that has
     * not been posted yet will show it too.
     */
    public void conclude(Tx tx, String tenant, String id, String verdict, @Nullable String by) {
        if (tx.table(AlertTable.class).conclude(tenant, id, verdict, by, clock.instant())) {
            rewriteIfPosted(tx, tenant, id);
        }
    }

    public void showOwner(Tx tx, String tenant, String id, String owner) {
        if (tx.table(AlertTable.class).assign(tenant, id, owner, clock.instant())) {
            rewriteIfPosted(tx, tenant, id);
        }
    }

    /** Writes the count of an alert's ratings into its footer. */
    public void showRatings(Tx tx, String tenant, String id, String ratings) {
        if (tx.table(AlertTable.class).showRatings(tenant, id, ratings, clock.instant())) {
            rewriteIfPosted(tx, tenant, id);
        }
    }

    /** This and {@link #posted} each write the row before they read it, so the later of the two sees the other. */
    private void rewriteIfPosted(Tx tx, String tenant, String id) {
        tx.table(AlertTable.class)
                .find(tenant, id)
                .filter(message -> message.state() == DeliveryState.SENT)
                .ifPresent(message -> MessageUpdater.schedule(tx, message, clock.instant()));
    }

    private void posted(Tx tx, AlertRow sent) {
        AlertRow message = tx.table(AlertTable.class)
                .find(sent.message().tenant(), sent.id())
                .orElseThrow();
        if (message.revisedAt() != null) {
            MessageUpdater.schedule(tx, message, clock.instant());
        }
        observers.forEach(observer -> observer.posted(tx, message));
    }

    /** Held by whoever posts an alert on a subject, or changes the subject's review. */
    public static void lockSubject(Tx tx, String tenant, String subject) {
        tx.lock("review", tenant, subject);
    }

    /** The messages that take this one's alert to its destinations, itself included; none for what is not an alert. */
    public static List<AlertRow> copiesOf(Tx tx, OutboxMessage message) {
        return message.tagKey().stream()
                .flatMap(key ->
                        tx.table(AlertTable.class).ofAlert(key.tenant(), key.subject(), message.alertId()).stream())
                .filter(copy -> copy.message().tagKey().isPresent())
                .toList();
    }

    /** Starts a message with a new id. */
    public Notification.Builder compose(Notification.Kind kind, String tenant, String channel) {
        return Notification.builder(kind, Ids.next(clock.instant()), tenant, channel);
    }

    /** Tells the operators' channel, or else the agent's own. With neither, only the log hears of it. */
    public void tellOperator(
            Tx tx, String tenant, String agent, @Nullable String ownChannel, String title, String body) {
        tx.afterCommit(() -> LOG.warn("{} (tenant {}): {}", title, tenant, body));
        String channel = operatorChannel == null ? ownChannel : operatorChannel;
        if (channel != null) {
            Notification notice = compose(Notification.Kind.NOTICE, tenant, channel)
                    .title(title)
                    .body(body)
                    .build();
            add(tx, new OutboxMessage(notice, agent, null, notice.id(), false, clock.instant()));
        }
    }

    /** Serves the timer that a lost notice to the operators sets. */
    public void followUpLostNotices(Tx tx, Task task) {
        undelivered.followUp(tx, task);
    }

    /** Stores a row's next version, unless somebody else has changed the row; says whether it did. */
    public boolean move(Tx tx, AlertRow from, AlertRow to) {
        ChannelRow channel =
                ChannelRow.lock(tx, to.message().tenant(), to.message().channel());
        boolean posted = to.state() == DeliveryState.SENT && from.state() != DeliveryState.SENT;
        if (posted) {
            // Before the row, as a press takes them.
            to.message().tagKey().ifPresent(key -> Outbox.lockSubject(tx, key.tenant(), key.subject()));
        }
        if (!tx.table(AlertTable.class).replace(to)) {
            return false;
        }
        if (to.dueAt() != null) {
            channel.wakeBy(tx, to.dueAt());
        }
        if (posted) {
            posted(tx, to);
        }
        if (isNews(tx, from, to)) {
            tx.afterCommit(() -> onSettled.accept(to));
        }
        return true;
    }

    /** Keeps the count of undelivered messages, and says whether the change is an outcome for listeners to hear of. */
    private boolean isNews(Tx tx, AlertRow from, AlertRow to) {
        if (to.state() == from.state()) {
            return false;
        }
        return switch (to.state()) {
            case PENDING, SENDING, UNKNOWN, RELEASING -> false;
            case REJECTED, NEEDS_OPERATOR, PARKED -> undelivered.failed(tx, to);
            case SENT -> {
                undelivered.posted(tx, to);
                yield true;
            }
            case DUPLICATE, DISMISSED, SHADOWED -> {
                tx.table(UndeliveredTable.class).unmark(to.message().tenant(), to.id());
                yield true;
            }
        };
    }
}
