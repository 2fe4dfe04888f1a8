package dev.watchpost.web.console.internal.alerts;

import dev.watchpost.TenantScope;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trigger.Event;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;
import java.util.Set;

/** Events, and why each did or did not come to an alert. */
public final class TrailApi {
    private TrailApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                        "/api/events", call -> call.scope().events(call.query()).map(TrailApi::view)),
                Endpoint.get("/api/trail", TrailApi::trail));
    }

    /** Subjects and event ids come from outside and may hold a slash, so they are not part of the path. */
    private static JsonView trail(ApiCall call) {
        TenantScope scope = call.scope();
        List<TrailEntry> entries = call.parameter("subject")
                .map(scope::explain)
                .or(() -> call.parameter("event").map(scope::explainEvent))
                .or(() -> call.parameter("run").map(scope::explainRun))
                .or(() -> call.parameter("agent").map(scope::explainAgent))
                .orElseThrow(() -> new InvalidInputException("subject", "give a subject, an event, a run or an agent"));
        return JsonView.of("items", entries.stream().map(TrailApi::view))
                .with(
                        "tags",
                        call.parameter("subject").map(scope::tags).orElseGet(Set::of).stream()
                                .sorted());
    }

    public static JsonView view(Event event) {
        return JsonView.of("id", event.id())
                .with("type", event.type())
                .with("subject", event.subject())
                .with("time", event.time())
                .with("payload", event.payload());
    }

    private static JsonView view(TrailEntry entry) {
        return JsonView.of("time", entry.time())
                .with("outcome", entry.outcome())
                .with("detail", entry.detail())
                .with("agent", entry.agent())
                .with("eventId", entry.eventId())
                .with("runId", entry.runId())
                .with("subject", entry.subject())
                .with("tag", entry.tag());
    }
}
