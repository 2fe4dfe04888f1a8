package dev.watchpost.backtest.internal;

import dev.watchpost.backtest.BacktestReport.Entry;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Alerts by day as SVG bars, stacked by tag. Lost alerts hang below the axis. */
final class Chart {
    private static final int MAX_BARS = 120;
    private static final int MAX_DATE_LABELS = 8;
    private static final int GRID_LINES = 4;
    private static final double LEFT = 44;
    private static final double WIDTH = 900;
    private static final double TOP = 10;
    private static final double HEIGHT = 190;
    private static final double WIDEST_BAR = 36;
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMM uuuu", Locale.ENGLISH);

    private final Report report;
    private final Function<String, String> colourOfTag;
    private final LocalDate first;
    private final int daysPerBar;
    private final int bars;
    private final Map<Integer, List<Entry>> above;
    private final Map<Integer, List<Entry>> below;
    private final long step;
    private final long top;
    private final long bottom;

    Chart(Report report, Function<String, String> colourOfTag) {
        this.report = report;
        this.colourOfTag = colourOfTag;
        first = report.day(report.from());
        // A period that ends at midnight has no last day, unless a debounced run spills into it.
        Instant last = Stream.concat(report.tried().alerts().stream(), report.lost().stream())
                .map(Entry::at)
                .reduce(Timekeeper.later(report.from(), report.to().minusMillis(1)), Timekeeper::later);
        long days = ChronoUnit.DAYS.between(first, report.day(last)) + 1;
        daysPerBar = (int) divideUp(days, MAX_BARS);
        bars = (int) divideUp(days, daysPerBar);
        above = byBar(report.tried().alerts());
        below = byBar(report.lost());
        step = roundStep(divideUp(tallest(above) + tallest(below), GRID_LINES));
        top = step * Math.max(1, divideUp(tallest(above), step));
        bottom = step * divideUp(tallest(below), step);
    }

    String heading() {
        return daysPerBar == 1 ? "Alerts by day" : "Alerts, " + daysPerBar + " days to a bar";
    }

    void draw(Html page) {
        page.add("<svg viewBox=\"0 0 960 228\" role=\"img\" aria-label=\"%s\">", heading());
        for (long count = -bottom; count <= top; count += step) {
            page.add(
                    "<line class=\"%s\" x1=\"%s\" x2=\"%s\" y1=\"%s\" y2=\"%s\"/><text class=\"y\" x=\"%s\" y=\"%s\">%s</text>",
                    count == 0 ? "axis" : "grid",
                    LEFT,
                    LEFT + WIDTH,
                    y(count),
                    y(count),
                    LEFT - 8,
                    y(count) + 4,
                    Html.count(Math.abs(count)));
        }
        long labelEvery = divideUp(bars, MAX_DATE_LABELS);
        for (int bar = 0; bar < bars; bar++) {
            LocalDate day = first.plusDays((long) bar * daysPerBar);
            long stacked = 0;
            for (Map.Entry<String, Long> tag :
                    Report.countByTag(above.getOrDefault(bar, List.of())).entrySet()) {
                stacked += tag.getValue();
                rectangle(
                        page, bar, stacked, tag.getValue(), colourOfTag.apply(tag.getKey()), day + ", " + tag.getKey());
            }
            if (below.containsKey(bar)) {
                rectangle(page, bar, 0, below.get(bar).size(), "lost", day + ", lost");
            }
            if (bar % labelEvery == 0) {
                page.add(
                        "<text x=\"%s\" y=\"%s\">%s</text>",
                        middle(bar), TOP + HEIGHT + 20, (daysPerBar > 3 ? MONTH : DATE).format(day));
            }
        }
        page.add("</svg>");
    }

    private void rectangle(Html page, int bar, long upTo, long count, String colour, String label) {
        double width = Math.min(WIDEST_BAR, WIDTH / bars * 0.72);
        page.add(
                "<rect class=\"%s\" x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"><title>%s: %s</title></rect>",
                colour, middle(bar) - width / 2, y(upTo), width, y(0) - y(count), label, Html.count(count));
    }

    private double middle(int bar) {
        return LEFT + WIDTH / bars * (bar + 0.5);
    }

    private double y(long count) {
        return TOP + HEIGHT * (top - count) / (top + bottom);
    }

    private Map<Integer, List<Entry>> byBar(List<Entry> alerts) {
        return alerts.stream().collect(Collectors.groupingBy(alert ->
                (int) (ChronoUnit.DAYS.between(first, report.day(alert.at())) / daysPerBar)));
    }

    private static long tallest(Map<Integer, List<Entry>> bars) {
        return bars.values().stream().mapToLong(List::size).max().orElse(0);
    }

    /** The least of 1, 2, 5, 10, 20, 50 and so on that is no less than this. */
    private static long roundStep(long least) {
        for (long power = 1; ; power *= 10) {
            for (int digit : List.of(1, 2, 5)) {
                if (digit * power >= least) {
                    return digit * power;
                }
            }
        }
    }

    private static long divideUp(long dividend, long divisor) {
        return (dividend + divisor - 1) / divisor;
    }
}
