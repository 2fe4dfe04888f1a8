package dev.watchpost.run.internal.owed;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.run.OwedWork;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.TriggerEvents;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One piece of owed work. It is read, changed and saved within one transaction, under its tenant's lock on runs. */
public final class OwedRow implements OwedWork {
    public final String tenant;
    public final String id;
    public final String agent;
    public final RunSource source;

    public @Nullable String subject;
    public @Nullable String series;
    public List<String> triggers = List.of();
    public JsonNode input = Json.object();
    public @Nullable Instant asOf;

    /** Whether any later run that looks at the same things does this work too, whatever woke it. */
    public boolean replaceable;

    public Instant since;
    public State state = State.WAITING;
    public String runId;
    public int attempts;
    public RunReason reason = RunReason.PUT_OFF;
    public String detail = "";
    public String cause = "";
    public Instant causeSince;

    /** The dependency whose outage it waits out. */
    public @Nullable String dependency;

    /** Null unless it waits for a time. */
    public @Nullable Instant dueAt;

    /** When it has waited long enough for its cause to pass. */
    public @Nullable Instant parkAt;

    /** When it was last tried, or parked. */
    public Instant changedAt;

    /** When operators heard that it is parked for this cause. */
    public @Nullable Instant toldAt;

    /** Who has asked for its next attempt. */
    public @Nullable String askedBy;

    /** Whether a person has freed it from its agent's hourly limit, for as many runs as its rows take. */
    public boolean released;

    public OwedRow(String tenant, String id, String agent, RunSource source, Instant since, String runId) {
        this.tenant = tenant;
        this.id = id;
        this.agent = agent;
        this.source = source;
        this.since = since;
        this.causeSince = since;
        this.changedAt = since;
        this.runId = runId;
    }

    static OwedRow of(Debt debt, String id) {
        RunRow run = debt.run();
        OwedRow work = new OwedRow(run.tenant, id, run.agent, run.source, run.createdAt, run.id);
        work.subject = run.subject;
        work.series = run.series;
        work.triggers = run.triggers;
        work.input = debt.input();
        work.asOf = run.asOf;
        return work;
    }

    /** Takes the place of older work, with its events and its history, so that a long outage makes one row. */
    void replace(OwedRow older) {
        new TriggerEvents(older.input).addAll(new TriggerEvents(input));
        input = source == RunSource.EVENT ? older.input : input;
        since = older.since;
        attempts = older.attempts;
        cause = older.cause;
        causeSince = older.causeSince;
        toldAt = older.toldAt;
        released |= older.released;
    }

    RunRow nextRun(Target target, Instant now) {
        RunRow run = RunRow.of(tenant, target, source, subject, now);
        run.series = series;
        run.triggers = triggers;
        run.input = input;
        run.asOf = asOf;
        run.workId = id;
        run.retryOf = runId;
        return run;
    }

    TrailRow trailEntry(Instant now, TrailEntry.Outcome outcome, String text) {
        return TrailRow.of(now, outcome, text).by(agent, runId).about(subject, null);
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public String agent() {
        return agent;
    }

    @Override
    public Optional<String> subject() {
        return Optional.ofNullable(subject);
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public String cause() {
        return cause;
    }

    @Override
    public RunReason reason() {
        return reason;
    }

    @Override
    public String detail() {
        return detail;
    }

    @Override
    public int attempts() {
        return attempts;
    }

    @Override
    public String runId() {
        return runId;
    }

    @Override
    public Instant since() {
        return since;
    }

    @Override
    public Optional<Instant> nextAttempt() {
        return Optional.ofNullable(dueAt);
    }

    @Override
    public String toString() {
        return "OwedWork[" + id + " " + agent + (subject == null ? "" : " on " + subject) + " " + Text.name(state)
                + ", " + cause + ": " + detail + "]";
    }
}
