package dev.watchpost.web.console.internal.runs;

import dev.watchpost.run.OwedWork;
import dev.watchpost.run.Runs;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;

/** The work that is owed or parked, and what an operator decides about it. */
public final class OwedApi {
    private static final String WORK = "/api/owed/{owedId}";

    private OwedApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                        "/api/owed",
                        call -> call.scope()
                                .runs()
                                .owed(call.query("state", OwedWork.State.class))
                                .map(OwedApi::view)),
                Endpoint.change("POST", WORK + "/retry", call -> {
                    Runs runs = call.scope().runs();
                    return JsonView.response(
                            202, RunApi.view(runs.get(runs.retry(call.path("owedId"), call.author()))));
                }),
                Endpoint.command(
                        "POST",
                        WORK + "/dismiss",
                        call -> call.scope().runs().dismiss(call.path("owedId"), call.author())),
                Endpoint.change(
                        "POST",
                        "/api/owed/retry",
                        call -> JsonView.of("count", call.scope().runs().retryAll(cause(call), call.author()))),
                Endpoint.change(
                        "POST",
                        "/api/owed/dismiss",
                        call -> JsonView.of("count", call.scope().runs().dismissAll(cause(call), call.author()))));
    }

    private static String cause(ApiCall call) {
        return call.body(fields -> fields.get("cause").required().text().orElse(null));
    }

    private static JsonView view(OwedWork work) {
        return JsonView.of("id", work.id())
                .with("agent", work.agent())
                .with("subject", work.subject())
                .with("state", work.state())
                .with("cause", work.cause())
                .with("reason", work.reason())
                .with("detail", work.detail())
                .with("attempts", work.attempts())
                .with("runId", work.runId())
                .with("since", work.since())
                .with("nextAttempt", work.nextAttempt());
    }
}
