package dev.watchpost.demo.output;

/**
 * What one command did.
 *
 * @param modelRuns the runs that called a model at least once
 */
public record Summary(
        long events, long runs, long modelRuns, long modelCalls, long alerts, long failedRuns, long failedAlerts) {
    /** 0 when all went well, 1 when a run or an alert failed. */
    public int exitStatus() {
        return failedRuns + failedAlerts == 0 ? 0 : 1;
    }
}
