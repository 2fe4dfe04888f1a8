package dev.watchpost.run.internal.queue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;

/** The events in a run's input: the latest, as many of those before it as fit, and a count of all. */
public record TriggerEvents(JsonNode input) {
    private static final String LATEST = "trigger_event";
    private static final String EARLIER = "earlier_events";
    private static final String COUNT = "event_count";
    private static final int MAX_EARLIER = 9;
    private static final int MAX_EARLIER_CHARS = 64_000;

    public boolean isEmpty() {
        return !input.has(LATEST);
    }

    /** The ids of the events that are kept, oldest first. */
    public List<String> ids() {
        return envelopes().map(event -> event.path("id").asText()).toList();
    }

    public void add(JsonNode envelope) {
        ObjectNode object = (ObjectNode) input;
        JsonNode previous = object.replace(LATEST, envelope);
        if (previous != null) {
            object.put(COUNT, input.path(COUNT).asInt(1) + 1);
            object.withArrayProperty(EARLIER).add(previous);
        }
    }

    public void addAll(TriggerEvents later) {
        later.envelopes().forEach(this::add);
        trim();
    }

    public void trim() {
        if (input.get(EARLIER) instanceof ArrayNode earlier) {
            while (earlier.size() > MAX_EARLIER || earlier.toString().length() > MAX_EARLIER_CHARS) {
                earlier.remove(0);
            }
        }
    }

    private Stream<JsonNode> envelopes() {
        return Stream.concat(input.path(EARLIER).valueStream(), Stream.ofNullable(input.get(LATEST)));
    }
}
