package dev.watchpost.deploy.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.internal.Json;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.workflow.WorkflowDefinition;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A definition as fields that can be compared and merged. Its triggers and watch queries are filed by key rather than
 * by position, and its defaults are spelled as this version spells them. Immutable.
 */
record Outline(String kind, ObjectNode tree) {
    static final String TRIGGERS = "triggers";
    static final String WATCH = "watch";

    private static final Set<String> LISTS = Set.of(TRIGGERS, WATCH);

    /** Any other field, such as a schema or a workflow's steps, is one value, since half of it means nothing. */
    private static final Set<String> BLOCKS = Set.of(TRIGGERS, WATCH, "limits", "budget", "alerts", "approval");

    /** @throws dev.watchpost.error.InvalidInputException if the body is no valid definition */
    static Outline of(String kind, JsonNode body) {
        JsonNode json;
        List<Trigger> triggers;
        if (kind.equals(AgentTarget.KIND)) {
            AgentDefinition agent = AgentDefinition.fromJson(body);
            json = agent.toJson();
            triggers = agent.triggers();
        } else {
            WorkflowDefinition workflow = WorkflowDefinition.fromJson(body);
            json = workflow.toJson();
            triggers = workflow.triggers();
        }
        // As the store gives it back, since a number's node type counts in equals.
        ObjectNode tree = (ObjectNode) Json.parse(Json.write(Json.clean(json)));
        Iterator<JsonNode> written = tree.path(TRIGGERS).elements();
        ObjectNode byKey = tree.putObject(TRIGGERS);
        triggers.forEach(trigger -> byKey.set(trigger.key(), written.next()));
        if (tree.has(WATCH)) {
            JsonNode queries = tree.path(WATCH);
            ObjectNode byTag = tree.putObject(WATCH);
            queries.forEach(query -> byTag.set(query.path("tag").asText(), query));
        }
        return new Outline(kind, tree);
    }

    JsonNode body() {
        ObjectNode body = tree.deepCopy();
        LISTS.stream()
                .filter(tree::has)
                .forEach(list ->
                        body.putArray(list).addAll(tree.path(list).valueStream().toList()));
        return body;
    }

    /** Unlike equality of the trees, this minds the order of triggers and queries. */
    boolean isSameAs(Outline other) {
        return body().equals(other.body());
    }

    /** A missing node if the field is absent. */
    JsonNode at(List<String> path) {
        JsonNode node = tree;
        for (String name : path) {
            node = node.path(name);
        }
        return node;
    }

    Outline with(List<String> path, JsonNode value) {
        ObjectNode copy = tree.deepCopy();
        ObjectNode parent = copy;
        for (String name : path.subList(0, path.size() - 1)) {
            parent = parent.withObjectProperty(name);
        }
        String last = path.get(path.size() - 1);
        if (value.isMissingNode()) {
            parent.remove(last);
        } else {
            parent.set(last, value);
        }
        return new Outline(kind, copy);
    }

    List<FieldChange> changesTo(Outline other) {
        List<FieldChange> changes = new ArrayList<>();
        compare(List.of(), tree, other.tree, changes);
        return changes;
    }

    private static void compare(List<String> path, JsonNode before, JsonNode after, List<FieldChange> changes) {
        if (before.equals(after)) {
            return;
        }
        boolean hasFields = path.isEmpty()
                || (path.size() == 1 && BLOCKS.contains(path.get(0)))
                || (path.size() == 2 && LISTS.contains(path.get(0)) && before.isObject() && after.isObject());
        if (!hasFields) {
            changes.add(new FieldChange(path, before, after));
            return;
        }
        Set<String> names = new LinkedHashSet<>();
        after.fieldNames().forEachRemaining(names::add);
        before.fieldNames().forEachRemaining(names::add);
        for (String name : names) {
            List<String> deeper = Stream.concat(path.stream(), Stream.of(name)).toList();
            compare(deeper, before.path(name), after.path(name), changes);
        }
    }
}
