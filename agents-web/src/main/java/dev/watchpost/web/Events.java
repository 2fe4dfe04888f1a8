package dev.watchpost.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.trigger.Event;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.internal.Payloads;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** How the sources name their events and hand them over. */
final class Events {
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final int MAX_NAME = 150;

    private Events() {}

    /** A type from a sender's own words: {@code posthog} and {@code Funnel dropped} give {@code posthog_funnel_dropped}. */
    static String type(String sender, String name) {
        if (name.length() > MAX_NAME) {
            throw new InvalidInputException("event name", "is longer than " + MAX_NAME + " characters");
        }
        return String.join("_", SEPARATORS.split(sender + " " + name)).toLowerCase(Locale.ROOT);
    }

    /** Accepts an event. The subject only helps the trail, so an event is not lost over one that is too long. */
    static WebhookResult accept(String type, JsonNode payload, String id, Optional<String> subject) {
        Event event = Event.of(type, payload).withId(id);
        return WebhookResult.accepted(List.of(subject.filter(text -> text.length() <= Subjects.MAX_LENGTH)
                .map(event::withSubject)
                .orElse(event)));
    }

    /** Accepts a body of the form {@code {source, payload}}. */
    static WebhookResult acceptEnvelope(JsonNode body, String id) {
        String type = Payloads.require(body, "source");
        JsonNode payload = body.path("payload");
        if (!payload.isObject()) {
            throw new InvalidInputException("payload", "is missing, or is not an object");
        }
        return accept(type, payload, id, Payloads.text(body, "subject").or(() -> Payloads.text(payload, "ticket.id")));
    }

    /** A header that says what a signed body is. */
    static String header(WebhookRequest request, String name) {
        return request.header(name).orElseThrow(() -> new InvalidInputException(name, "this header is missing"));
    }
}
