package dev.watchpost.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/** A measured number and half the width of its 95% confidence interval, which is 0 where there was one reading. */
public record Figure(double value, double error) {
    public static Figure single(double reading) {
        return new Figure(reading, 0);
    }

    /** The mean over some rounds. */
    public static <T> Figure mean(List<T> rounds, ToDoubleFunction<T> reading) {
        return of(new ListStatistics(rounds.stream().mapToDouble(reading).toArray()));
    }

    static Figure of(Statistics readings) {
        return new Figure(readings.getMean(), readings.getN() > 2 ? readings.getMeanErrorAt(0.95) : 0);
    }

    /** The ratio, taking the two errors as independent. */
    public Figure over(Figure other) {
        double ratio = value / other.value;
        return new Figure(ratio, ratio * Math.hypot(error / value, other.error / other.value));
    }

    public Figure orLower(Figure other) {
        return value <= other.value ? this : other;
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%12.2f", value)
                + (error > 0 ? String.format(Locale.ROOT, " +- %.2f", error) : "");
    }
}
