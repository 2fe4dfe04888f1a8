package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The paths that conditions are anchored at, one name a level. Filled, sealed, and from then on only read. */
final class PathTrie {
    private final Map<String, PathTrie> children = new LinkedHashMap<>();
    private final Map<Object, Positions> byKey = new HashMap<>();
    private final Map<String, Positions> byPrefix = new HashMap<>();
    private final BitSet prefixLengths = new BitSet();
    private final RangeTree byRange = new RangeTree();
    private final Positions byExistence = new Positions();

    void file(FieldPath path, Check.OnValue check, int position) {
        PathTrie node = this;
        for (String name : path.names()) {
            node = node.children.computeIfAbsent(name, unused -> new PathTrie());
        }
        node.file(check, position);
    }

    private void file(Check.OnValue check, int position) {
        if (check instanceof Check.OneOf equal) {
            equal.keys()
                    .forEach(key -> byKey.computeIfAbsent(key, unused -> new Positions())
                            .add(position));
        } else if (check instanceof Check.Prefix prefix) {
            byPrefix.computeIfAbsent(prefix.start(), unused -> new Positions()).add(position);
            prefixLengths.set(prefix.start().length());
        } else if (check instanceof Check.Range range) {
            byRange.add(range, position);
        } else {
            byExistence.add(position);
        }
    }

    void seal() {
        byRange.seal();
        children.values().forEach(PathTrie::seal);
    }

    /** Adds the position of every condition whose anchor the value, or something in it, may meet. */
    void collect(JsonNode value, Positions found) {
        if (value instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                collect(array.get(i), found);
            }
            return;
        }
        found.addAll(byExistence);
        if (value instanceof ObjectNode object) {
            collectFields(object, found);
            return;
        }
        found.addAll(byKey.get(Scalars.key(value)));
        if (value.isNumber()) {
            byRange.collect(value, found);
        } else if (value.isTextual()) {
            collectPrefixes(value.textValue(), found);
        }
    }

    /** Goes through whichever has fewer names, the trie or the payload, and looks each up in the other. */
    private void collectFields(ObjectNode object, Positions found) {
        if (children.size() <= object.size()) {
            for (Map.Entry<String, PathTrie> child : children.entrySet()) {
                JsonNode field = object.get(child.getKey());
                if (field != null) {
                    child.getValue().collect(field, found);
                }
            }
        } else {
            for (Map.Entry<String, JsonNode> field : object.properties()) {
                PathTrie child = children.get(field.getKey());
                if (child != null) {
                    child.collect(field.getValue(), found);
                }
            }
        }
    }

    private void collectPrefixes(String text, Positions found) {
        for (int length = prefixLengths.nextSetBit(0);
                length >= 0 && length <= text.length();
                length = prefixLengths.nextSetBit(length + 1)) {
            found.addAll(byPrefix.get(text.substring(0, length)));
        }
    }
}
