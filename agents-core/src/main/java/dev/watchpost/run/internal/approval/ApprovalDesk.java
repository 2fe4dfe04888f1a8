package dev.watchpost.run.internal.approval;

import dev.watchpost.agent.ApprovalPolicy;
import dev.watchpost.alert.Button;
import dev.watchpost.alert.ButtonPress;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.internal.Durations;
import dev.watchpost.internal.Spelling;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The one way in which work waits for a person. The request is stored in the transaction that sets its run aside, and
 * the decision in the one that moves the run on. Both hold the tenant's lock on runs, so of two decisions, an expiry and
 * a cancel that race, exactly one finds the approval pending.
 */
public final class ApprovalDesk {
    /** Hears that an approval was asked for or answered, in the transaction that stores it. */
    @FunctionalInterface
    public interface Observer {
        void changed(Tx tx, ApprovalRow approval);
    }

    private final Storage storage;
    private final InstantSource clock;
    private final RunQueue queue;
    private final ArtifactPublisher publisher;
    private final ApprovalMessages messages;
    private final List<Observer> observers = new CopyOnWriteArrayList<>();

    public ApprovalDesk(
            Storage storage,
            InstantSource clock,
            RunQueue queue,
            ArtifactPublisher publisher,
            ApprovalMessages messages) {
        this.storage = storage;
        this.clock = clock;
        this.queue = queue;
        this.publisher = publisher;
        this.messages = messages;
    }

    public void observe(Observer observer) {
        observers.add(observer);
    }

    public ArtifactPublisher publisher() {
        return publisher;
    }

    /** @param channel the agent's or workflow's own */
    public ApprovalRow ask(
            Tx tx, RunRow run, ApprovalRequest request, ApprovalPolicy policy, Optional<String> channel) {
        Instant now = clock.instant();
        ApprovalRow approval = new ApprovalRow(
                OwningRun.of(run),
                Ids.next(now),
                request,
                policy.approvers(),
                now,
                now.plus(policy.timeout()),
                ApprovalDecision.NONE_YET);
        tx.table(ApprovalTable.class).insert(approval);
        tx.schedule(Task.Kind.APPROVAL, run.tenant, approval.id(), approval.expiresAt());
        messages.ask(tx, approval, policy.channel().or(() -> channel));
        observers.forEach(observer -> observer.changed(tx, approval));
        return approval;
    }

    /** Applies a person's decision if the approval is still open to one, and gives the approval if it was. */
    Optional<ApprovalRow> decide(Tx tx, String tenant, String id, ApprovalDecision decision) {
        return lockPending(tx, tenant, id).flatMap(approval -> {
            if (clock.instant().isBefore(approval.expiresAt())) {
                return Optional.of(settle(tx, approval.decided(decision)));
            }
            expire(tx, approval);
            return Optional.empty();
        });
    }

    /** Applies a press on a request's buttons. Gives the reason if it changed nothing. */
    public Optional<String> pressed(Tx tx, AlertRow message, ButtonPress press) {
        String tenant = message.message().tenant();
        if (!message.notification().buttons().contains(press.button())) {
            return Optional.of("the request has no such button, or no longer");
        }
        if (tx.table(ApprovalTable.class)
                .find(tenant, message.id())
                .filter(found -> found.approvers().contains(press.user()))
                .isEmpty()) {
            return Optional.of(Spelling.quote(press.user()) + " is not among its approvers");
        }
        ApprovalDecision decision = press.button() == Button.APPROVE
                ? ApprovalDecision.approved(press.user(), clock.instant(), Optional.empty())
                : ApprovalDecision.rejected(press.user(), clock.instant(), "the Reject button was pressed");
        return decide(tx, tenant, message.id(), decision).isPresent()
                ? Optional.empty()
                : Optional.of("it has been decided already");
    }

    /** Serves an approval's time limit. */
    public void handle(Task task) {
        storage.change(tx -> {
            lockPending(tx, task.tenant(), task.key()).ifPresent(approval -> expire(tx, approval));
            tx.complete(task);
        });
    }

    public void withdrawIfCancelled(Tx tx, RunRow run) {
        if (run.status == RunStatus.CANCELLED) {
            ApprovalDecision withdrawn =
                    ApprovalDecision.lapsed(Approval.State.WITHDRAWN, clock.instant(), "its run was cancelled");
            tx.table(ApprovalTable.class).ofRun(run.tenant, run.id).stream()
                    .filter(approval -> approval.state() == Approval.State.PENDING)
                    .forEach(approval -> settle(tx, approval.decided(withdrawn)));
        }
    }

    private Optional<ApprovalRow> lockPending(Tx tx, String tenant, String id) {
        queue.lockTenant(tx, tenant);
        return tx.table(ApprovalTable.class).find(tenant, id).filter(found -> found.state() == Approval.State.PENDING);
    }

    private void expire(Tx tx, ApprovalRow approval) {
        String reason = "nobody decided within "
                + Durations.format(Duration.between(approval.createdAt(), approval.expiresAt()));
        settle(tx, approval.decided(ApprovalDecision.lapsed(Approval.State.EXPIRED, clock.instant(), reason)));
    }

    private ApprovalRow settle(Tx tx, ApprovalRow approval) {
        tx.table(ApprovalTable.class).saveDecision(approval);
        messages.answer(tx, approval);
        approval.artifactId()
                .flatMap(id -> tx.table(ArtifactTable.class).find(approval.tenant(), id))
                .ifPresent(artifact -> {
                    if (approval.state() == Approval.State.APPROVED) {
                        publisher.accept(tx, artifact, approval.approved());
                    } else {
                        publisher.reject(tx, artifact);
                    }
                });
        observers.forEach(observer -> observer.changed(tx, approval));
        // A workflow moves itself on, as one of the observers.
        if (approval.kind() != Approval.Kind.STEP && approval.state() != Approval.State.WITHDRAWN) {
            moveOn(tx, queue.lock(tx, approval.tenant(), approval.runId()).orElseThrow(), approval);
        }
        return approval;
    }

    private void moveOn(Tx tx, RunRow run, ApprovalRow approval) {
        if (approval.kind() == Approval.Kind.TOOL_CALL) {
            queue.resume(tx, run, clock.instant());
        } else if (approval.state() == Approval.State.APPROVED) {
            queue.leave(
                    tx,
                    run,
                    Ending.succeeded(
                            RunReason.COMPLETED, approval.summary(), ExpectedArtifact.text(approval.approved())));
        } else {
            queue.leave(tx, run, Ending.failed(approval.refusal(), approval.summary()));
        }
    }
}
