package dev.watchpost.spend.internal;

/**
 * Whom a call is charged to.
 *
 * @param workflow empty unless the run is a workflow's step
 * @param workflowRunId empty likewise
 */
public record Payer(String tenant, String runId, String agent, String workflow, String workflowRunId) {}
