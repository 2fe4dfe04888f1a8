package dev.watchpost.dispatch.retention;

import dev.watchpost.agent.Rearm;
import dev.watchpost.agent.internal.AgentTags;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerRow;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Removes what is old, in small batches.
 *
 * @param history how long finished runs, alerts and usage stay; null for ever
 */
public record Retention(
        Storage storage,
        InstantSource clock,
        Catalog catalog,
        Duration period,
        @Nullable Duration history) {
    private static final Duration INTERVAL = Duration.ofHours(6);
    private static final int BATCH = 500;

    public void admit(Tx tx, String tenant) {
        TimerRow timer = new TimerRow(
                tenant, Task.Kind.RETENTION, "", "", "", clock.instant().plus(INTERVAL), null);
        TimerRow.reconcile(tx, tenant, Task.Kind.RETENTION, "", List.of(timer));
    }

    public void handle(Task task) {
        storage.change(tx -> TimerRow.claim(tx, task).ifPresent(timer -> {
            Instant now = clock.instant();
            boolean more = tx.table(RetentionTable.class).expire(timer.tenant(), now.minus(period), BATCH);
            if (history != null) {
                more |= forgetHistory(
                        tx,
                        timer.tenant(),
                        now.minus(period),
                        Timekeeper.earlier(now.minus(period), now.minus(history)));
            }
            timer.set(tx, more ? now : now.plus(INTERVAL));
        }));
    }

    private boolean forgetHistory(Tx tx, String tenant, Instant emptyBefore, Instant before) {
        HistoryTable table = tx.table(HistoryTable.class);
        return IntStream.of(
                        table.deleteEmptyRuns(tenant, emptyBefore, BATCH),
                        table.deleteRuns(tenant, before, BATCH),
                        table.deleteAlerts(tenant, before, tagsThatRearm(tx, tenant), BATCH),
                        table.deleteUsage(tenant, before, BATCH))
                .anyMatch(deleted -> deleted >= BATCH);
    }

    /** Such a tag is freed by what becomes of its alert, so without the alert it would stay for ever. */
    private List<String> tagsThatRearm(Tx tx, String tenant) {
        return catalog.roster(tx, tenant).targets().stream()
                .flatMap(target -> target instanceof AgentTarget agent ? Stream.of(agent.definition()) : Stream.empty())
                .flatMap(agent -> agent.watch().stream()
                        .filter(query -> query.rearm().when() != Rearm.When.NEVER)
                        .map(query -> new AgentTags(agent).qualify(query.tag())))
                .toList();
    }
}
