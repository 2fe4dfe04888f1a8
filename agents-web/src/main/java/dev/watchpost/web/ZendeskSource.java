package dev.watchpost.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.internal.Payloads;
import dev.watchpost.webhook.internal.SignedSource;
import dev.watchpost.webhook.internal.SigningKeys;
import dev.watchpost.webhook.internal.Timestamps;
import dev.watchpost.webhook.internal.Unauthenticated;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Zendesk's event subscriptions, and its triggers' calls, whose body an admin writes as {@code {source, payload}}. */
final class ZendeskSource extends SignedSource {
    private static final String TIMESTAMP = "X-Zendesk-Webhook-Signature-Timestamp";
    private static final String EVENT_TYPE = "zen:event-type:";

    private final SigningKeys keys;

    ZendeskSource(SigningKeys keys) {
        this.keys = keys;
    }

    @Override
    protected void authenticate(WebhookRequest request, Instant now) {
        keys.verify(
                request,
                "X-Zendesk-Webhook-Signature",
                SigningKeys.base64(""),
                Unauthenticated.requireHeader(request, TIMESTAMP));
        Timestamps.requireFreshIso(request, TIMESTAMP, now);
    }

    @Override
    protected WebhookResult interpret(WebhookRequest request) {
        ObjectNode body = Payloads.object(request);
        String type = Payloads.text(body, "type").orElse("");
        if (type.startsWith(EVENT_TYPE)) {
            return event(type.substring(EVENT_TYPE.length()), body);
        }
        if (!body.has("source")) {
            throw new InvalidInputException("body", "must be a Zendesk event, or have the fields source and payload");
        }
        // A trigger can send the same body for two changes, so the content alone is no id.
        String id = request.header("X-Zendesk-Webhook-Invocation-Id")
                .orElseGet(() -> Events.header(request, TIMESTAMP) + ":" + Payloads.fingerprint(body));
        return Events.acceptEnvelope(body, "zendesk:" + id);
    }

    private static WebhookResult event(String name, ObjectNode body) {
        String id = "zendesk:" + Payloads.require(body, "id");
        if (!name.startsWith("ticket.")) {
            return Events.accept(Events.type("zendesk", name), body, id, Optional.empty());
        }
        String ticketId = Payloads.require(body, "detail.id");
        // Under `ticket` and in lower case, so that one condition serves Zendesk's events and the host's own.
        ObjectNode ticket = (ObjectNode) body.remove("detail");
        for (String field : List.of("status", "priority", "type")) {
            lowerCase(ticket, field).ifPresent(value -> ticket.put(field, value));
        }
        body.set("ticket", ticket);
        return Events.accept(ticketType(name, body), body, id, Optional.of(ticketId));
    }

    private static String ticketType(String name, JsonNode body) {
        return switch (name) {
            case "ticket.created" -> EventTypes.TICKET_CREATED;
            case "ticket.soft_deleted", "ticket.permanently_deleted" -> EventTypes.TICKET_DELETED;
            case "ticket.status_changed" ->
                switch (lowerCase(body, "event.current")
                        .orElseGet(() -> body.at("/ticket/status").asText())) {
                    case "solved" -> EventTypes.TICKET_SOLVED;
                    case "closed" -> EventTypes.TICKET_CLOSED;
                    default -> EventTypes.TICKET_UPDATED;
                };
            default -> EventTypes.TICKET_UPDATED;
        };
    }

    private static Optional<String> lowerCase(JsonNode node, String path) {
        return Payloads.text(node, path)
                .filter(value -> value.matches("[A-Za-z_]+"))
                .map(value -> value.toLowerCase(Locale.ROOT));
    }
}
