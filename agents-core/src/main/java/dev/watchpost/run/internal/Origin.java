package dev.watchpost.run.internal;

import java.util.Optional;

/** The run that an artifact or an approval belongs to. */
public record Origin(
        String tenant,
        String runId,
        Optional<String> subject,
        Optional<String> workflow,
        Optional<String> workflowRunId) {

    /** The kind of a workflow's own run. */
    public static final String WORKFLOW = "workflow";

    static Origin of(RunRow run) {
        boolean isWorkflow = run.kind.equals(WORKFLOW);
        return new Origin(
                run.tenant,
                run.id,
                Optional.ofNullable(run.subject),
                Optional.ofNullable(isWorkflow ? run.agent : run.workflow),
                Optional.ofNullable(isWorkflow ? run.id : run.parentId));
    }
}
