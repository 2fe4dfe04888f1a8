package dev.watchpost.feedback.internal;

import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.feedback.Precision;
import dev.watchpost.store.internal.Tx;
import java.util.List;

/**
 * Tells the operators when an agent's current version falls below its {@code min_precision}. Only that version's alerts
 * count, so a mended agent starts afresh, and each version is told of once, so one that hovers at the line is not noisy.
 */
record PrecisionAlarm(Catalog catalog, Outbox outbox) {
    void check(Tx tx, FeedbackRow rated) {
        if (catalog.roster(tx, rated.tenant()).target(rated.agent()).orElse(null) instanceof AgentTarget current
                && current.version() == rated.version()) {
            current.definition().minPrecision().ifPresent(least -> check(tx, rated, current, least));
        }
    }

    private void check(Tx tx, FeedbackRow rated, AgentTarget agent, double least) {
        FeedbackTable table = tx.table(FeedbackTable.class);
        Precision precision =
                new Counts(table.talliesOfVersion(rated.tenant(), rated.agent(), rated.version()), List.of());
        if (precision.estimate().filter(estimate -> estimate.value() < least).isPresent()
                && table.noteAlarm(rated.tenant(), rated.agent(), rated.version())) {
            outbox.tellOperator(
                    tx,
                    rated.tenant(),
                    agent.slug(),
                    agent.channel().orElse(null),
                    agent.slug() + " is below its precision of " + PrecisionText.percent(least),
                    "Version " + rated.version() + ": " + PrecisionText.line(precision)
                            + ". It keeps running. Read people's reasons, and try a change on them before you save it.");
        }
    }
}
