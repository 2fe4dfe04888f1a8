package dev.watchpost.backtest.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.watchpost.backtest.BacktestReport.Entry;
import dev.watchpost.backtest.BacktestReport.Outcome;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A report as one page. Its own policy allows its one style sheet and nothing else. */
final class ReportPage {
    private static final int COLOURS = 12;
    private static final int OPEN_UP_TO = 40;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm", Locale.ENGLISH);
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("EEEE d MMMM uuuu", Locale.ENGLISH);

    private final Report report;
    private final Html page = new Html();
    private final boolean compares;
    private final List<String> tags;

    ReportPage(Report report) {
        this.report = report;
        this.compares = report.against().isPresent();
        this.tags = Stream.concat(report.tried().alerts().stream(), report.lost().stream())
                .map(Entry::tag)
                .distinct()
                .sorted()
                .toList();
    }

    String html() {
        head();
        report.warnings().forEach(warning -> page.add("<p class=\"warning\">%s</p>", warning));
        totals();
        if (tags.isEmpty()) {
            page.add("<section><p class=\"quiet\">No alert would have been sent.</p></section>");
        } else {
            chartAndTags();
        }
        list("Lost", "No longer raised", report.lost());
        list("Gained", "Not raised before", report.gained());
        days();
        list("Digests", "Messages with no tag", report.tried().digests());
        page.add("<footer>Nothing was posted. The period starts with no tags, so its first runs also find what was "
                + "already due.</footer></main></body></html>");
        return page.toString();
    }

    private void head() {
        String style = styleSheet();
        List<String> agents = report.tried().agents();
        String title = "Backtest of " + (agents.size() > 2 ? agents.size() + " agents" : String.join(" and ", agents));
        page.add("""
                <!doctype html>
                <html lang="en"><head><meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-%s'">
                <title>%s</title>""", Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Text.sha256(style))), title);
        page.add("<style>" + style + "</style></head><body><main>");
        page.add(
                "<h1>%s</h1><p class=\"quiet\">%s to %s, %s. Events replayed: %s.</p>",
                title, time(report.from()), time(report.to()), report.zone(), Html.count(report.events()));
    }

    private void totals() {
        page.add("<dl>");
        total("Alerts", side -> Html.count(side.alerts().size()));
        if (compares) {
            String changes = "<div><dt>%s</dt><dd class=\"%s\">%s</dd></div>";
            page.add(
                    changes,
                    "Gained",
                    report.gained().isEmpty() ? "" : "gained",
                    Html.count(report.gained().size()));
            page.add(
                    changes,
                    "Lost",
                    report.lost().isEmpty() ? "" : "lost",
                    Html.count(report.lost().size()));
            page.add(changes, "Unchanged", "", Html.count(report.unchanged().size()));
        }
        total("Runs", side -> Html.count(side.runs()));
        total("Model calls", side -> Html.count(side.modelCalls()));
        total("Cost", side -> side.cost().map(SpendingCap::money).orElse("unknown"));
        page.add("</dl>");
    }

    private void total(String name, Function<Outcome, String> value) {
        page.add("<div><dt>%s</dt><dd>%s</dd>", name, value.apply(report.tried()));
        report.against()
                .map(value)
                .filter(before -> !before.equals(value.apply(report.tried())))
                .ifPresent(before -> page.add("<dd class=\"was\">was %s</dd>", before));
        page.add("</div>");
    }

    private void chartAndTags() {
        Chart chart = new Chart(report, this::colour);
        page.add("<section><h2>%s</h2>", chart.heading());
        if (!report.lost().isEmpty()) {
            page.add("<p class=\"quiet\"><i class=\"lost\"></i>Lost alerts hang below the axis.</p>");
        }
        chart.draw(page);
        Map<String, Map<String, Long>> columns = new LinkedHashMap<>();
        columns.put("Alerts", Report.countByTag(report.tried().alerts()));
        report.against().ifPresent(other -> {
            columns.put("Was", Report.countByTag(other.alerts()));
            columns.put("Gained", Report.countByTag(report.gained()));
            columns.put("Lost", Report.countByTag(report.lost()));
        });
        page.add("<table><thead><tr><th>Tag</th>");
        columns.keySet().forEach(name -> page.add("<th class=\"number\">%s</th>", name));
        page.add("</tr></thead><tbody>");
        for (String tag : tags) {
            page.add("<tr><td><i class=\"%s\"></i>%s</td>", colour(tag), label(tag));
            columns.values()
                    .forEach(counts -> page.add(
                            "<td class=\"%s\">%s</td>",
                            counts.containsKey(tag) ? "number" : "number zero",
                            Html.count(counts.getOrDefault(tag, 0L))));
            page.add("</tr>");
        }
        page.add("</tbody></table></section>");
    }

    private void list(String heading, String meaning, List<Entry> entries) {
        if (!entries.isEmpty()) {
            page.add("<section><h2>%s</h2>", heading);
            fold(meaning, entries, entries.size() <= OPEN_UP_TO);
            page.add("</section>");
        }
    }

    private void days() {
        List<Entry> alerts = report.tried().alerts();
        if (!alerts.isEmpty()) {
            page.add("<section><h2>What would have been sent</h2>");
            report.byDay(alerts).forEach((day, ofDay) -> fold(DAY.format(day), ofDay, alerts.size() <= OPEN_UP_TO));
            page.add("</section>");
        }
    }

    private void fold(String summary, List<Entry> entries, boolean open) {
        page.add(
                "<details%s><summary>%s <b>%s</b></summary><table class=\"entries\">",
                open ? " open" : "", summary, Html.count(entries.size()));
        for (Entry entry : entries) {
            page.add("<tr><td class=\"quiet\">%s</td>", time(entry.at()));
            if (entry.tag().isEmpty()) {
                page.add("<td colspan=\"2\">%s to %s</td>", entry.agent(), entry.channel());
            } else {
                page.add(
                        "<td>%s</td><td><i class=\"%s\"></i>%s</td>",
                        entry.subject(), colour(entry.tag()), label(entry.tag()));
            }
            page.add("<td>%s<div class=\"body\">%s</div></td></tr>", entry.title(), entry.body());
        }
        page.add("</table></details>");
    }

    /** With one agent, its namespace says nothing. */
    private String label(String tag) {
        List<String> agents = report.tried().agents();
        boolean alone = agents.size() == 1 && tag.startsWith(agents.get(0) + "/");
        return alone ? tag.substring(tag.indexOf('/') + 1) : tag;
    }

    private String colour(String tag) {
        return "c" + Collections.binarySearch(tags, tag) % COLOURS;
    }

    private String time(Instant instant) {
        return TIME.format(instant.atZone(report.zone()));
    }

    private static String styleSheet() {
        try (InputStream in = requireNonNull(ReportPage.class.getResourceAsStream("report.css"))) {
            // A browser hashes the text after it has made every line end a line feed.
            return TextFiles.normalize("report.css", new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
