package dev.watchpost.crew;

import dev.watchpost.feedback.Precision;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/**
 * How a crew did over some days. Each share is taken over the runs that ended on those days, and a workflow with all
 * its steps counts as one. Left out are runs that found nothing new, turns of a conversation, runs in shadow, and
 * cancelled runs that nobody took over or reassigned; precision and cost count all runs. Hosts read these; they do not
 * implement them.
 */
public interface CrewHealth {
    /** What is measured. All but the rounds are shares from 0 to 1. Later releases may add to these. */
    enum Measure {
        /** Of the runs, those that an event started. */
        EVENT_TRIGGERED,
        /** Of the approvals that were decided or expired, those that were approved. */
        APPROVAL_RATE,
        /** Of the runs, those that succeeded with no edit and no take-over. The target is 70% or more. */
        FINISHED_UNEDITED,
        /**
         * Over workflow runs that succeeded, the median of the most rounds that any step took. The target is 2 or
         * fewer.
         */
        MEDIAN_ROUNDS,
        /** Of the runs, those that somebody else had to finish. The target is 20% or less. */
        TAKEN_OVER,
        /** Of the runs, those that no person had to reassign. The target is 80% or more. */
        NOT_REASSIGNED
    }

    /** One measure's value. */
    interface Figure {
        /** What was measured. */
        Measure measure();

        /** What it came to. */
        double value();

        /** How many runs or approvals it rests on. */
        long base();

        /** Whether it misses its target; false for a measure that has none. */
        boolean missesTarget();
    }

    /** The host's own results under one name that were recorded on these days. */
    interface Outcome {
        /** The name that they were recorded under. */
        String name();

        /** How many were recorded. */
        long count();

        /** The mean of their values. */
        double mean();
    }

    /** The first day. */
    LocalDate first();

    /** The last day. */
    LocalDate last();

    /** Whether the tenant had had runs for two weeks by the end of the last day, or by now if that is earlier. */
    boolean hasSufficientData();

    /** The measures that have something to count, in their order. Empty while data is insufficient. */
    List<Figure> figures();

    /** What each agent's model calls cost, dearest first. */
    Map<String, BigDecimal> costByAgent();

    /** By slug, the precision of each agent that has feedback on these days. It needs no two weeks of runs. */
    Map<String, Precision> precision();

    /** The host's own outcomes, by name. */
    List<Outcome> outcomes();

    /** The text of the weekly digest. */
    String toMarkdown();
}
