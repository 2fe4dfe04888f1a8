package dev.watchpost.run.internal.queue;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.model.Usage;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.internal.Ids;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run's row. It is read, changed and saved within one transaction, and never shared between two. */
public final class RunRow {
    /** What a queued run that is due waits for. */
    public enum Gate {
        /** An earlier run of its series. */
        SERIES,
        /** Room under the limits on concurrent runs. */
        CAPACITY,
        /** A worker. It has a task, and room is kept for it. */
        WORKER,
        /** A node that can do it. It keeps a task, which falls due when it has waited long enough. */
        NODE;

        /** The store says "lane" for a series, here and in its columns and locks. */
        public String storedName() {
            return this == SERIES ? "lane" : Text.name(this);
        }

        public static Gate ofStored(String name) {
            return name.equals(SERIES.storedName()) ? SERIES : valueOf(name.toUpperCase(Locale.ROOT));
        }
    }

    /** The series of an agent's scans. A subject is never blank, so none has this name. */
    public static final String SCAN_SERIES = " scan";

    /** The task id of a run in its agent's {@link Inbox}, which has one task for them all. */
    public static final String IN_INBOX = "";

    /** The label of a retry that a person asked for, with their name. */
    public static final String RETRIED_BY = "retried_by";

    /** The label of a retry that is sent to try a dependency whose breaker is open, with its name. */
    public static final String PROBE_OF = "probe_of";

    /** The label of a retry that its agent's hourly limit does not hold. */
    public static final String RELEASED = "released";

    public final String tenant;
    public final String id;
    public final String kind;
    public final String agent;
    public final RunSource source;
    public final Instant createdAt;

    public @Nullable String subject;
    /** Runs of one agent in one series go one at a time, in order. */
    public @Nullable String series;
    /** The keys of the triggers that fired for it, or for its workflow. */
    public List<String> triggers = List.of();

    /** For a workflow's step: the workflow's run. */
    public @Nullable String parentId;

    /** For a workflow's step: the workflow's slug. */
    public @Nullable String workflow;

    /** Shared by all attempts at the same work; null in a run that format 1 stored. */
    public @Nullable String workId;

    /** The attempt before this one. */
    public @Nullable String retryOf;

    public JsonNode input = Json.object();
    public @Nullable Instant asOf;
    /** 0 until it starts, unless whoever queued it chose a version. */
    public int version;

    public RunStatus status = RunStatus.QUEUED;
    public @Nullable RunReason reason;
    public String detail = "";
    public String output = "";
    public Map<String, String> labels = Map.of();
    public Usage usage = Usage.NONE;
    public int modelCalls;

    /** How many attempts at a model call hold a reservation. */
    public int openCalls;

    public long costNanos;
    public List<String> skillsRead = List.of();
    public Instant dueAt;
    public @Nullable Instant startedAt;
    public @Nullable Instant finishedAt;

    /** Whether it has a worker, and so counts against the limits on concurrent runs. */
    public boolean working;
    /** Rises whenever the run changes hands. Every write by a worker checks it. */
    public int epoch;
    /** How often it has been taken over since it last stored a step. */
    public int takeovers;

    public @Nullable Gate gate;
    public @Nullable String taskId;
    public long taskPickup;

    public RunRow(String tenant, String id, String kind, String agent, RunSource source, Instant createdAt) {
        this.tenant = tenant;
        this.id = id;
        this.kind = kind;
        this.agent = agent;
        this.source = source;
        this.createdAt = createdAt;
        this.dueAt = createdAt;
        this.workId = id;
    }

    /** A new run that is due at once: in its subject's series, or in none. */
    public static RunRow of(String tenant, Target target, RunSource source, @Nullable String subject, Instant now) {
        RunRow run = new RunRow(tenant, Ids.next(now), target.kind(), target.slug(), source, now);
        run.subject = subject;
        run.series = subject;
        return run;
    }

    public String work() {
        return requireNonNullElse(workId, id);
    }

    /** Whether it must be made up for if it fails. Whoever starts a run by hand, or chats, is there to see it fail. */
    public boolean isOwed() {
        boolean isLaterStep = parentId != null && work().equals(id);
        return (!triggers.isEmpty() || retryOf != null) && !isLaterStep;
    }

    /** Whether somebody has started it, rather than a trigger or owed work. */
    public boolean isStartedByHand() {
        return triggers.isEmpty() && retryOf == null;
    }

    /** Whether somebody has asked for this very run. */
    public boolean isByHand() {
        return isStartedByHand() || labels.containsKey(RETRIED_BY);
    }

    void moveTo(RunStatus next) {
        if (next != status && !canBecome(next)) {
            throw new IllegalStateException("run " + id + " cannot go from " + status + " to " + next);
        }
        status = next;
    }

    private boolean canBecome(RunStatus next) {
        return switch (status) {
            case QUEUED -> next == RunStatus.RUNNING || next == RunStatus.FAILED || next == RunStatus.CANCELLED;
            case RUNNING -> next == RunStatus.QUEUED || next == RunStatus.BLOCKED_FOR_REVIEW || next.isFinal();
            case BLOCKED_FOR_REVIEW -> next == RunStatus.QUEUED || next == RunStatus.RUNNING || next.isFinal();
            case BLOCKED_FOR_WORKFLOW ->
                next == RunStatus.QUEUED || next == RunStatus.FAILED || next == RunStatus.CANCELLED;
            case SUCCEEDED, FAILED, CANCELLED -> false;
        };
    }
}
