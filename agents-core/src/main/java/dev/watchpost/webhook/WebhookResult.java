package dev.watchpost.webhook;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.ButtonPress;
import dev.watchpost.alert.RatingPress;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.trigger.Event;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link WebhookSource} made of a request. Immutable. */
public final class WebhookResult {
    private static final int MAX_REASON_LENGTH = 500;

    /** How a request fared. */
    public enum Outcome {
        /** It holds events or button presses. */
        ACCEPTED,
        /** It is signed and sound, but there is nothing to do: a ping, or our own message echoed. */
        IGNORED,
        /** Its signature is missing, wrong or stale. Anyone can send these, so they must not each cost storage. */
        UNAUTHENTICATED,
        /** It is signed, but its content cannot be used. */
        INVALID
    }

    private final Outcome outcome;
    private final List<Event> events;
    private final List<ButtonPress> presses;
    private final List<RatingPress> ratings;
    private final @Nullable String reason;
    private final WebhookReply reply;

    private WebhookResult(
            Outcome outcome,
            List<Event> events,
            List<ButtonPress> presses,
            List<RatingPress> ratings,
            @Nullable String reason,
            WebhookReply reply) {
        this.outcome = outcome;
        this.events = List.copyOf(events);
        this.presses = List.copyOf(presses);
        this.ratings = List.copyOf(ratings);
        this.reason = reason;
        this.reply = reply;
    }

    /** Events to publish, answered with 200. Give each an id, so that a redelivery is dropped. */
    public static WebhookResult accepted(List<Event> events) {
        ObjectNode body = Json.object().put("status", "accepted");
        ArrayNode listed = body.putArray("events");
        events.forEach(event -> listed.addObject()
                .put("type", event.type())
                .put("id", event.id().orElse(null)));
        return new WebhookResult(Outcome.ACCEPTED, events, List.of(), List.of(), null, WebhookReply.json(200, body));
    }

    /** Button presses to apply, answered with an empty 200. */
    public static WebhookResult pressed(List<ButtonPress> presses) {
        return pressed(presses, List.of());
    }

    /** Button presses and ratings to apply, answered with an empty 200. */
    public static WebhookResult pressed(List<ButtonPress> presses, List<RatingPress> ratings) {
        return new WebhookResult(Outcome.ACCEPTED, List.of(), presses, ratings, null, WebhookReply.text(200, ""));
    }

    /** Nothing to do, answered with 200 and the reason. */
    public static WebhookResult ignored(String reason) {
        return without(Outcome.IGNORED, 200, reason);
    }

    /** Refused with 401. The reason is sent and stored, so it should quote nothing from the request. */
    public static WebhookResult unauthenticated(String reason) {
        return without(Outcome.UNAUTHENTICATED, 401, reason);
    }

    /** Refused with 400 and the reason. */
    public static WebhookResult invalid(String reason) {
        return without(Outcome.INVALID, 400, reason);
    }

    private static WebhookResult without(Outcome outcome, int status, String reason) {
        String storable = Text.clean(Text.cut(reason, MAX_REASON_LENGTH));
        ObjectNode body = Json.object().put("status", Text.name(outcome)).put("reason", storable);
        return new WebhookResult(outcome, List.of(), List.of(), List.of(), storable, WebhookReply.json(status, body));
    }

    /** This result with a reply of the form that its sender demands. */
    public WebhookResult withReply(WebhookReply reply) {
        return new WebhookResult(outcome, events, presses, ratings, reason, reply);
    }

    /** How the request fared. */
    public Outcome outcome() {
        return outcome;
    }

    /** The events to publish; none unless it was accepted. */
    public List<Event> events() {
        return events;
    }

    /** The button presses to apply; none unless it was accepted. */
    public List<ButtonPress> presses() {
        return presses;
    }

    /** The ratings to apply; none unless it was accepted. */
    public List<RatingPress> ratings() {
        return ratings;
    }

    /** Why it was ignored or refused, in at most 500 characters; empty if it was accepted. */
    public Optional<String> reason() {
        return Optional.ofNullable(reason);
    }

    /** What to answer, once the events and presses are committed. */
    public WebhookReply reply() {
        return reply;
    }

    @Override
    public String toString() {
        return "WebhookResult[" + outcome + " " + (reason == null ? events + " " + presses : reason) + "]";
    }
}
