package dev.watchpost.routing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import java.util.List;

/** Routing documents under the preset, written as an operator's console would send them. */
final class Documents {
    private Documents() {}

    /** The preset with these cases just above the fallback. */
    static ObjectNode with(ObjectNode... cases) {
        ObjectNode document = RoutingConfig.defaults(RoutingHost.preset()).toJson();
        ArrayNode array = document.withArray("cases");
        for (ObjectNode each : cases) {
            array.insert(array.size() - 1, each);
        }
        return document;
    }

    static ObjectNode caseAt(JsonNode document, int index) {
        return (ObjectNode) document.get("cases").get(index);
    }

    static RoutingConfig read(JsonNode document) {
        return RoutingConfig.fromJson(document, RoutingHost.preset());
    }

    static Router router(ObjectNode... cases) {
        return read(with(cases)).compile();
    }

    static ObjectNode custom(String key, ObjectNode... predicates) {
        ObjectNode json = Json.object()
                .put("key", key)
                .put("label", "A case")
                .put("builtin", false)
                .put("enabled", true);
        json.putArray("predicates").addAll(List.of(predicates));
        json.putArray("branches");
        return json;
    }

    /** Adds a branch to a case, and returns the case. */
    static ObjectNode branch(ObjectNode parent, String key, ObjectNode... predicates) {
        ObjectNode json =
                parent.withArray("branches").addObject().put("key", key).put("label", "A branch");
        json.putArray("entersWhen").addAll(List.of(predicates));
        return parent;
    }

    static ObjectNode text(String... keywords) {
        return Json.object().put("kind", "text-matches").set("keywords", Json.tree(keywords));
    }

    static ObjectNode channel(String name) {
        return Json.object().put("kind", "channel-is").put("channel", name);
    }

    static ObjectNode staff() {
        return Json.object().put("kind", "sender-is-staff");
    }

    static ObjectNode slot(String name) {
        return Json.object().put("kind", "slot-present").put("slot", name);
    }
}
