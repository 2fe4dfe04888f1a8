package dev.watchpost.workflow.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Artifact;
import dev.watchpost.run.Run;
import dev.watchpost.run.internal.approval.ApprovalTable;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.RunView;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.workflow.StepRun;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A workflow's run as hosts see it. */
record WorkflowRunView(Run run, WorkflowDefinition definition, List<StepRun> timeline, JsonNode context)
        implements WorkflowRun {

    private record Entry(
            int number,
            String step,
            StepRun.Role role,
            int round,
            int attempt,
            StepRun.Outcome outcome,
            String detail,
            Optional<Run> run,
            Optional<Artifact> artifact,
            Optional<Approval> approval,
            JsonNode context,
            Instant startedAt,
            Optional<Instant> finishedAt)
            implements StepRun {}

    static WorkflowRun read(Tx tx, RunRow run, WorkflowDefinition definition) {
        Timeline timeline = new Timeline(tx, run);
        List<StepRun> entries = new ArrayList<>();
        for (TimelineRow row : timeline.entries()) {
            entries.add(new Entry(
                    row.number,
                    row.step,
                    row.role,
                    row.round,
                    row.attempt,
                    row.outcome,
                    row.detail,
                    Optional.ofNullable(row.runId)
                            .flatMap(id -> tx.table(RunTable.class).find(run.tenant, id))
                            .map(child -> RunView.read(tx, child)),
                    timeline.artifact(row).map(Artifact.class::cast),
                    Optional.ofNullable(row.approvalId)
                            .flatMap(id -> tx.table(ApprovalTable.class).find(run.tenant, id)),
                    timeline.context(row.number),
                    row.startedAt,
                    Optional.ofNullable(row.finishedAt)));
        }
        return new WorkflowRunView(RunView.read(tx, run), definition, List.copyOf(entries), timeline.context());
    }
}
