package dev.watchpost.web.console.internal.runs;

import dev.watchpost.error.ConflictException;
import dev.watchpost.internal.document.Value;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.Step;
import dev.watchpost.web.WebResponse;
import dev.watchpost.web.console.internal.agents.AgentApi;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;

/** Starting, reading, following and cancelling runs. */
public record RunApi(RunStream stream) {
    private static final String RUN = "/api/runs/{runId}";

    public List<Endpoint> endpoints() {
        return List.of(
                Endpoint.change("POST", "/api/agents/{slug}/runs", call -> start(call, AgentApi.slug(call))),
                Endpoint.get(
                        "/api/runs",
                        call -> call.scope()
                                .runs()
                                .list(call.query("status", RunStatus.class))
                                .map(RunApi::view)),
                Endpoint.get(
                        "/api/watchers",
                        call -> new Watchers(call.scope(), Subjects.of(call.requiredParameter("subject"))).view()),
                Endpoint.get(RUN, call -> view(run(call))),
                Endpoint.get(
                        RUN + "/steps",
                        call -> call.page(call.scope().runs().steps(call.path("runId")))
                                .map(RunApi::view)),
                Endpoint.get(
                        RUN + "/stream", call -> stream.follow(call.scope().runs(), run(call), lastStepSeen(call))),
                Endpoint.command("POST", RUN + "/cancel", RunApi::cancel));
    }

    public static WebResponse start(ApiCall call, String slug) {
        RunRequest request = call.body(fields -> {
            Value input = fields.get("input");
            RunRequest scan = input.isPresent() ? RunRequest.of(slug).withInput(input.json()) : RunRequest.of(slug);
            return fields.get("subject").applyTo(scan, Value::text, RunRequest::withSubject);
        });
        String id = call.scope().run(request);
        return JsonView.response(202, view(call.scope().runs().get(id)));
    }

    private static void cancel(ApiCall call) {
        Run run = run(call);
        if (!call.scope().runs().cancel(run.id(), call.author())) {
            throw new ConflictException("the run has ended already");
        }
    }

    private static Run run(ApiCall call) {
        return call.scope().runs().get(call.path("runId"));
    }

    private static int lastStepSeen(ApiCall call) {
        String header = call.request().headers().get("Last-Event-ID");
        return header == null ? call.number("after", 0) : ApiCall.wholeNumber("Last-Event-ID", header);
    }

    public static JsonView view(Run run) {
        return JsonView.of("id", run.id())
                .with("agent", run.agent())
                .with("version", run.version())
                .with("source", run.source())
                .with("subject", run.subject())
                .with("parent", run.parent())
                .with("retryOf", run.retryOf())
                .with("status", run.status())
                .with("reason", run.reason())
                .with("detail", run.detail())
                .with("delivery", run.delivery())
                .with("input", run.input())
                .with("output", run.output())
                .with("labels", run.labels())
                .with("cost", run.cost())
                .with("modelCalls", run.modelCalls())
                .with("tokens", view(run.usage()))
                .with("createdAt", run.createdAt())
                .with("startedAt", run.startedAt())
                .with("finishedAt", run.finishedAt());
    }

    static JsonView view(Step step) {
        return JsonView.of("number", step.number())
                .with("kind", step.kind())
                .with("name", step.name())
                .with("input", step.input())
                .with("output", step.output())
                .with("error", step.error())
                .with("tokens", view(step.usage()))
                .with("startedAt", step.startedAt())
                .with("finishedAt", step.finishedAt());
    }

    private static JsonView view(Usage usage) {
        return JsonView.of("input", usage.input())
                .with("cacheWrite", usage.cacheWrite())
                .with("cacheRead", usage.cacheRead())
                .with("output", usage.output());
    }
}
