package dev.watchpost.backtest.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.backtest.BacktestReport;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The inside of a {@link BacktestReport}. */
public record Report(
        String id,
        Instant createdAt,
        Instant from,
        Instant to,
        ZoneId zone,
        Optional<Instant> stoppedAt,
        long events,
        List<String> warnings,
        Side tried,
        @Nullable Side other)
        implements BacktestReport {
    @Override
    public Optional<Outcome> against() {
        return Optional.ofNullable(other);
    }

    @Override
    public List<Entry> gained() {
        return other == null ? List.of() : alertsOf(tried, other, false);
    }

    @Override
    public List<Entry> lost() {
        return other == null ? List.of() : alertsOf(other, tried, false);
    }

    @Override
    public List<Entry> unchanged() {
        return other == null ? List.of() : alertsOf(tried, other, true);
    }

    @Override
    public ObjectNode summaryJson() {
        return ReportJson.summary(this);
    }

    @Override
    public ObjectNode toJson() {
        return ReportJson.whole(this);
    }

    @Override
    public String toHtml() {
        return new ReportPage(this).html();
    }

    LocalDate day(Instant instant) {
        return LocalDate.ofInstant(instant, zone);
    }

    SortedMap<LocalDate, List<Entry>> byDay(List<Entry> entries) {
        return entries.stream()
                .collect(Collectors.groupingBy(entry -> day(entry.at()), TreeMap::new, Collectors.toList()));
    }

    static SortedMap<String, Long> countByTag(List<Entry> entries) {
        return entries.stream().collect(Collectors.groupingBy(Entry::tag, TreeMap::new, Collectors.counting()));
    }

    private static List<Entry> alertsOf(Side side, Side compared, boolean shared) {
        Set<List<String>> theirs = compared.alerts().stream().map(Report::key).collect(Collectors.toSet());
        return side.alerts().stream()
                .filter(alert -> theirs.contains(key(alert)) == shared)
                .toList();
    }

    private static List<String> key(Entry alert) {
        return List.of(alert.subject(), alert.tag());
    }

    @Override
    public String toString() {
        return "BacktestReport" + summaryJson();
    }
}
