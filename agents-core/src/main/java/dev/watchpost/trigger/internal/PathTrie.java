package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The paths that conditions are anchored at, one name a level. Immutable. */
final class PathTrie {
    /** A candidate under one of its anchors. */
    record Entry(Anchors.Anchor anchor, Candidate candidate) {}

    private final String name;
    private final @Nullable ValueIndex values;
    private final PathTrie[] children;
    private final Map<String, PathTrie> childByName = new HashMap<>();

    PathTrie(List<Entry> entries) {
        this("", 0, entries);
    }

    private PathTrie(String name, int depth, List<Entry> entries) {
        List<Entry> here = new ArrayList<>();
        Map<String, List<Entry>> below = new HashMap<>();
        for (Entry entry : entries) {
            FieldPath path = entry.anchor().path();
            if (path.length() == depth) {
                here.add(entry);
            } else {
                below.computeIfAbsent(path.name(depth), unused -> new ArrayList<>())
                        .add(entry);
            }
        }
        below.forEach((child, group) -> childByName.put(child, new PathTrie(child, depth + 1, group)));
        this.name = name;
        this.values = here.isEmpty() ? null : new ValueIndex(here);
        this.children = childByName.values().toArray(PathTrie[]::new);
    }

    /** Offers every candidate whose anchor the value, or something in it, may meet. */
    void walk(JsonNode value, Search search) {
        if (value instanceof ArrayNode array) {
            search.expectRepeats();
            for (int i = 0; i < array.size(); i++) {
                walk(array.get(i), search);
            }
            return;
        }
        if (values != null) {
            values.lookUp(value, search);
        }
        if (value instanceof ObjectNode object) {
            walkFields(object, search);
        }
    }

    /** Goes through whichever has fewer names, the trie or the payload, and looks each up in the other. */
    private void walkFields(ObjectNode object, Search search) {
        if (children.length <= object.size()) {
            for (PathTrie child : children) {
                JsonNode field = object.get(child.name);
                if (field != null) {
                    child.walk(field, search);
                }
            }
        } else {
            for (Map.Entry<String, JsonNode> field : object.properties()) {
                PathTrie child = childByName.get(field.getKey());
                if (child != null) {
                    child.walk(field.getValue(), search);
                }
            }
        }
    }
}
