package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The ranges at one path, as an interval tree laid out in a list sorted by lower bound: the middle of each span is its
 * root, and knows the highest upper bound in the span. Bounds are closed and rounded to doubles, which can only add
 * candidates, and every candidate is tried exactly afterwards.
 */
final class RangeTree {
    private record Interval(double low, double high, Candidate candidate) {}

    private final List<Interval> intervals = new ArrayList<>();
    private double[] highest = {};

    void add(Check.Range range, Candidate candidate) {
        Check.Bound low = range.low();
        Check.Bound high = range.high();
        intervals.add(new Interval(
                low == null ? Double.NEGATIVE_INFINITY : low.number().doubleValue(),
                high == null ? Double.POSITIVE_INFINITY : high.number().doubleValue(),
                candidate));
    }

    void seal() {
        intervals.sort(Comparator.comparingDouble(Interval::low));
        highest = new double[intervals.size()];
        seal(0, intervals.size());
    }

    private double seal(int from, int to) {
        if (from == to) {
            return Double.NEGATIVE_INFINITY;
        }
        int root = (from + to) >>> 1;
        highest[root] = Math.max(intervals.get(root).high(), Math.max(seal(from, root), seal(root + 1, to)));
        return highest[root];
    }

    void lookUp(JsonNode value, Search search) {
        BigDecimal number = intervals.isEmpty() ? null : Scalars.number(value);
        if (number != null) {
            lookUp(number.doubleValue(), 0, intervals.size(), search);
        }
    }

    private void lookUp(double number, int from, int to, Search search) {
        int root = (from + to) >>> 1;
        if (from == to || highest[root] < number) {
            return;
        }
        lookUp(number, from, root, search);
        Interval interval = intervals.get(root);
        if (interval.low() <= number) {
            if (number <= interval.high()) {
                search.offer(interval.candidate());
            }
            lookUp(number, root + 1, to, search);
        }
    }
}
