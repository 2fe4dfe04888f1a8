package dev.watchpost.web.console.internal.workflows;

import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.internal.document.YamlWriter;
import dev.watchpost.web.WebResponse;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowFiles;
import dev.watchpost.workflow.WorkflowVersion;
import dev.watchpost.workflow.Workflows;
import java.util.List;

/** Workflows as the text of their files. A problem's path is {@code workflow.yaml:LINE}, where it has a line. */
public final class WorkflowTextApi {
    private static final String FILE = "workflow.yaml";
    private static final String TEXT = "/api/workflows/{workflow}/text";

    private WorkflowTextApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(TEXT, WorkflowTextApi::read),
                Endpoint.change("PUT", TEXT, WorkflowTextApi::edit),
                Endpoint.change("POST", "/api/workflows", WorkflowTextApi::create),
                Endpoint.ask("/api/workflow-checks", WorkflowTextApi::check));
    }

    private static JsonView read(ApiCall call) {
        Workflows workflows = call.scope().workflows();
        WorkflowVersion current = workflows.get(call.path("workflow"));
        int wanted = call.number("version", current.version());
        return view(workflows.history(current.definition().slug()).stream()
                .filter(each -> each.version() == wanted)
                .findFirst()
                .orElseThrow(() -> new NotFoundException("version", Integer.toString(wanted))));
    }

    private static JsonView edit(ApiCall call) {
        String slug =
                call.scope().workflows().get(call.path("workflow")).definition().slug();
        int edited = ApiCall.wholeNumber("version", call.requiredParameter("version"));
        WorkflowDefinition definition = parse(call);
        if (!definition.slug().equals(slug)) {
            throw new InvalidInputException(
                    "id", "must stay " + slug + ", since its runs and versions are filed under it");
        }
        return view(call.scope().workflows().save(definition, edited, call.author()));
    }

    private static WebResponse create(ApiCall call) {
        WorkflowDefinition definition = parse(call);
        if (call.scope().workflows().list().stream()
                .anyMatch(other -> other.definition().slug().equals(definition.slug()))) {
            throw new ConflictException(
                    "there is a workflow with the id '" + definition.slug() + "' already; choose another");
        }
        return JsonView.response(201, view(call.scope().workflows().save(definition, 0, call.author())));
    }

    /** A text with problems is this question's ordinary answer, and no failure. */
    private static JsonView check(ApiCall call) {
        String text = text(call);
        try {
            WorkflowDefinition definition = WorkflowFiles.parse(FILE, text);
            call.support().workbench().check(definition);
            return JsonView.of("definition", definition.toJson()).with("errors", List.of());
        } catch (InvalidInputException e) {
            return JsonView.of("definition", null)
                    .with(
                            "errors",
                            e.problems().stream()
                                    .map(problem ->
                                            JsonView.of("path", problem.where()).with("message", problem.message())));
        }
    }

    private static WorkflowDefinition parse(ApiCall call) {
        return WorkflowFiles.parse(FILE, text(call));
    }

    private static String text(ApiCall call) {
        return call.body(
                fields -> ApiCall.verbatim(fields.get("text").required()).orElse(null));
    }

    private static JsonView view(WorkflowVersion workflow) {
        return JsonView.of("slug", workflow.definition().slug())
                .with("version", workflow.version())
                .with("text", YamlWriter.write(workflow.definition().toJson()));
    }
}
