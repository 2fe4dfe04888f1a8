package dev.watchpost.testkit;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A notifier that keeps its messages in memory, and fails when it is told to. It never drops a duplicate: what is sent
 * twice is posted twice. Thread-safe.
 *
 * <pre>{@code
 * var notifier = new RecordingNotifier().retryNext(Duration.ofSeconds(7)).loseNextReply();
 * // ... run the agent ...
 * assertThat(notifier.posted()).hasSize(1);
 * }</pre>
 */
public final class RecordingNotifier implements Notifier {
    private final Queue<Function<Notification, SendResult>> nextSends = new ArrayDeque<>();
    private final Queue<SendResult> nextUpdates = new ArrayDeque<>();
    private final Queue<LookUpResult> nextLookUps = new ArrayDeque<>();
    private final List<Notification> attempts = new ArrayList<>();
    private final List<Notification> posted = new ArrayList<>();
    private final List<Notification> updates = new ArrayList<>();
    private final Map<String, Notification> showing = new LinkedHashMap<>();
    private boolean canLookUp = true;
    private Duration pace = Duration.ZERO;

    /** A notifier that accepts everything, looks messages up truthfully and has no pace. */
    public RecordingNotifier() {}

    /** Forgets what it has been sent, and the failures that were still to come. */
    public synchronized void clear() {
        Stream.of(nextSends, nextUpdates, nextLookUps, attempts, posted, updates)
                .forEach(Collection::clear);
        showing.clear();
    }

    /** Has one send post nothing and ask for a retry. Failures happen in the order in which they were asked for. */
    public RecordingNotifier retryNext(Duration after) {
        return onNextSend(notification -> new SendResult.Retry(after, "rate limited"));
    }

    /** Has one send be rejected. */
    public RecordingNotifier rejectNext(String reason) {
        return onNextSend(notification -> new SendResult.Rejected(reason));
    }

    /** Has one send post its message, but end as unknown. */
    public RecordingNotifier loseNextReply() {
        return onNextSend(notification -> {
            post(notification);
            return new SendResult.Unknown("no reply");
        });
    }

    /** Has one send post nothing, and end as unknown. */
    public RecordingNotifier loseNextMessage() {
        return onNextSend(notification -> new SendResult.Unknown("no reply"));
    }

    /** Has one send succeed, so that a failure asked for after it falls on a later one. */
    public RecordingNotifier acceptNext() {
        return onNextSend(this::post);
    }

    /** Has one update change nothing and give this result. */
    public synchronized RecordingNotifier failNextUpdate(SendResult result) {
        nextUpdates.add(result);
        return this;
    }

    /** Has one look-up give this result, whatever is true. */
    public synchronized RecordingNotifier answerNextLookUp(LookUpResult result) {
        nextLookUps.add(result);
        return this;
    }

    /** Sets whether look-ups tell the truth, as they do by default, or cannot tell. */
    public synchronized RecordingNotifier canLookUp(boolean canLookUp) {
        this.canLookUp = canLookUp;
        return this;
    }

    /** Sets the least time between two sends to one channel, which the runtime must keep. */
    public synchronized RecordingNotifier pace(Duration pace) {
        this.pace = pace;
        return this;
    }

    /** Every call of {@link #send}, in order, whatever came of it. */
    public synchronized List<Notification> attempts() {
        return List.copyOf(attempts);
    }

    /** The messages that reached people, in order and as first posted. */
    public synchronized List<Notification> posted() {
        return List.copyOf(posted);
    }

    /** The updates that were applied, in order. */
    public synchronized List<Notification> updates() {
        return List.copyOf(updates);
    }

    /** What people see now, by message id and in the order of posting. */
    public synchronized Map<String, Notification> showing() {
        return Collections.unmodifiableMap(new LinkedHashMap<>(showing));
    }

    @Override
    public synchronized SendResult send(Notification notification) {
        attempts.add(notification);
        return nextSends.isEmpty() ? post(notification) : nextSends.remove().apply(notification);
    }

    @Override
    public synchronized LookUpResult lookUp(Notification notification, Instant since) {
        if (!nextLookUps.isEmpty()) {
            return nextLookUps.remove();
        }
        if (!canLookUp) {
            return Notifier.super.lookUp(notification, since);
        }
        return showing.entrySet().stream()
                .filter(message -> message.getValue().id().equals(notification.id()))
                .<LookUpResult>map(message -> new LookUpResult.Found(message.getKey()))
                .findFirst()
                .orElseGet(LookUpResult.Absent::new);
    }

    @Override
    public synchronized SendResult update(String messageId, Notification notification) {
        if (!nextUpdates.isEmpty()) {
            return nextUpdates.remove();
        }
        if (showing.replace(messageId, notification) == null) {
            return new SendResult.Rejected("there is no message " + messageId);
        }
        updates.add(notification);
        return new SendResult.Sent(messageId);
    }

    @Override
    public synchronized Duration pace() {
        return pace;
    }

    private synchronized RecordingNotifier onNextSend(Function<Notification, SendResult> outcome) {
        nextSends.add(outcome);
        return this;
    }

    private SendResult post(Notification notification) {
        posted.add(notification);
        String messageId = "message-" + posted.size();
        showing.put(messageId, notification);
        return new SendResult.Sent(messageId);
    }
}
