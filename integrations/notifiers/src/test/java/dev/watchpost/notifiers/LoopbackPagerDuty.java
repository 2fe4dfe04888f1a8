package dev.watchpost.notifiers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The Events API v2, as PagerDuty's documentation describes it. It refuses whatever that does not allow. */
final class LoopbackPagerDuty extends LoopbackService {
    private static final Set<String> EVENT =
            Set.of("routing_key", "event_action", "dedup_key", "payload", "client", "client_url", "links", "images");
    private static final Set<String> PAYLOAD =
            Set.of("summary", "source", "severity", "timestamp", "component", "group", "class", "custom_details");

    /** The trigger of each alert, which paged somebody. */
    final List<JsonNode> alerts = new CopyOnWriteArrayList<>();

    final Set<List<String>> open = ConcurrentHashMap.newKeySet();

    LoopbackPagerDuty() {
        super("/v2/enqueue");
    }

    @Override
    int accept(Map<String, List<String>> headers, byte[] body) throws IOException {
        JsonNode event = new ObjectMapper().readTree(body);
        List<String> key = List.of(
                event.path("routing_key").asText(), event.path("dedup_key").asText());
        if (body.length > 512_000
                || !hasOnly(event, EVENT)
                || key.get(0).length() != 32
                || key.get(1).length() > 255) {
            return 400;
        }
        String action = event.path("event_action").asText();
        if (action.equals("trigger") && isSound(event)) {
            if (key.get(1).isEmpty() || open.add(key)) {
                alerts.add(event);
            }
            return 202;
        }
        if (action.equals("resolve") && !key.get(1).isEmpty()) {
            open.remove(key);
            return 202;
        }
        return 400;
    }

    private static boolean isSound(JsonNode event) {
        JsonNode payload = event.path("payload");
        String summary = payload.path("summary").asText();
        return hasOnly(payload, PAYLOAD)
                && !summary.isBlank()
                && summary.getBytes(UTF_8).length <= 1_024
                && !payload.path("source").asText().isBlank()
                && Set.of("critical", "error", "warning", "info")
                        .contains(payload.path("severity").asText())
                && event.path("links")
                        .valueStream()
                        .allMatch(link -> link.path("href").isTextual());
    }

    private static boolean hasOnly(JsonNode object, Set<String> names) {
        return object.propertyStream().allMatch(field -> names.contains(field.getKey()));
    }
}
