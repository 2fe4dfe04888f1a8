package dev.watchpost.web.console.internal.reports;

import dev.watchpost.backtest.BacktestReport;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The backtest reports that the host has saved. */
public final class BacktestApi {
    private static final String REPORT = "/api/backtests/{backtestId}";

    private enum Part {
        ALERTS,
        DIGESTS,
        GAINED,
        LOST
    }

    private BacktestApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                        "/api/backtests",
                        call -> call.scope().backtests().list(call.query()).map(BacktestApi::view)),
                Endpoint.get(REPORT, BacktestApi::withDays),
                Endpoint.get(
                        REPORT + "/entries", call -> call.page(entries(call)).map(BacktestApi::view)),
                Endpoint.command(
                        "DELETE", REPORT, call -> call.scope().backtests().delete(call.path("backtestId"))));
    }

    private static BacktestReport report(ApiCall call) {
        return call.scope().backtests().get(call.path("backtestId"));
    }

    private static JsonView withDays(ApiCall call) {
        BacktestReport report = report(call);
        ZoneId zone = zoneOf(report);
        Map<LocalDate, Long> alerts = report.tried().alerts().stream()
                .collect(Collectors.groupingBy(alert -> LocalDate.ofInstant(alert.at(), zone), Collectors.counting()));
        return JsonView.of("summary", view(report))
                .with(
                        "days",
                        LocalDate.ofInstant(report.from(), zone)
                                .datesUntil(
                                        LocalDate.ofInstant(report.to(), zone).plusDays(1))
                                .map(date -> JsonView.of("date", date).with("alerts", alerts.getOrDefault(date, 0L))));
    }

    private static List<BacktestReport.Entry> entries(ApiCall call) {
        BacktestReport report = report(call);
        return switch (call.parameter("list", value -> value.choice(Part.class)).orElse(Part.ALERTS)) {
            case ALERTS -> report.tried().alerts();
            case DIGESTS -> report.tried().digests();
            case GAINED -> report.gained();
            case LOST -> report.lost();
        };
    }

    private static ZoneId zoneOf(BacktestReport report) {
        return ZoneId.of(report.summaryJson().path("zone").asText());
    }

    private static JsonView view(BacktestReport report) {
        ZoneId zone = zoneOf(report);
        return JsonView.of("id", report.id())
                .with("createdAt", report.createdAt())
                .with("from", report.from())
                .with("to", report.to())
                .with("fromDate", LocalDate.ofInstant(report.from(), zone))
                .with("toDate", LocalDate.ofInstant(report.to(), zone))
                .with("stoppedAt", report.stoppedAt())
                .with("events", report.events())
                .with("warnings", report.warnings())
                .with("tried", view(report.tried()))
                .with("against", report.against().map(BacktestApi::view))
                .with("gained", report.gained().size())
                .with("lost", report.lost().size());
    }

    private static JsonView view(BacktestReport.Outcome outcome) {
        return JsonView.of("agents", outcome.agents())
                .with("alerts", outcome.alerts().size())
                .with("digests", outcome.digests().size())
                .with("runs", outcome.runs())
                .with("failedRuns", outcome.failedRuns())
                .with("modelCalls", outcome.modelCalls())
                .with("cost", outcome.cost());
    }

    private static JsonView view(BacktestReport.Entry entry) {
        return JsonView.of("at", entry.at())
                .with("agent", entry.agent())
                .with("channel", entry.channel())
                .with("subject", entry.subject())
                .with("tag", entry.tag())
                .with("title", entry.title())
                .with("body", entry.body());
    }
}
