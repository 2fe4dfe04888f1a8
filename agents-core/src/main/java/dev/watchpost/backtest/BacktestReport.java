package dev.watchpost.backtest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What a backtest found. Immutable. Hosts read these; they do not implement them. */
public interface BacktestReport {
    /** An alert or a digest that would have been posted. Its text came from a model or a ticket. */
    interface Entry {
        /** When it was raised, in simulated time. */
        Instant at();

        /** The agent's slug. */
        String agent();

        /** Where it would have gone. */
        String channel();

        /** What it is about; empty for a digest. */
        String subject();

        /** The whole tag; empty for a digest. */
        String tag();

        /** The headline; may be empty. */
        String title();

        /** An alert's summary, or a digest's Markdown. */
        String body();
    }

    /** What one version of the agents did. */
    interface Outcome {
        /** The agents' slugs. */
        List<String> agents();

        /** The alerts, oldest first. */
        List<Entry> alerts();

        /** The messages with no tag, oldest first. */
        List<Entry> digests();

        /** How many runs there were, whether or not they found anything. */
        long runs();

        /** How many runs called a model. */
        long modelRuns();

        /** How many replies the models gave. */
        long modelCalls();

        /** How many runs failed. The report's warnings say why. */
        long failedRuns();

        /** What the model calls cost; empty if one of the models has no price. */
        Optional<BigDecimal> cost();
    }

    /** The id under which it is saved. */
    String id();

    /** When the backtest was run, by the runtime's clock. */
    Instant createdAt();

    /** The start of the period. */
    Instant from();

    /** The end of the period. */
    Instant to();

    /** Where in the period the spending cap stopped it, if it did. */
    Optional<Instant> stoppedAt();

    /** How many events were replayed. */
    long events();

    /** Why the results may differ from what would really have happened, in words. */
    List<String> warnings();

    /** What the agents on trial did. */
    Outcome tried();

    /** What the versions that they were compared with did, if there were any. */
    Optional<Outcome> against();

    /** The alerts, by subject and tag, that only the agents on trial raised; none without a comparison. */
    List<Entry> gained();

    /** The alerts that only the versions compared with raised. */
    List<Entry> lost();

    /** The alerts that both raised, as the agents on trial raised them. */
    List<Entry> unchanged();

    /** The period, the warnings and the totals, with no list that grows with the alerts. */
    ObjectNode summaryJson();

    /** The summary, the counts by day and tag, and every alert and digest. */
    ObjectNode toJson();

    /** One page with a chart, which runs no script and loads nothing. */
    String toHtml();
}
