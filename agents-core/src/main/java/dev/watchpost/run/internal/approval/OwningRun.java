package dev.watchpost.run.internal.approval;

import dev.watchpost.run.internal.queue.RunRow;
import java.util.Optional;

/** The run that an artifact or an approval belongs to. */
public record OwningRun(
        String tenant,
        String runId,
        Optional<String> subject,
        Optional<String> workflow,
        Optional<String> workflowRunId) {

    /** The kind of a workflow's own run. */
    public static final String WORKFLOW = "workflow";

    static OwningRun of(RunRow run) {
        boolean isWorkflow = run.kind.equals(WORKFLOW);
        return new OwningRun(
                run.tenant,
                run.id,
                Optional.ofNullable(run.subject),
                Optional.ofNullable(isWorkflow ? run.agent : run.workflow),
                Optional.ofNullable(isWorkflow ? run.id : run.parentId));
    }
}
