package dev.watchpost.web.console.internal.workflows;

import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import dev.watchpost.web.console.internal.runs.RunApi;
import dev.watchpost.workflow.StepRun;
import dev.watchpost.workflow.WorkflowRun;
import dev.watchpost.workflow.WorkflowStep;
import dev.watchpost.workflow.WorkflowVersion;
import java.util.List;

/** Workflows, and how far their runs have come. */
public final class WorkflowApi {
    private static final String WORKFLOW = "/api/workflows/{workflow}";

    private WorkflowApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                        "/api/workflows",
                        call -> call.page(call.scope().workflows().list()).map(workflow -> view(call, workflow))),
                Endpoint.get(
                        WORKFLOW, call -> view(call, call.scope().workflows().get(slug(call)))),
                Endpoint.get(
                        WORKFLOW + "/versions",
                        call -> call.page(call.scope().workflows().history(slug(call)))
                                .map(WorkflowApi::view)),
                Endpoint.command(
                        "POST",
                        WORKFLOW + "/pause",
                        call -> call.scope().workflows().pause(slug(call))),
                Endpoint.command(
                        "POST",
                        WORKFLOW + "/resume",
                        call -> call.scope().workflows().resume(slug(call))),
                Endpoint.change(
                        "POST",
                        WORKFLOW + "/runs",
                        call -> RunApi.start(
                                call,
                                call.scope()
                                        .workflows()
                                        .get(slug(call))
                                        .definition()
                                        .slug())),
                Endpoint.get(
                        "/api/workflow-runs/{workflowRunId}",
                        call -> view(call.scope().workflows().run(call.path("workflowRunId")))));
    }

    private static String slug(ApiCall call) {
        return call.path("workflow");
    }

    private static JsonView view(ApiCall call, WorkflowVersion workflow) {
        return view(workflow)
                .with(
                        "pausedByOperator",
                        call.scope()
                                .workflows()
                                .isPausedByOperator(workflow.definition().slug()));
    }

    private static JsonView view(WorkflowVersion workflow) {
        return JsonView.of("slug", workflow.definition().slug())
                .with("version", workflow.version())
                .with("author", workflow.author())
                .with("createdAt", workflow.createdAt())
                .with("definition", workflow.definition().toJson());
    }

    private static JsonView view(WorkflowRun run) {
        return JsonView.of("run", RunApi.view(run.run()))
                .with("steps", run.definition().steps().stream().map(WorkflowStep::name))
                .with("timeline", run.timeline().stream().map(WorkflowApi::view))
                .with("context", run.context());
    }

    private static JsonView view(StepRun entry) {
        return JsonView.of("number", entry.number())
                .with("step", entry.step())
                .with("role", entry.role())
                .with("round", entry.round())
                .with("attempt", entry.attempt())
                .with("outcome", entry.outcome())
                .with("detail", entry.detail())
                .with("run", entry.run().map(RunApi::view))
                .with("artifact", entry.artifact().map(ApprovalApi::view))
                .with("approval", entry.approval().map(ApprovalApi::view))
                .with("context", entry.context())
                .with("startedAt", entry.startedAt())
                .with("finishedAt", entry.finishedAt());
    }
}
