package dev.watchpost.routing;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.routing.RoutingCase.Kind;
import java.util.List;

/** Writes a routing document, always with the same fields in the same order. */
final class RoutingWriter {
    private RoutingWriter() {}

    static ObjectNode write(List<RoutingCase> cases) {
        ObjectNode document = Json.object().put("version", RoutingReader.VERSION);
        ArrayNode array = document.putArray("cases");
        cases.forEach(each -> write(each, array.addObject()));
        return document;
    }

    private static void write(RoutingCase each, ObjectNode json) {
        json.put("key", each.key())
                .put("label", each.label())
                .put("builtin", each.kind() != Kind.CUSTOM)
                .put("enabled", each.enabled());
        if (each.kind() == Kind.MODEL_DETECTED) {
            json.put("modelDetect", true);
        }
        if (each.kind() == Kind.FALLBACK) {
            json.put("fallback", true);
        }
        write(each.predicates(), json.putArray("predicates"));
        ArrayNode branches = json.putArray("branches");
        for (RoutingCase.Branch branch : each.branches()) {
            ObjectNode branchJson =
                    branches.addObject().put("key", branch.key()).put("label", branch.label());
            write(branch.entersWhen(), branchJson.putArray("entersWhen"));
        }
    }

    private static void write(List<RoutingPredicate> rule, ArrayNode array) {
        for (RoutingPredicate predicate : rule) {
            ObjectNode json = array.addObject();
            if (predicate instanceof RoutingPredicate.ChannelIs is) {
                json.put("kind", "channel-is").put("channel", is.channel());
            } else if (predicate instanceof RoutingPredicate.TextMatches text) {
                text.keywords().forEach(json.put("kind", "text-matches").putArray("keywords")::add);
            } else if (predicate instanceof RoutingPredicate.SlotPresent present) {
                json.put("kind", "slot-present").put("slot", present.slot());
            } else {
                json.put("kind", "sender-is-staff");
            }
        }
    }
}
