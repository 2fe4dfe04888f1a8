package dev.watchpost.web.console.internal.reports;

import dev.watchpost.TenantScope;
import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.internal.Text;
import dev.watchpost.operations.internal.ConsoleSupport;
import dev.watchpost.operations.internal.OperationsTable;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import dev.watchpost.web.console.internal.http.JsonView;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a person should look at. */
record AttentionList(TenantScope scope) {
    private static final int MAX_OF_A_KIND = 20;
    private static final Duration RECENT = Duration.ofDays(1);

    enum Kind {
        APPROVAL,
        UNKNOWN_DELIVERY,
        FAILED_DELIVERY,
        FAILING_AGENT,
        DEPLOY,
        SILENT_TRIGGER,
        REFUSED_REQUESTS
    }

    /** Some of each kind, and how many there are of each. Unowned subjects and parked work are only counted. */
    JsonView view() {
        Map<Kind, List<JsonView>> byKind = new EnumMap<>(Kind.class);
        Stream.of(Kind.values()).forEach(kind -> byKind.put(kind, items(kind).toList()));
        OperationsTable.ForPeople waiting =
                ConsoleSupport.of(scope.operations()).waiting();
        JsonView totals = JsonView.of("unowned", waiting.unownedSubjects()).with("parked_work", waiting.parkedWork());
        byKind.forEach((kind, items) -> totals.with(Text.name(kind), Math.max(items.size(), counted(kind, waiting))));
        return JsonView.of(
                        "items",
                        byKind.values().stream().flatMap(items -> items.stream().limit(MAX_OF_A_KIND)))
                .with("totals", totals);
    }

    /** The count of a kind whose items are not all read. */
    private static long counted(Kind kind, OperationsTable.ForPeople waiting) {
        return switch (kind) {
            case APPROVAL -> waiting.approvals();
            case UNKNOWN_DELIVERY -> waiting.unknownDeliveries();
            case FAILED_DELIVERY -> waiting.failedDeliveries();
            default -> 0;
        };
    }

    private Stream<JsonView> items(Kind kind) {
        return switch (kind) {
            case APPROVAL ->
                scope.approvals().list(Query.all().state(Approval.State.PENDING).limit(MAX_OF_A_KIND)).items().stream()
                        .map(approval -> item(kind, approval.createdAt(), approval.title(), approval.effect())
                                .with("agent", approval.workflow().orElseGet(approval::agent)));
            case UNKNOWN_DELIVERY -> alerts(DeliveryState.NEEDS_OPERATOR).map(alert -> item(kind, alert));
            case FAILED_DELIVERY ->
                Stream.concat(alerts(DeliveryState.PARKED), alerts(DeliveryState.REJECTED))
                        .map(alert -> item(kind, alert));
            case FAILING_AGENT -> failingAgents();
            case DEPLOY ->
                ConsoleSupport.of(scope.operations()).deployConcerns().stream()
                        .map(entry -> item(
                                        kind,
                                        entry.time(),
                                        "A deploy needs a look",
                                        "It " + entry.action() + " " + entry.target())
                                .with("agent", entry.agent()));
            case SILENT_TRIGGER ->
                scope.operations().silentTriggers().stream()
                        .map(silent -> item(kind, silent.since(), silent.trigger(), "It has not fired when expected.")
                                .with("agent", silent.agent()));
            case REFUSED_REQUESTS ->
                scope.operations().refusedRequests().stream()
                        .map(entry -> item(kind, entry.time(), "Webhook requests were refused", entry.detail()));
        };
    }

    private Stream<Alert> alerts(DeliveryState state) {
        return scope.alerts().undelivered(Query.all().state(state).limit(MAX_OF_A_KIND)).items().stream();
    }

    private Stream<JsonView> failingAgents() {
        return new TreeMap<>(scope.operations().failureStreaks())
                .entrySet().stream()
                        .flatMap(streak -> scope
                                .runs()
                                .list(Query.all()
                                        .agent(streak.getKey())
                                        .state(RunStatus.FAILED)
                                        .limit(MAX_OF_A_KIND))
                                .items()
                                .stream()
                                .filter(run -> run.reason().orElse(null) != RunReason.REJECTED)
                                .limit(1)
                                .filter(run -> streak.getValue() > 1
                                        || run.createdAt().isAfter(scope.now().minus(RECENT)))
                                .map(run -> item(
                                                Kind.FAILING_AGENT,
                                                run.finishedAt().orElseGet(run::createdAt),
                                                streak.getValue() == 1
                                                        ? "A run failed"
                                                        : streak.getValue() + " runs in a row failed",
                                                run.detail())
                                        .with("agent", run.agent())
                                        .with("runId", run.id())));
    }

    private static JsonView item(Kind kind, Alert alert) {
        return item(kind, alert.updatedAt(), alert.notification().title(), alert.reason())
                .with("agent", alert.agent());
    }

    private static JsonView item(Kind kind, Instant since, String title, String detail) {
        return JsonView.of("kind", kind)
                .with("since", since)
                .with("title", title)
                .with("detail", detail);
    }
}
