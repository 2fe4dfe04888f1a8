package dev.watchpost.dispatch.retention;

import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Removes what a host asks to have erased. */
public record Erasure(Storage storage, RunQueue queue, TagLedger ledger, MemoryStore memory, InstantSource clock) {
    /** Files the erasure of a tenant, whose own audit record goes with it. No tenant has this id. */
    public static final String WHOLE_STORE = "";

    /** @param subject null to erase texts alone */
    public ErasureCounts erase(Audit audit, @Nullable String subject, Collection<String> texts) {
        String tenant = audit.tenant();
        Redactor redactor = new Redactor(texts);
        ErasureCounts counts = storage.write(tx -> {
            ErasureCounts soFar = new ErasureCounts(clock.instant());
            if (subject != null) {
                eraseSubject(tx, tenant, subject, soFar);
            }
            String what = subject == null ? "texts" : texts.isEmpty() ? "a subject" : "a subject and texts";
            audit.record(tx, "erased " + what, soFar.id, null);
            return soFar;
        });
        if (!texts.isEmpty()) {
            new TextErasure(storage, queue, memory).erase(tenant, redactor, counts);
        }
        if (subject != null) {
            counts.deleted(
                    "tags",
                    ledger.tags(tenant, List.of(subject))
                            .getOrDefault(subject, Set.of())
                            .size());
            ledger.forgetSubject(tenant, subject);
        }
        return counts;
    }

    private void eraseSubject(Tx tx, String tenant, String subject, ErasureCounts counts) {
        queue.lockTenant(tx, tenant);
        ErasureTable table = tx.table(ErasureTable.class);
        List<String> runs = table.runsThatSaw(tenant, subject);
        // Cancelled first, so that no worker writes the subject back.
        for (String id : runs) {
            queue.lock(tx, tenant, id).ifPresent(run -> queue.cancel(tx, tenant, id, calledOff(run)));
        }
        table.eraseSubject(tenant, subject, runs, counts);
    }

    /** A scheduled scan is still owed for its other subjects. */
    private Ending calledOff(RunRow run) {
        String why = "a subject of the run was erased";
        Ending ending = Ending.cancelled(RunReason.CANCELLED, why);
        return run.source == RunSource.SCHEDULE && run.subject == null && run.status != RunStatus.BLOCKED_FOR_REVIEW
                ? ending.owing(Setback.until(clock.instant(), RunReason.PUT_OFF, why))
                : ending;
    }

    public void eraseTenant(String tenant, String author) {
        storage.change(tx -> {
            queue.lockTenant(tx, tenant);
            tx.table(ErasureTable.class).eraseTenant(tenant);
            // Unless somebody signs for it, not even the tenant's id stays behind.
            if (!author.equals(Audit.HOST)) {
                new Audit(WHOLE_STORE, author, clock).record(tx, "erased tenant", tenant, null);
            }
        });
        ledger.forgetTenant(tenant);
        memory.forgetTenant(tenant);
    }
}
