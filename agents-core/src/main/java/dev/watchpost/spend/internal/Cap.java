package dev.watchpost.spend.internal;

import dev.watchpost.spend.Budget;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One limit of one budget.
 *
 * @param owner the slug of an agent or workflow; empty for the tenant
 * @param runId the run that a limit per run counts, with its steps
 * @param channel where to tell of it if there is no operators' channel
 */
public record Cap(
        String owner,
        Budget.Period period,
        long nanos,
        String runId,
        @Nullable String channel) {
    public static List<Cap> of(String owner, Budget budget, String runId, @Nullable String channel) {
        return budget.limits().entrySet().stream()
                .map(limit -> new Cap(owner, limit.getKey(), Money.toNanos(limit.getValue()), runId, channel))
                .toList();
    }

    public boolean isPerRun() {
        return period == Budget.Period.PER_RUN;
    }

    /** Whether the reservation will count against this limit, as it stands in the month. */
    boolean covers(Reservation held, YearMonth month) {
        Payer payer = held.payer();
        if (isPerRun()) {
            return runId.equals(payer.runId()) || runId.equals(payer.workflowRunId());
        }
        return (owner.isEmpty() || owner.equals(payer.agent()) || owner.equals(payer.workflow()))
                && (period == Budget.Period.TOTAL || month.equals(YearMonth.from(held.day())));
    }

    /** As in "the monthly budget of triage". */
    String describe(String tenant) {
        String kind = switch (period) {
            case PER_RUN -> "per-run";
            case PER_MONTH -> "monthly";
            case TOTAL -> "total";
        };
        return "the " + kind + " budget of " + (owner.isEmpty() ? "tenant " + tenant : owner);
    }
}
