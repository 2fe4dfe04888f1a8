package dev.watchpost.feedback;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** What a changed definition did with the alerts that people rated. Immutable. Hosts read these; they do not implement them. */
public interface TrialReport {
    /** What became of one rated alert or miss. Later releases may add to these. */
    enum Outcome {
        /** A useful alert is still raised. */
        KEPT,
        /** A useful alert is no longer raised. */
        LOST,
        /** A false alert is no longer raised. */
        REMOVED,
        /** A false alert is still raised. */
        STILL_FALSE,
        /** A missed ticket gets its alert. */
        CAUGHT,
        /** A missed ticket still gets none. */
        STILL_MISSED,
        /**
         * It cannot be told: the old query no longer returns the ticket either, the changed limits leave its row
         * waiting, or an agent without queries makes a tool call that the case does not hold.
         */
        UNKNOWN,
        /** The query or the run failed, or the spending cap was reached. */
        FAILED
    }

    /** One rated alert or miss. Hosts do not implement this. */
    interface Entry {
        /** The ticket. */
        String subject();

        /** The flag key. */
        String tag();

        /** The title that the alert had; empty for a miss. */
        String title();

        /** What people said. */
        Rating rating();

        /** What the changed definition did. */
        Outcome outcome();

        /** Why the outcome is unknown or failed; otherwise empty. */
        String note();
    }

    /** One line, such as "removes 7 of 9 false alerts, loses 1 of 40 useful ones". It says if it rests on today's data. */
    String summary();

    /** Every rated alert and miss. */
    List<Entry> entries();

    /** Those with one outcome. */
    default List<Entry> entries(Outcome outcome) {
        return entries().stream().filter(entry -> entry.outcome() == outcome).toList();
    }

    /** Whether a query was run on the host's data as it is now, since no frozen rows could answer for it. */
    boolean usedTodaysData();

    /**
     * In words, why the change should not be deployed: more useful alerts are lost than allowed, a part of the trial
     * failed, or nothing could be told. Empty if it may be.
     */
    List<String> regressions(int allowedLosses);

    /** Why the result may mislead, in words. */
    List<String> warnings();

    /** How many replies the models gave. */
    long modelCalls();

    /** What those cost; empty if one of the models has no price. */
    Optional<BigDecimal> cost();
}
