package dev.watchpost.conversation.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** What an operator tells the model, for the company, a case, a branch or a lane. A field that is left out is inherited. */
final class Content {
    static final Content NONE = new Content(Map.of());

    private static final int MAX_TEXT = 2_000;
    private static final int MAX_ITEMS = 20;
    private static final int MAX_ITEM = 300;

    private enum Form {
        TEXT,
        NUMBERED,
        BULLETED
    }

    private enum Field {
        GOAL("Goal", Form.TEXT),
        STEPS("Steps, in order", Form.NUMBERED),
        COLLECT("Find out", Form.BULLETED),
        NEVER("Never", Form.BULLETED),
        HANDOFF("Also hand off to a person", Form.TEXT),
        TONE("Tone", Form.TEXT),
        NOTES("Notes", Form.TEXT);

        private final String heading;
        private final Form form;

        Field(String heading, Form form) {
            this.heading = heading;
            this.form = form;
        }
    }

    /** A text is a list of one. An empty list overrides what would be inherited with nothing. */
    private final Map<Field, List<String>> values;

    private Content(Map<Field, List<String>> values) {
        this.values = values;
    }

    static Content read(Fields fields) {
        Map<Field, List<String>> values = new EnumMap<>(Field.class);
        for (Field field : Field.values()) {
            Value value = fields.get(Text.name(field));
            if (field.form == Form.TEXT) {
                text(value, MAX_TEXT).ifPresent(text -> values.put(field, List.of(text)));
            } else if (value.json().isContainerNode() || value.text().isPresent()) {
                if (value.list().size() > MAX_ITEMS) {
                    value.problem("has " + value.list().size() + " items; the limit is " + MAX_ITEMS);
                }
                values.put(
                        field,
                        value.list().stream()
                                .flatMap(item -> text(item, MAX_ITEM).stream())
                                .toList());
            }
        }
        return new Content(values);
    }

    private static Optional<String> text(Value value, int limit) {
        Optional<String> text = value.text().map(typed -> typed.lines().collect(Collectors.joining("\n")));
        if (text.isPresent() && text.get().codePoints().count() > limit) {
            value.problem("must be at most " + limit + " characters");
        }
        return text;
    }

    /** This content, with each field that the other has replaced by the other's. */
    Content overlaidWith(Content other) {
        Map<Field, List<String>> merged = new EnumMap<>(Field.class);
        merged.putAll(values);
        merged.putAll(other.values);
        return new Content(merged);
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object();
        values.forEach((field, value) ->
                json.set(Text.name(field), Json.tree(field.form == Form.TEXT ? value.get(0) : value)));
        return json;
    }

    /** The content as the model reads it; empty if there is none. */
    String render() {
        StringJoiner text = new StringJoiner("\n");
        values.forEach((field, value) -> {
            if (field.form == Form.TEXT) {
                text.add(field.heading + ": " + value.get(0));
            } else if (!value.isEmpty()) {
                text.add(field.heading + ":");
                for (int i = 0; i < value.size(); i++) {
                    text.add((field.form == Form.NUMBERED ? (i + 1) + ". " : "- ") + value.get(i));
                }
            }
        });
        return text.toString();
    }
}
