package dev.watchpost.run.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.run.internal.approval.StepAssignment;
import dev.watchpost.run.internal.owed.AttemptRow;
import dev.watchpost.run.internal.owed.AttemptTable;
import dev.watchpost.run.internal.owed.Debt;
import dev.watchpost.run.internal.owed.OwedTable;
import dev.watchpost.run.internal.owed.PaidAttempts;
import dev.watchpost.run.internal.owed.RunDependencies;
import dev.watchpost.run.internal.queue.Resumption;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.store.internal.Tx;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/**
 * What one agent's run adds to owed work, and takes from it. A step's debts are its workflow's, which takes them up at
 * that step.
 */
public record RunDebts(
        RunSession session,
        AgentDefinition agent,
        RunQueue queue,
        RunDependencies.Shared shared,
        RunDependencies dependencies) {
    /** Any more are left to their own retries. */
    private static final int MAX_SETTLED = 1_000;

    /** The ids of the work that a run of this kind would do in passing. Ask before looking at the host's data. */
    public List<String> replaceableWork() {
        RunRow run = session.run();
        return run.parentId != null || !dependencies.anyTrouble()
                ? List.of()
                : shared.storage().read(tx -> tx.table(OwedTable.class).replaceableIds(run, MAX_SETTLED));
    }

    /** A fenced transaction that may change owed work. */
    void write(Consumer<Tx> work) {
        session.writeLocking(queue, work);
    }

    void park(Tx tx, AttemptRow row, Setback why) {
        shared.owed().parkRow(tx, debt(tx), session.run().agent, row, why);
    }

    /** So that dismissing the work dismisses these rows, which the next scan would otherwise find again. */
    void noteHeld(Tx tx, List<AttemptRow> rows) {
        RunRow run = session.run();
        tx.table(AttemptTable.class).hold(run.tenant, run.agent, run.work(), rows, session.now());
    }

    /** So that what has been paid and done for this work's rows is remembered for as long as the row with no subject is. */
    void leaveRowsToNameless(Tx tx) {
        RunRow run = session.run();
        AttemptTable table = tx.table(AttemptTable.class);
        table.find(run.tenant, run.agent, List.of("")).stream()
                .findFirst()
                .ifPresent(nameless -> table.save(
                        run.tenant,
                        run.agent,
                        table.ofWork(run.tenant, run.work()).stream()
                                .filter(row -> !row.subject().isEmpty())
                                .map(row -> row.heldBy(nameless.workId()))
                                .toList(),
                        session.now()));
    }

    void settle(Tx tx, Collection<String> ids) {
        shared.owed().settle(tx, session.run(), ids);
    }

    /** Keeps owed what a run that has not failed has left undone. */
    void leaveOver(Tx tx, Setback why) {
        RunRow run = session.run();
        PaidAttempts.chargeFinished(tx, queue.lock(tx, run.tenant, run.id).orElseThrow(), why, session.now());
        shared.owed().owe(tx, debt(tx), shared.owed().inViewOfVersion(tx, run, why));
    }

    /** Whether it is a step that the workflow's next run might never reach. */
    boolean isLaterStep(Tx tx) {
        RunRow run = session.run();
        return run.parentId != null
                && (run.work().equals(run.id) || Resumption.of(workflow(tx)).isPresent());
    }

    private Debt debt(Tx tx) {
        RunRow run = session.run();
        if (run.parentId == null) {
            return Debt.of(run);
        }
        RunRow workflow = workflow(tx);
        Resumption resumption =
                StepAssignment.resumption(tx, workflow, run, !agent.watch().isEmpty());
        return resumption.alone() || isLaterStep(tx)
                ? new Debt(workflow, run.work(), resumption.addedTo(workflow.input))
                : Debt.of(workflow);
    }

    private RunRow workflow(Tx tx) {
        RunRow run = session.run();
        return tx.table(RunTable.class)
                .find(run.tenant, requireNonNull(run.parentId))
                .orElseThrow();
    }
}
