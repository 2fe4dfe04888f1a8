package dev.watchpost.web.console.internal.reports;

import dev.watchpost.operations.Operations;
import dev.watchpost.web.console.internal.http.ApiCall;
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
                                "items", operations(call).breakers().stream().map(StatusApi::view))),
                Endpoint.get(
                        "/api/episodes",
                        call -> call.page(operations(call).episodes()).map(StatusApi::view)),
                Endpoint.get(
                        "/api/deploys",
                        call -> call.page(operations(call).deploys()).map(OverviewApi::view)),
                Endpoint.get(
                        "/api/deploy-conflicts",
                        call -> call.page(operations(call).deployConcerns()).map(OverviewApi::view)));
    }

    private static Operations operations(ApiCall call) {
        return call.scope().operations();
    }

    private static JsonView view(Operations.Breaker breaker) {
        return JsonView.of("dependency", breaker.dependency())
                .with("since", breaker.since())
                .with("nextAttempt", breaker.nextAttempt())
                .with("detail", breaker.detail());
    }

    private static JsonView view(Operations.Episode episode) {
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
