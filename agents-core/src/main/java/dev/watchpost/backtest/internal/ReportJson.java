package dev.watchpost.backtest.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.backtest.BacktestReport;
import dev.watchpost.backtest.BacktestReport.Entry;
import dev.watchpost.internal.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** A report as JSON. The summary and the entries are also its stored form, so their names cannot change. */
final class ReportJson {
    static final String TRIED = "tried";
    static final String AGAINST = "against";

    private ReportJson() {}

    static ObjectNode summary(Report report) {
        ObjectNode json = Json.object()
                .put("id", report.id())
                .put("createdAt", report.createdAt().toString())
                .put("from", report.from().toString())
                .put("to", report.to().toString())
                .put("zone", report.zone().getId())
                .put("events", report.events());
        report.stoppedAt().ifPresent(at -> json.put("stoppedAt", at.toString()));
        json.set("warnings", Json.tree(report.warnings()));
        json.set(TRIED, totals(report.tried()));
        report.against().ifPresent(other -> {
            json.set(AGAINST, totals(other));
            json.put("gainedCount", report.gained().size())
                    .put("lostCount", report.lost().size())
                    .put("unchangedCount", report.unchanged().size());
        });
        return json;
    }

    static ObjectNode whole(Report report) {
        ObjectNode json = summary(report);
        addLists(json.withObjectProperty(TRIED), report, report.tried());
        report.against().ifPresent(other -> {
            addLists(json.withObjectProperty(AGAINST), report, other);
            json.set("gained", entries(report.gained()));
            json.set("lost", entries(report.lost()));
            json.set("unchanged", entries(report.unchanged()));
        });
        return json;
    }

    static ObjectNode entry(Entry entry) {
        return Json.object()
                .put("at", entry.at().toString())
                .put("agent", entry.agent())
                .put("channel", entry.channel())
                .put("subject", entry.subject())
                .put("tag", entry.tag())
                .put("title", entry.title())
                .put("body", entry.body());
    }

    static Report read(JsonNode summary, List<BacktestTable.Line> lines) {
        return new Report(
                summary.path("id").asText(),
                instant(summary.path("createdAt")),
                instant(summary.path("from")),
                instant(summary.path("to")),
                ZoneId.of(summary.path("zone").asText()),
                Optional.ofNullable(summary.get("stoppedAt")).map(ReportJson::instant),
                summary.path("events").asLong(),
                Json.strings(summary.path("warnings")),
                side(summary, TRIED, lines),
                summary.has(AGAINST) ? side(summary, AGAINST, lines) : null);
    }

    private static ObjectNode totals(BacktestReport.Outcome side) {
        ObjectNode json = Json.object()
                .put("runs", side.runs())
                .put("modelRuns", side.modelRuns())
                .put("modelCalls", side.modelCalls())
                .put("failedRuns", side.failedRuns())
                .put(
                        "cost",
                        side.cost()
                                .map(cost -> cost.stripTrailingZeros().toPlainString())
                                .orElse(null))
                .put("alertCount", side.alerts().size())
                .put("digestCount", side.digests().size());
        json.set("agents", Json.tree(side.agents()));
        json.set("byTag", Json.tree(Report.countByTag(side.alerts())));
        return json;
    }

    private static void addLists(ObjectNode json, Report report, BacktestReport.Outcome side) {
        ObjectNode days = json.putObject("byDay");
        report.byDay(side.alerts())
                .forEach((day, alerts) -> days.set(day.toString(), Json.tree(Report.countByTag(alerts))));
        json.set("alerts", entries(side.alerts()));
        json.set("digests", entries(side.digests()));
    }

    private static ArrayNode entries(List<Entry> entries) {
        return Json.array().addAll(entries.stream().map(ReportJson::entry).toList());
    }

    private static Side side(JsonNode summary, String name, List<BacktestTable.Line> lines) {
        JsonNode totals = summary.path(name);
        return new Side(
                Json.strings(totals.path("agents")),
                lines.stream()
                        .filter(line -> line.side().equals(name))
                        .map(line -> sent(line.content()))
                        .toList(),
                totals.path("runs").asLong(),
                totals.path("modelRuns").asLong(),
                totals.path("modelCalls").asLong(),
                totals.path("failedRuns").asLong(),
                Optional.ofNullable(totals.path("cost").textValue()).map(BigDecimal::new));
    }

    private static Sent sent(JsonNode json) {
        return new Sent(
                instant(json.path("at")),
                json.path("agent").asText(),
                json.path("channel").asText(),
                json.path("subject").asText(),
                json.path("tag").asText(),
                json.path("title").asText(),
                json.path("body").asText());
    }

    private static Instant instant(JsonNode text) {
        return Instant.parse(text.asText());
    }
}
