package dev.watchpost.demo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.Health;
import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.demo.output.Output;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.time.SimulatedClock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Says why a command has not ended, and ends it when messages do not get out: the runtime itself would keep trying for
 * a day. It counts real time. As a simulated clock's follower it gets its turn between the runtime's attempts.
 */
final class WorkWatch implements SimulatedClock.Follower {
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(30);
    /** Long enough for a message to be lost, and waited for, twice. */
    private static final Duration PATIENCE = Duration.ofMinutes(6);

    private final AgentRuntime runtime;
    private final LongSupplier dispatched;
    private final InstantSource realClock;
    private final Output output;
    private Instant nextLook;
    private Instant movedAt;
    private long lastDispatched;
    private String obstacle = "";

    /** @param dispatched how many messages have left the outbox without failing */
    WorkWatch(AgentRuntime runtime, LongSupplier dispatched, InstantSource realClock, Output output) {
        this.runtime = runtime;
        this.dispatched = dispatched;
        this.realClock = realClock;
        this.output = output;
        movedAt = realClock.instant();
        nextLook = movedAt.plus(BETWEEN_LOOKS);
        lastDispatched = dispatched.getAsLong();
    }

    /**
     * Waits until no work is left, and tells of the messages that are held for later.
     *
     * @throws WatchpostException if the state cannot be reached, or messages have been stuck for too long
     */
    void awaitIdle() {
        while (!runtime.awaitIdle(POLL)) {
            if (isTimeToLook()) {
                sayStillAtWork(look());
            }
        }
        messages(DeliveryState.PENDING)
                .filter(WorkWatch::isHeld)
                .collect(groupingBy(Alert::reason, TreeMap::new, counting()))
                .forEach((reason, count) -> output.notice(
                        "Messages " + reason + ": " + count + ". A later command on the same --state delivers them."));
    }

    @Override
    public Optional<Instant> nextDue() {
        return isTimeToLook() ? Optional.of(Instant.MIN) : Optional.empty();
    }

    @Override
    public void runNext() {
        Health health = look();
        if (!obstacle.isEmpty()) {
            sayStillAtWork(health);
        }
    }

    private boolean isTimeToLook() {
        return !realClock.instant().isBefore(nextLook);
    }

    private Health look() {
        Instant now = realClock.instant();
        nextLook = now.plus(BETWEEN_LOOKS);
        Health health = runtime.health();
        if (!health.storeUp()) {
            throw new WatchpostException(
                    "the state cannot be reached: " + health.problem().orElse(""));
        }
        long count = dispatched.getAsLong();
        if (count != lastDispatched || health.waitingMessages() == 0) {
            lastDispatched = count;
            movedAt = now;
            obstacle = "";
            return health;
        }
        // A message has no reason while it is being sent, so the last one seen stands.
        obstacle = oldestObstacle().orElse(obstacle);
        if (!now.isBefore(movedAt.plus(PATIENCE))) {
            throw new WatchpostException("Nothing has been delivered for " + PATIENCE.toMinutes()
                    + " minutes. Messages left for a later command on the same --state: " + health.waitingMessages()
                    + "." + obstacle);
        }
        return health;
    }

    private Optional<String> oldestObstacle() {
        return Stream.of(DeliveryState.PENDING, DeliveryState.UNKNOWN)
                .flatMap(this::messages)
                .filter(message -> !message.reason().isEmpty() && !isHeld(message))
                .min(Comparator.comparing(Alert::createdAt))
                .map(oldest ->
                        " The oldest, to " + oldest.notification().channel() + ", waits because: " + oldest.reason());
    }

    private void sayStillAtWork(Health health) {
        output.notice("Still at work. Runs: " + (health.queuedRuns() + health.runningRuns())
                + ". Messages on their way: " + health.waitingMessages() + "." + obstacle);
    }

    private Stream<Alert> messages(DeliveryState state) {
        Query query = Query.all().state(state).limit(1000);
        Page<Alert> page = runtime.alerts().list(query);
        var messages = new ArrayList<>(page.items());
        for (String next = page.next(); next != null; next = page.next()) {
            page = runtime.alerts().list(query.after(next));
            messages.addAll(page.items());
        }
        return messages.stream();
    }

    /** By quiet hours or by a silence. */
    private static boolean isHeld(Alert message) {
        return message.reason().startsWith("held ");
    }
}
