package dev.watchpost.web.console.internal.reports;

import dev.watchpost.AgentRuntime;
import dev.watchpost.Health;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.crew.CrewHealth;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.operations.AuditEntry;
import dev.watchpost.operations.Operations;
import dev.watchpost.spend.Spend;
import dev.watchpost.tool.Tool;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.HttpError;
import dev.watchpost.web.console.internal.http.JsonView;
import dev.watchpost.workflow.WorkflowVersion;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/** The tenant as a whole. */
public record OverviewApi(AgentRuntime runtime) {
    private static final int DEFAULT_DAYS = 14;
    private static final int MAX_DAYS = 366;

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get("/api/health", this::health),
                Endpoint.get("/api/attention", call -> new AttentionList(call.scope()).view()),
                Endpoint.get("/api/days", OverviewApi::days),
                Endpoint.get("/api/spend", OverviewApi::spend),
                Endpoint.get("/api/crew", OverviewApi::crew),
                Endpoint.get("/api/directory", OverviewApi::directory),
                Endpoint.get(
                        "/api/tools",
                        call -> call.page(call.scope().operations().tools()).map(OverviewApi::view)),
                Endpoint.get(
                        "/api/audit",
                        call -> call.scope().operations().audit(call.query()).map(OverviewApi::view)));
    }

    /** The runtime's own counts span all tenants, and its problem may name the database, so neither is passed on. Threads are no tenant's. */
    private JsonView health(ApiCall call) {
        Health health = runtime.health();
        if (!health.storeUp()) {
            throw new HttpError(503, "the store is unavailable");
        }
        Operations.Workload workload = call.scope().operations().workload();
        return JsonView.of("now", call.scope().now())
                .with("queuedRuns", workload.queuedRuns())
                .with("runningRuns", workload.runningRuns())
                .with("waitingMessages", workload.waitingMessages())
                .with("undeliveredMessages", workload.undeliveredMessages())
                .with("owedWork", workload.owedWork())
                .with("parkedWork", workload.parkedWork())
                .with("openBreakers", workload.openBreakers())
                .with("abandonedThreads", health.abandonedThreads());
    }

    private static JsonView days(ApiCall call) {
        return JsonView.of(
                "items",
                call.scope().operations().days(dayCount(call), zone(call)).stream()
                        .map(day -> JsonView.of("date", day.date())
                                .with("runs", day.runs())
                                .with("failedRuns", day.failedRuns())
                                .with("alerts", day.alerts())));
    }

    private static JsonView spend(ApiCall call) {
        Spend spend = call.scope().spend();
        LocalDate today = today(call);
        // Spend is booked by the days of the billing zone, which may be ahead of the viewer's.
        return JsonView.of(
                        "items",
                        spend.byDay(today.minusDays(dayCount(call) - 1L), today.plusDays(2)).stream()
                                .map(day -> JsonView.of("date", day.day())
                                        .with("agent", day.agent())
                                        .with("calls", day.calls())
                                        .with("cost", day.cost())
                                        .with("estimated", day.estimated())))
                .with(
                        "budgets",
                        spend.budgets().stream()
                                .map(use -> JsonView.of("owner", use.owner())
                                        .with("period", use.period())
                                        .with("limit", use.limit())
                                        .with("spent", use.spent())));
    }

    private static JsonView crew(ApiCall call) {
        LocalDate today = today(call);
        CrewHealth health = call.scope().crew().health(today.minusDays(dayCount(call) - 1L), today);
        return JsonView.of("sufficientData", health.hasSufficientData())
                .with("precision", FeedbackApi.view(health.precision()))
                .with(
                        "figures",
                        health.figures().stream()
                                .map(figure -> JsonView.of("measure", figure.measure())
                                        .with("value", figure.value())
                                        .with("base", figure.base())
                                        .with("missesTarget", figure.missesTarget())))
                .with(
                        "outcomes",
                        health.outcomes().stream()
                                .map(outcome -> JsonView.of("name", outcome.name())
                                        .with("count", outcome.count())
                                        .with("mean", outcome.mean())));
    }

    private static JsonView directory(ApiCall call) {
        return JsonView.of(
                "items",
                Stream.concat(
                        call.scope().workflows().list().stream()
                                .map(WorkflowVersion::definition)
                                .map(workflow -> named("workflow", workflow.slug(), workflow.name())),
                        call.scope().agents().list().stream()
                                .map(AgentVersion::definition)
                                .map(agent -> named("agent", agent.slug(), agent.name()))));
    }

    private static JsonView named(String kind, String slug, String name) {
        return JsonView.of("kind", kind).with("slug", slug).with("name", name);
    }

    static int dayCount(ApiCall call) {
        int count = call.number("days", DEFAULT_DAYS);
        if (count < 1 || count > MAX_DAYS) {
            throw new InvalidInputException("days", "must be from 1 to " + MAX_DAYS);
        }
        return count;
    }

    static LocalDate today(ApiCall call) {
        return LocalDate.ofInstant(call.scope().now(), zone(call));
    }

    static ZoneId zone(ApiCall call) {
        try {
            return ZoneId.of(call.parameter("zone").orElse("UTC"));
        } catch (DateTimeException e) {
            throw new InvalidInputException("zone", "is not a time zone, such as Europe/Helsinki");
        }
    }

    private static JsonView view(Tool tool) {
        return JsonView.of("name", tool.name())
                .with("group", tool.group())
                .with("description", tool.description())
                .with("effect", tool.effect());
    }

    static JsonView view(AuditEntry entry) {
        return JsonView.of("time", entry.time())
                .with("author", entry.author())
                .with("action", entry.action())
                .with("target", entry.target())
                .with("agent", entry.agent())
                .with("subject", entry.subject());
    }
}
