package dev.watchpost.dispatch.retention;

import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.store.internal.Storage;
import java.util.List;

/** Removes what a host asks to have erased. */
public record Erasure(Storage storage, RunQueue queue, TagLedger ledger, MemoryStore memory) {
    public void eraseSubject(String tenant, String subject) {
        storage.change(tx -> {
            queue.lockTenant(tx, tenant);
            ErasureTable table = tx.table(ErasureTable.class);
            List<String> runs = table.runsThatSaw(tenant, subject);
            // Cancelled first, so that no worker writes the subject back.
            runs.forEach(id -> queue.cancel(
                    tx, tenant, id, Ending.cancelled(RunReason.CANCELLED, "a subject of the run was erased")));
            table.eraseSubject(tenant, subject, runs);
        });
        ledger.forgetSubject(tenant, subject);
    }

    public void eraseTenant(String tenant) {
        storage.change(tx -> {
            queue.lockTenant(tx, tenant);
            tx.table(ErasureTable.class).eraseTenant(tenant);
        });
        ledger.forgetTenant(tenant);
        memory.forgetTenant(tenant);
    }
}
