package dev.watchpost.web.console.internal.conversations;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.conversation.Behaviour;
import dev.watchpost.conversation.BehaviourVersion;
import dev.watchpost.conversation.Rail;
import dev.watchpost.conversation.SectionInfo;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Json;
import dev.watchpost.routing.RoutingHost;
import dev.watchpost.store.Page;
import dev.watchpost.web.console.internal.agents.AgentApi;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;
import java.util.stream.Stream;

/** The routing and content of an agent that holds conversations. */
public final class BehaviourApi {
    private static final String CONFIG = "/api/agents/{slug}/config";

    private BehaviourApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(CONFIG, call -> view(call, current(call))),
                Endpoint.get(CONFIG + "/versions", BehaviourApi::versions),
                Endpoint.change("PATCH", CONFIG, BehaviourApi::edit),
                Endpoint.change("POST", "/api/agents/{slug}/playground", "sent playground message", Playground::send));
    }

    private static BehaviourVersion current(ApiCall call) {
        return call.scope().behaviours().get(AgentApi.slug(call));
    }

    private static Page<JsonView> versions(ApiCall call) {
        List<Integer> newestFirst = Stream.iterate(current(call).version(), number -> number > 0, number -> number - 1)
                .toList();
        return call.page(newestFirst)
                .map(number -> call.scope().behaviours().get(call.path("slug"), number))
                .map(stored -> JsonView.of("slug", call.path("slug"))
                        .with("version", stored.version())
                        .with("author", stored.author())
                        .with("createdAt", stored.createdAt())
                        .with("definition", stored.behaviour().toJson()));
    }

    private static JsonView edit(ApiCall call) {
        BehaviourVersion current = current(call);
        int edited = ApiCall.wholeNumber("version", call.requiredParameter("version"));
        // Before the patch is judged: laid over a document that its author never saw, it may break for no fault of
        // theirs.
        if (edited != current.version()) {
            throw new ConflictException(
                    "the edit was made on version " + edited + ", but version " + current.version() + " is in force");
        }
        JsonNode patch = call.json();
        if (!patch.isObject()) {
            throw new InvalidInputException("", "the body must be an object: a JSON merge patch of the document");
        }
        JsonNode document = merge(current.behaviour().toJson(), patch);
        return view(call, call.scope().behaviours().save(call.path("slug"), document, edited, call.author()));
    }

    /** RFC 7396: objects merge, null removes, and anything else replaces. */
    private static JsonNode merge(JsonNode target, JsonNode patch) {
        if (!patch.isObject()) {
            return patch;
        }
        ObjectNode merged = target instanceof ObjectNode object ? object : Json.object();
        patch.forEachEntry((name, value) -> {
            if (value.isNull()) {
                merged.remove(name);
            } else {
                merged.set(name, merge(merged.path(name), value));
            }
        });
        return merged;
    }

    private static JsonView view(ApiCall call, BehaviourVersion stored) {
        Behaviour behaviour = stored.behaviour();
        Behaviour defaults = call.scope().behaviours().get(call.path("slug"), 0).behaviour();
        RoutingHost host = behaviour.routing().host();
        boolean saved = stored.version() > 0;
        return JsonView.of("version", stored.version())
                .with("author", saved ? stored.author() : null)
                .with("createdAt", saved ? stored.createdAt() : null)
                .with("promptVersion", behaviour.promptVersion())
                .with("document", behaviour.toJson())
                .with("warnings", behaviour.warnings().stream().map(BehaviourApi::view))
                .with("channels", host.channels().stream().map(channel -> channel(host, channel)))
                .with("builtIns", host.builtIns().stream().map(each -> builtIn(defaults, each.key())))
                .with("rails", Stream.of(Rail.values()).map(BehaviourApi::view))
                .with("sections", behaviour.inventory().stream().map(BehaviourApi::view));
    }

    private static JsonView channel(RoutingHost host, String name) {
        return JsonView.of("name", name).with("identifiesStaff", host.identifiesStaff(name));
    }

    private static JsonView builtIn(Behaviour defaults, String key) {
        return JsonView.of("key", key)
                .with("traceName", defaults.routing().host().traceName(key))
                .with("agent", defaults.agentOf(key));
    }

    private static JsonView view(Problem warning) {
        return JsonView.of("path", warning.where()).with("message", warning.message());
    }

    private static JsonView view(Rail rail) {
        return JsonView.of("name", rail).with("rule", rail.rule()).with("why", rail.why());
    }

    private static JsonView view(SectionInfo section) {
        return JsonView.of("name", section.name())
                .with("access", section.access())
                .with("description", section.description());
    }
}
