package dev.watchpost.run.internal.alerting;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.owed.OwedTable;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;

/**
 * An agent's {@code alerts_per_hour}, as it bears on one run. Work that finds no room is put off before anything is paid
 * for it, and comes back at the pace of the limit, so that a flood is not tried again whole every hour.
 */
public final class HourlyLimit {
    static final Duration HOUR = Duration.ofHours(1);

    /** Work that is further back than this is looked at again all the same. */
    private static final int HOURS_QUEUED = 24;

    private final Storage storage;
    private final RunSession session;
    private final AgentDefinition agent;
    private final OptionalInt limit;
    private boolean held;

    public HourlyLimit(Storage storage, RunSession session, AgentDefinition agent) {
        this.storage = storage;
        this.session = session;
        this.agent = agent;
        RunRow run = session.run();
        // Only work that would be tried again can be put off, and a person's word comes before the limit.
        limit = run.isOwed() && run.parentId == null && !run.isByHand() && !run.labels.containsKey(RunRow.RELEASED)
                ? agent.limits().alertsPerHour()
                : OptionalInt.empty();
    }

    /** How many more messages the agent may raise now. */
    public int room() {
        return limit.isEmpty()
                ? Integer.MAX_VALUE
                : limit.getAsInt() - storage.read(this::raised).size();
    }

    /** Ends a run that has no room for anything. */
    public RunStopped putOff(String whatWaits) {
        return new RunStopped(storage.read(tx -> hold(tx, whatWaits)));
    }

    /** Gives what the run has no room for a place behind the work that waits already. */
    public Setback hold(Tx tx, String whatWaits) {
        held = true;
        int perHour = limit.orElseThrow();
        List<Instant> raised = raised(tx);
        Instant room = raised.size() < perHour
                ? session.now()
                : raised.get(perHour - 1).plus(HOUR);
        long ahead = tx.table(OwedTable.class)
                .countOfCause(session.run().tenant, cause(agent.slug()), (long) HOURS_QUEUED * perHour);
        return setback(agent.slug(), "the agent's alerts_per_hour is " + perHour + ", so " + whatWaits)
                .notBefore(room.plus(HOUR.dividedBy(perHour).multipliedBy(ahead + 1)));
    }

    /** Whether the run has left work waiting. */
    public boolean hasHeld() {
        return held;
    }

    /** The cause under which an agent's work waits. */
    static String cause(String slug) {
        return setback(slug, "").cause(slug);
    }

    private static Setback setback(String slug, String detail) {
        return Setback.of(RunReason.PUT_OFF, detail, Setback.Outlook.PASSES_AT_KNOWN_TIME)
                .blaming("alerts_per_hour of " + slug);
    }

    private List<Instant> raised(Tx tx) {
        return tx.table(AlertTable.class)
                .raisedAfter(
                        session.run().tenant,
                        agent.slug(),
                        agent.status() == AgentStatus.SHADOW,
                        session.now().minus(HOUR),
                        limit.orElseThrow());
    }
}
