package dev.watchpost.web.console.internal.reports;

import dev.watchpost.operations.internal.OperationsTable;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;

/** What is going on beside the runs: dependencies that are down, episodes that are open, and what deploys did. */
public final class StatusApi {
    private StatusApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                        "/api/breakers",
                        call -> JsonView.of(
                                "items", call.support().breakers().stream().map(StatusApi::view))),
                Endpoint.get(
                        "/api/episodes",
                        call -> call.page(call.support().episodes()).map(StatusApi::view)),
                Endpoint.get(
                        "/api/deploys",
                        call -> call.page(call.support().deploys()).map(OverviewApi::view)),
                Endpoint.get(
                        "/api/deploy-conflicts",
                        call -> call.page(call.support().deployConcerns()).map(OverviewApi::view)));
    }

    private static JsonView view(OperationsTable.OpenBreaker breaker) {
        return JsonView.of("dependency", breaker.dependency())
                .with("since", breaker.since())
                .with("nextAttempt", breaker.nextAttempt())
                .with("detail", breaker.detail());
    }

    private static JsonView view(OperationsTable.OpenEpisode episode) {
        return JsonView.of("agent", episode.agent())
                .with("tag", episode.tag())
                .with("subject", episode.subject())
                .with("shadow", episode.inShadow())
                .with("number", episode.number())
                .with("since", episode.since())
                .with("pending", episode.isPending())
                .with("leftAt", episode.leftAt());
    }
}
