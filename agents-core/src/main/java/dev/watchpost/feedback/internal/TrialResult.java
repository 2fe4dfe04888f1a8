package dev.watchpost.feedback.internal;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.feedback.Rating;
import dev.watchpost.feedback.TrialReport;
import dev.watchpost.feedback.internal.RatedCase.Item;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** {@link TrialReport}, and its wording. */
record TrialResult(
        List<Entry> entries, boolean usedTodaysData, List<String> warnings, long modelCalls, Optional<BigDecimal> cost)
        implements TrialReport {
    record Line(String subject, String tag, String title, Rating rating, Outcome outcome, String note)
            implements Entry {
        static Line of(Item item, Outcome outcome, String note) {
            return new Line(item.subject(), item.tag(), item.title(), item.rating(), outcome, note);
        }

        static Line of(Item item, boolean raised) {
            Outcome outcome = switch (item.rating()) {
                case USEFUL -> raised ? Outcome.KEPT : Outcome.LOST;
                case NOT_USEFUL -> raised ? Outcome.STILL_FALSE : Outcome.REMOVED;
                case MISSED -> raised ? Outcome.CAUGHT : Outcome.STILL_MISSED;
                case DISPUTED -> Outcome.UNKNOWN;
            };
            return of(item, outcome, "");
        }
    }

    @Override
    public String summary() {
        boolean anyMisses = count(Outcome.CAUGHT) + count(Outcome.STILL_MISSED) > 0;
        return "removes " + share(Outcome.REMOVED, Outcome.STILL_FALSE) + " false alerts, loses "
                + share(Outcome.LOST, Outcome.KEPT) + " useful ones"
                + (anyMisses ? ", catches " + share(Outcome.CAUGHT, Outcome.STILL_MISSED) + " misses" : "")
                + (usedTodaysData ? ", on today's data" : "")
                + (count(Outcome.UNKNOWN) > 0 ? "; " + count(Outcome.UNKNOWN) + " more cannot be told" : "")
                + (count(Outcome.FAILED) > 0 ? "; " + count(Outcome.FAILED) + " more failed" : "");
    }

    @Override
    public List<String> regressions(int allowedLosses) {
        if (allowedLosses < 0) {
            throw new InvalidInputException("allowedLosses", "must not be negative");
        }
        List<String> regressions = new ArrayList<>();
        if (count(Outcome.LOST) > allowedLosses) {
            regressions.add("it loses useful alerts: "
                    + entries(Outcome.LOST).stream()
                            .map(lost -> lost.tag() + " on " + lost.subject())
                            .collect(Collectors.joining(", ")));
        }
        entries(Outcome.FAILED).stream()
                .map(failed -> "the trial could not be finished: " + failed.note())
                .distinct()
                .forEach(regressions::add);
        // As when a build has no copy of the host's data. Passing that would pass any change.
        List<Entry> useful = entries.stream()
                .filter(entry -> entry.rating() == Rating.USEFUL)
                .toList();
        List<Entry> deciding = useful.isEmpty() ? entries : useful;
        if (deciding.stream().allMatch(entry -> entry.outcome() == Outcome.UNKNOWN)) {
            regressions.add("no " + (useful.isEmpty() ? "" : "useful ") + "alert could be tried: "
                    + deciding.get(0).note());
        }
        return regressions;
    }

    @Override
    public String toString() {
        return summary();
    }

    private String share(Outcome counted, Outcome other) {
        return count(counted) + " of " + (count(counted) + count(other));
    }

    private int count(Outcome outcome) {
        return entries(outcome).size();
    }
}
