package dev.watchpost.store.internal;

import dev.watchpost.internal.Text;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** Writes a tenant's audit record in one author's name. Every change that a host or a person makes goes through it. */
public record Audit(String tenant, String author, InstantSource clock) {
    private static final int MAX_TEXT = 300;

    /** The same record in another name, for a method that is told who calls it. */
    public Audit by(String other) {
        return new Audit(tenant, other, clock);
    }

    /**
     * Records a change in the transaction that makes it. The entry outlasts retention, so it quotes no ticket.
     *
     * @param action as in "paused agent"
     * @param agent the slug of the agent or workflow concerned, if one is
     */
    public void record(Tx tx, String action, String target, @Nullable String agent) {
        tx.table(AuditTable.class)
                .add(
                        tenant,
                        clock.instant(),
                        Text.cut(author, MAX_TEXT),
                        Text.cut(action, MAX_TEXT),
                        Text.cut(target, MAX_TEXT),
                        agent == null ? null : Text.cut(agent, MAX_TEXT));
    }
}
