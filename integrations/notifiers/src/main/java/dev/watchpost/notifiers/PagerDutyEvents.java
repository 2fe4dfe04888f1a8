package dev.watchpost.notifiers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.Notification;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a notification as an event of PagerDuty's Events API v2. Text goes only where PagerDuty takes plain text. */
final class PagerDutyEvents {
    private static final int MAX_SUMMARY = 1_024;
    private static final Pattern WHITESPACE = Pattern.compile("[\\s\\h\\v]+");

    // With these, an event stays under PagerDuty's 512 KB even if every character needs a six-byte escape.
    private static final int MAX_BODY = 20_000;
    private static final int MAX_DETAILS = 30;
    private static final int MAX_DETAIL = 500;
    private static final int MAX_URL = 3_000;

    private PagerDutyEvents() {}

    /** A trigger or, once the matter has ended, a resolve: nobody is woken for what is over. */
    static ObjectNode of(Notification message, String routingKey) {
        ObjectNode event = Json.object().put("routing_key", routingKey).put("dedup_key", message.id());
        if (message.verdict().isPresent()) {
            return event.put("event_action", "resolve");
        }
        event.put("event_action", "trigger").put("client", "Watchpost").set("payload", payload(message));
        webAddress(message.consoleLink()).ifPresent(url -> event.put("client_url", url));
        webAddress(message.link())
                .ifPresent(url ->
                        event.putArray("links").addObject().put("href", url).put("text", "View"));
        return event;
    }

    private static ObjectNode payload(Notification message) {
        ObjectNode payload = Json.object()
                .put("summary", summary(message))
                .put("source", message.subject().orElse("Watchpost"))
                .put("severity", Text.name(message.severity()))
                .put("group", message.tenant());
        message.tag().ifPresent(tag -> payload.put("class", tag));
        message.changedAt().ifPresent(time -> payload.put("timestamp", time.toString()));
        ObjectNode custom = payload.putObject("custom_details").put("body", Text.cut(message.body(), MAX_BODY));
        message.details().entrySet().stream()
                .limit(MAX_DETAILS)
                .forEach(fact -> custom.withObjectProperty("details")
                        .put(Text.cut(fact.getKey(), MAX_DETAIL), Text.cut(fact.getValue(), MAX_DETAIL)));
        return payload;
    }

    /** PagerDuty refuses an event without one. */
    private static String summary(Notification message) {
        return Stream.of(message.title(), message.body(), message.typeLabel().orElse(""))
                .map(text -> WHITESPACE.matcher(text).replaceAll(" ").strip())
                .filter(line -> !line.isEmpty())
                .map(PagerDutyEvents::fitting)
                .findFirst()
                .orElse("Notification");
    }

    /** The limit is given in characters. It is kept in bytes, so that no way of counting them can lose a page. */
    private static String fitting(String line) {
        String cut = Text.cut(line, MAX_SUMMARY);
        for (int max = MAX_SUMMARY - 1; cut.getBytes(UTF_8).length > MAX_SUMMARY; max--) {
            cut = Text.cut(line, max);
        }
        return cut;
    }

    private static Optional<String> webAddress(Optional<URI> link) {
        return link.map(URI::toASCIIString).filter(url -> url.length() <= MAX_URL && url.matches("(?i)https?://.+"));
    }
}
