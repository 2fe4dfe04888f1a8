package dev.watchpost.web.console.internal.reports;

import dev.watchpost.TenantScope;
import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import dev.watchpost.web.console.internal.http.JsonView;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a person should look at, the most pressing kind first. */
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

    List<JsonView> items() {

        return Stream.of(
                        scope
                                .approvals()
                                .list(Query.all().state(Approval.State.PENDING).limit(MAX_OF_A_KIND))
                                .items()
                                .stream()
                                .map(approval -> item(
                                                Kind.APPROVAL,
                                                approval.createdAt(),
                                                approval.title(),
                                                approval.effect())
                                        .with("agent", approval.workflow().orElseGet(approval::agent))),
                        alerts(DeliveryState.NEEDS_OPERATOR).map(alert -> item(Kind.UNKNOWN_DELIVERY, alert)),
                        Stream.concat(alerts(DeliveryState.PARKED), alerts(DeliveryState.REJECTED))
                                .map(alert -> item(Kind.FAILED_DELIVERY, alert)),
                        failingAgents(),
                        scope.operations().deployConcerns().stream()
                                .map(entry -> item(
                                                Kind.DEPLOY,
                                                entry.time(),
                                                "A deploy needs a look",
                                                "It " + entry.action() + " " + entry.target())
                                        .with("agent", entry.agent())),
                        scope.operations().silentTriggers().stream()
                                .map(silent -> item(
                                                Kind.SILENT_TRIGGER,
                                                silent.since(),
                                                silent.trigger(),
                                                "It has not fired when expected.")
                                        .with("agent", silent.agent())),
                        scope.operations().refusedRequests().stream()
                                .map(entry -> item(
                                        Kind.REFUSED_REQUESTS,
                                        entry.time(),
                                        "Webhook requests were refused",
                                        entry.detail())))
                .flatMap(kind -> kind.limit(MAX_OF_A_KIND))
                .toList();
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
                                        .limit(1))
                                .items()
                                .stream()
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
