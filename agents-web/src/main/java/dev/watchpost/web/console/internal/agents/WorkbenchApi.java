package dev.watchpost.web.console.internal.agents;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.operations.internal.QueryPreview;
import dev.watchpost.operations.internal.Workbench;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.HttpError;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;
import java.util.stream.Collectors;

/** What somebody who writes a watch query needs to see. A preview runs the sender's SQL, so it is for operators, and audited. */
public final class WorkbenchApi {
    private WorkbenchApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get("/api/views", WorkbenchApi::views),
                Endpoint.change("POST", "/api/watch-previews", "previewed watch query", WorkbenchApi::preview));
    }

    private static JsonView views(ApiCall call) {
        Workbench workbench = call.support().workbench();
        try {
            return JsonView.of("items", workbench.views());
        } catch (WatchpostException e) {
            throw new HttpError(503, "the views cannot be listed: " + e.getMessage());
        }
    }

    private static JsonView preview(ApiCall call) {
        AgentDefinition agent = AgentDefinition.fromJson(call.json());
        call.changed(agent.watch().stream().map(WatchQuery::tag).collect(Collectors.joining(", ")), agent.slug());
        return JsonView.of(
                "items", call.support().workbench().preview(agent).stream().map(WorkbenchApi::view));
    }

    private static JsonView view(QueryPreview preview) {
        return JsonView.of("tag", preview.tag())
                .with("problem", preview.problem())
                .with("subjects", preview.subjects())
                .with("hasMore", preview.hasMore())
                .with("untagged", preview.untagged())
                .with("unreadable", preview.unreadable())
                .with("rows", preview.rows().stream().map(WorkbenchApi::view));
    }

    private static JsonView view(QueryPreview.Row row) {
        return JsonView.of("subject", row.subject())
                .with("values", row.values())
                .with("title", row.title())
                .with("summary", row.summary())
                .with("tagged", row.isTagged());
    }
}
