package dev.watchpost.web.console.internal.workflows;

import dev.watchpost.internal.document.Value;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Approvals;
import dev.watchpost.run.Artifact;
import dev.watchpost.store.Query;
import dev.watchpost.web.console.internal.agents.AgentApi;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The review queue, and the artifacts that pass through it. */
public final class ApprovalApi {
    private static final String APPROVAL = "/api/approvals/{approvalId}";
    private static final int DECISIONS_COUNTED = 200;

    private ApprovalApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                        "/api/approvals",
                        call -> call.scope()
                                .approvals()
                                .list(call.query("state", Approval.State.class))
                                .map(ApprovalApi::view)),
                Endpoint.get(APPROVAL, call -> view(approval(call))),
                Endpoint.change("POST", APPROVAL + "/approve", ApprovalApi::approve),
                Endpoint.change("POST", APPROVAL + "/reject", ApprovalApi::reject),
                Endpoint.get("/api/agents/{slug}/decisions", ApprovalApi::decisions),
                Endpoint.get(
                        "/api/artifacts",
                        call -> call.scope()
                                .artifacts()
                                .list(call.query("state", Artifact.State.class))
                                .map(ApprovalApi::view)));
    }

    private static JsonView approve(ApiCall call) {
        String id = approval(call).id();
        Value edits = call.body(fields -> fields.get("edits"));
        Approvals approvals = call.scope().approvals();
        // Edits that are blank must be refused, never taken for an approval of the original.
        return view(
                edits.json().isMissingNode() || edits.json().isNull()
                        ? approvals.approve(id, call.author())
                        : approvals.approveWithEdits(id, call.author(), edits.json()));
    }

    private static JsonView reject(ApiCall call) {
        String id = approval(call).id();
        String reason =
                call.body(fields -> fields.get("reason").required().text().orElse(""));
        return view(call.scope().approvals().reject(id, call.author(), reason));
    }

    private static JsonView decisions(ApiCall call) {
        List<Approval> latest = call.scope()
                .approvals()
                .list(Query.all().agent(AgentApi.slug(call)).limit(DECISIONS_COUNTED))
                .items();
        Set<Approval.State> refusals = EnumSet.of(Approval.State.REJECTED, Approval.State.EXPIRED);
        return JsonView.of(
                        "approved",
                        latest.stream()
                                .filter(approval -> approval.state() == Approval.State.APPROVED)
                                .count())
                .with(
                        "edited",
                        latest.stream()
                                .filter(approval -> approval.edits().isPresent())
                                .count())
                .with(
                        "refused",
                        latest.stream()
                                .filter(approval -> refusals.contains(approval.state()))
                                .count());
    }

    private static Approval approval(ApiCall call) {
        return call.scope().approvals().get(call.path("approvalId"));
    }

    static JsonView view(Approval approval) {
        return JsonView.of("id", approval.id())
                .with("kind", approval.kind())
                .with("state", approval.state())
                .with("runId", approval.runId())
                .with("agent", approval.agent())
                .with("workflow", approval.workflow())
                .with("workflowRunId", approval.workflowRunId())
                .with("subject", approval.subject())
                .with("title", approval.title())
                .with("effect", approval.effect())
                .with("proposal", approval.proposal())
                .with("editable", approval.editable())
                .with("schema", approval.schema())
                .with("edits", approval.edits())
                .with("reason", approval.reason())
                .with("createdAt", approval.createdAt())
                .with("expiresAt", approval.expiresAt())
                .with("decidedBy", approval.decidedBy())
                .with("decidedAt", approval.decidedAt());
    }

    static JsonView view(Artifact artifact) {
        return JsonView.of("id", artifact.id())
                .with("runId", artifact.runId())
                .with("agent", artifact.agent())
                .with("subject", artifact.subject())
                .with("kind", artifact.kind())
                .with("payload", artifact.payload())
                .with("destination", artifact.destination())
                .with("state", artifact.state())
                .with("createdAt", artifact.createdAt());
    }
}
