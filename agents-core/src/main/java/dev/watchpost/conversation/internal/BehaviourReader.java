package dev.watchpost.conversation.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.conversation.Behaviour;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.Document;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import dev.watchpost.routing.RoutingConfig;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a behaviour document, and holds its routing and its content to each other. */
final class BehaviourReader {
    private static final String ROUTING = "routing";

    private final Declaration host;
    private final boolean stored;
    private final List<Problem> problems = new ArrayList<>();

    /** A reader for a document that is being saved, or a more forgiving one for a document that was stored. */
    BehaviourReader(Declaration host, boolean stored) {
        this.host = host;
        this.stored = stored;
    }

    Behaviour read(JsonNode json) {
        try {
            Behaviour behaviour =
                    Document.json(json).read(root -> read(root.required().fields()));
            if (problems.isEmpty()) {
                return behaviour;
            }
        } catch (InvalidInputException e) {
            problems.addAll(e.problems());
        }
        throw new InvalidInputException(problems);
    }

    private Behaviour read(Fields fields) {
        Value routingBlock = fields.get(ROUTING);
        RoutingConfig routing = readRouting(routingBlock);
        Value cases = fields.get("cases");
        Map<String, CaseContent> contents = new HashMap<>();
        cases.entries().forEach((key, value) -> contents.put(key, CaseContent.read(value.fields())));
        if (!stored) {
            checkPairs(problems.isEmpty() ? routing.toJson() : routingBlock.json(), cases);
        }
        Fields lanes = fields.get("lanes").fields();
        if (stored) {
            lanes.ignoreRest();
        }
        CommentLane comments = host.routing().lanes().contains(CommentLane.NAME)
                ? CommentLane.read(lanes.get(CommentLane.NAME).fields(), host.routing(), stored)
                : null;
        return new CompiledBehaviour(
                host, routing, Content.read(fields.get("company").fields()), contents, comments);
    }

    /** The host's defaults if the block is absent, and also, with its problems noted, if it is wrong. */
    private RoutingConfig readRouting(Value block) {
        if (block.isPresent()) {
            try {
                return stored
                        ? RoutingConfig.fromStoredJson(block.json(), host.routing())
                        : RoutingConfig.fromJson(block.json(), host.routing());
            } catch (InvalidInputException e) {
                problems.addAll(underRouting(e.problems()));
            }
        }
        return RoutingConfig.defaults(host.routing());
    }

    /** Works on the JSON, so that these problems are reported along with those of a routing block that is wrong. */
    private void checkPairs(JsonNode routing, Value contents) {
        Map<String, JsonNode> cases = byKey(routing.path("cases"));
        cases.forEach((key, each) -> {
            if (!each.path("builtin").asBoolean() && !contents.entries().containsKey(key)) {
                problems.add(new Problem(
                        "cases." + Text.cut(key, 80), "is required: a custom case is saved with its content"));
            }
        });
        contents.entries().forEach((key, content) -> {
            JsonNode each = cases.get(key);
            if (each == null) {
                content.problem("is the content of no case: a case and its content are removed together");
                return;
            }
            Value agent = content.fields().get("agent");
            if (each.path("modelDetect").asBoolean() && agent.isPresent()) {
                agent.problem("cannot be set: no message is routed to this case");
            }
            content.fields().get("branches").entries().forEach((branchKey, branch) -> {
                if (!byKey(each.path("branches")).containsKey(branchKey)) {
                    branch.problem("is the content of no branch of this case");
                }
            });
        });
    }

    private static Map<String, JsonNode> byKey(JsonNode list) {
        Map<String, JsonNode> byKey = new LinkedHashMap<>();
        list.valueStream()
                .filter(each -> each.hasNonNull("key"))
                .forEach(each -> byKey.put(each.get("key").asText(), each));
        return byKey;
    }

    static List<Problem> underRouting(List<Problem> problems) {
        return problems.stream()
                .map(each ->
                        new Problem(each.where().isEmpty() ? ROUTING : ROUTING + "." + each.where(), each.message()))
                .toList();
    }
}
