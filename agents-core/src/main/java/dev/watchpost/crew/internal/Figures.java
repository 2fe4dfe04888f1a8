package dev.watchpost.crew.internal;

import dev.watchpost.crew.CrewHealth.Figure;
import dev.watchpost.crew.CrewHealth.Measure;
import dev.watchpost.crew.internal.CrewTable.Work;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The measures' definitions and targets. */
final class Figures {
    private Figures() {}

    static List<Figure> of(List<Work> work, long approved, long refused) {
        long runs = count(work, any -> true);
        long unedited =
                count(work, some -> some.status() == RunStatus.SUCCEEDED && !some.edited() && !some.takenOver());
        return Stream.of(
                        share(Measure.EVENT_TRIGGERED, count(work, some -> some.source() == RunSource.EVENT), runs),
                        share(Measure.APPROVAL_RATE, approved, approved + refused),
                        share(Measure.FINISHED_UNEDITED, unedited, runs),
                        medianRounds(work),
                        share(Measure.TAKEN_OVER, count(work, Work::takenOver), runs),
                        share(Measure.NOT_REASSIGNED, count(work, some -> !some.reassigned()), runs))
                .flatMap(Optional::stream)
                .toList();
    }

    /** A line of the digest. */
    static String describe(Figure figure) {
        String value = figure.measure() == Measure.MEDIAN_ROUNDS
                ? Report.number(figure.value())
                : Report.number(100 * figure.value()) + "%";
        String line = switch (figure.measure()) {
            case EVENT_TRIGGERED -> "Started by an event: %s of %s";
            case APPROVAL_RATE -> "Requests approved: %s of %s";
            case FINISHED_UNEDITED -> "Finished with no human edit: %s of %s (target 70%% or more)";
            case MEDIAN_ROUNDS -> "Median rounds to converge: %s over %s (target 2 or fewer)";
            case TAKEN_OVER -> "Finished by someone else: %s of %s (target 20%% or less)";
            case NOT_REASSIGNED -> "Not reassigned: %s of %s (target 80%% or more)";
        };
        String unit = figure.measure() == Measure.APPROVAL_RATE ? " request" : " run";
        return line.formatted(value, figure.base() + unit + (figure.base() == 1 ? "" : "s"))
                + (figure.missesTarget() ? " **missed**" : "");
    }

    private static Figure figure(Measure measure, double value, long base) {
        boolean missed = switch (measure) {
            case EVENT_TRIGGERED, APPROVAL_RATE -> false;
            case FINISHED_UNEDITED -> value < 0.7;
            case MEDIAN_ROUNDS -> value > 2;
            case TAKEN_OVER -> value > 0.2;
            case NOT_REASSIGNED -> value < 0.8;
        };
        return new Measured(measure, value, base, missed);
    }

    private static Optional<Figure> share(Measure measure, long part, long base) {
        return base == 0 ? Optional.empty() : Optional.of(figure(measure, (double) part / base, base));
    }

    private static Optional<Figure> medianRounds(List<Work> work) {
        List<Work> converged = work.stream()
                .filter(some -> some.rounds() > 0 && some.status() == RunStatus.SUCCEEDED)
                .sorted(Comparator.comparingInt(Work::rounds))
                .toList();
        long runs = count(converged, any -> true);
        if (runs == 0) {
            return Optional.empty();
        }
        double median = (roundsAt(converged, (runs - 1) / 2) + roundsAt(converged, runs / 2)) / 2.0;
        return Optional.of(figure(Measure.MEDIAN_ROUNDS, median, runs));
    }

    private static int roundsAt(List<Work> sorted, long position) {
        int group = 0;
        for (long passed = sorted.get(0).runs();
                passed <= position;
                passed += sorted.get(group).runs()) {
            group++;
        }
        return sorted.get(group).rounds();
    }

    private static long count(List<Work> work, Predicate<Work> test) {
        return work.stream().filter(test).mapToLong(Work::runs).sum();
    }

    private record Measured(Measure measure, double value, long base, boolean missesTarget) implements Figure {}
}
