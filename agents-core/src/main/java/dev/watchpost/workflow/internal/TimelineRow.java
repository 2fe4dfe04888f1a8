package dev.watchpost.workflow.internal;

import dev.watchpost.workflow.StepRun;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One entry of a workflow run's timeline. It is read, changed and saved within one transaction. */
public final class TimelineRow {
    public final int number;
    public final String step;
    public final StepRun.Role role;
    public final int round;
    public final int attempt;
    public final Instant startedAt;

    public StepRun.Outcome outcome = StepRun.Outcome.OPEN;
    public String detail = "";
    public @Nullable String agent;
    public @Nullable String runId;
    public @Nullable String artifactId;
    public @Nullable String approvalId;
    public @Nullable Instant finishedAt;

    public TimelineRow(int number, String step, StepRun.Role role, int round, int attempt, Instant startedAt) {
        this.number = number;
        this.step = step;
        this.role = role;
        this.round = round;
        this.attempt = attempt;
        this.startedAt = startedAt;
    }
}
