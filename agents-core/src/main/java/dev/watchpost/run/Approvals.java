package dev.watchpost.run;

import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;

/**
 * One tenant's review queue and its past decisions. Thread-safe. Hosts use this; they do not implement it.
 *
 * <p>A method that takes an id throws {@link NotFoundException} if the tenant has no such approval. A decision throws
 * {@link ConflictException} unless the approval is still pending, so of two that race, one wins. The host vouches for
 * whoever it names: {@link Approval#approvers()} binds buttons only.
 */
public interface Approvals {
    /** An approval as it is now. */
    Approval get(String id);

    /**
     * The matching approvals, newest first. They can be filtered by agent, run, subject and state; the review queue is
     * those in {@link Approval.State#PENDING}.
     */
    Page<Approval> list(Query query);

    /** Lets the work go on as it was proposed. */
    Approval approve(String id, String by);

    /**
     * Lets the work go on with this in place of the proposal.
     *
     * @param edits the whole new payload or arguments: text, a Jackson tree, a map or a record
     * @throws InvalidInputException if they are blank, larger than 1 MiB or do not fit {@link Approval#schema()}; the
     *     approval stays pending
     */
    Approval approveWithEdits(String id, String by, Object edits);

    /**
     * Refuses the work. The model that asked for a tool call, or that a workflow goes back to, is told the reason.
     *
     * @throws InvalidInputException if the reason is blank
     */
    Approval reject(String id, String by, String reason);
}
