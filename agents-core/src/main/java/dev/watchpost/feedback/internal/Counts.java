package dev.watchpost.feedback.internal;

import dev.watchpost.feedback.Precision;
import dev.watchpost.feedback.Rating;
import dev.watchpost.feedback.internal.FeedbackTable.Effort;
import dev.watchpost.feedback.internal.FeedbackTable.Tally;
import dev.watchpost.spend.internal.Money;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The inside of a {@link Precision}.
 *
 * @param efforts empty where the cost cannot be told
 */
public record Counts(List<Tally> tallies, List<Effort> efforts) implements Precision {
    /** With fewer rated alerts than this, there is no estimate. */
    public static final int MIN_RATED = 10;

    private static final double Z_95 = 1.959964;

    private record Interval(double value, double low, double high) implements Estimate {}

    /** By agent, for the alerts that a tenant's agents raised in a period. */
    public static Map<String, Precision> ofPeriod(FeedbackTable table, String tenant, Instant from, Instant until) {
        List<Tally> tallies = table.tallies(tenant, from, until);
        return new Counts(tallies, tallies.isEmpty() ? List.of() : table.efforts(tenant, from, until)).byAgent();
    }

    /** By agent, with all tenants together and no cost. */
    public static Map<String, Precision> ofAllTenants(FeedbackTable table, Instant from) {
        return new Counts(table.talliesOfAllTenants(from), List.of()).byAgent();
    }

    @Override
    public long useful() {
        return count(Rating.USEFUL);
    }

    @Override
    public long notUseful() {
        return count(Rating.NOT_USEFUL);
    }

    @Override
    public long missed() {
        return count(Rating.MISSED);
    }

    /** Wilson's interval, which unlike the normal one stays honest when all or none of a few alerts were useful. */
    @Override
    public Optional<Estimate> estimate() {
        if (rated() < MIN_RATED) {
            return Optional.empty();
        }
        double rated = (double) rated();
        double share = useful() / rated;
        double pull = Z_95 * Z_95 / rated;
        double centre = (share + pull / 2) / (1 + pull);
        double half = Z_95 * Math.sqrt((share * (1 - share) + pull / 4) / rated) / (1 + pull);
        return Optional.of(
                new Interval(share, useful() == 0 ? 0 : centre - half, notUseful() == 0 ? 1 : centre + half));
    }

    @Override
    public Optional<BigDecimal> costOfUsefulAlert() {
        long alerts = efforts.stream().mapToLong(Effort::alerts).sum();
        long cost = efforts.stream().mapToLong(Effort::cost).sum();
        return estimate()
                .filter(estimate ->
                        estimate.value() > 0 && alerts > 0 && efforts.stream().allMatch(Effort::priced))
                .map(estimate -> Money.ofNanos(Math.round(cost / (alerts * estimate.value()))));
    }

    @Override
    public Map<String, Precision> byTag() {
        return split(Tally::tag, (tag, effort) -> false);
    }

    @Override
    public Map<Integer, Precision> byVersion() {
        return split(Tally::version, (version, effort) -> effort.version() == version);
    }

    private Map<String, Precision> byAgent() {
        return split(Tally::agent, (agent, effort) -> effort.agent().equals(agent));
    }

    private <K extends Comparable<K>> Map<K, Precision> split(Function<Tally, K> key, BiPredicate<K, Effort> owns) {
        Map<K, Precision> parts = new TreeMap<>();
        tallies.stream()
                .collect(Collectors.groupingBy(key))
                .forEach((value, own) -> parts.put(
                        value,
                        new Counts(
                                own,
                                efforts.stream()
                                        .filter(effort -> owns.test(value, effort))
                                        .toList())));
        return Collections.unmodifiableMap(parts);
    }

    private long count(Rating rating) {
        return tallies.stream()
                .filter(tally -> tally.rating() == rating)
                .mapToLong(Tally::count)
                .sum();
    }
}
