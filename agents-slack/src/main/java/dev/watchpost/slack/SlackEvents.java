package dev.watchpost.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.trigger.Event;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.internal.Payloads;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads an {@code event_callback}. */
final class SlackEvents {
    private SlackEvents() {}

    static WebhookResult read(ObjectNode envelope) {
        String slackType = Payloads.require(envelope, "event.type");
        JsonNode event = envelope.path("event");
        // An edit or a deletion holds the message that it concerns.
        JsonNode message = Stream.of("message", "previous_message")
                .filter(event::has)
                .findFirst()
                .map(event::path)
                .orElse(event);
        if (isOwn(message, envelope)) {
            return WebhookResult.ignored("an echo of the app's own activity");
        }
        String subtype = event.path("subtype").asText("");
        Optional<String> type = slackType.equals("message") ? messageType(subtype) : Optional.of("slack_" + slackType);
        if (type.isEmpty()) {
            return WebhookResult.ignored("a message of subtype " + subtype + " was written by Slack itself");
        }

        // The envelope holds the app's verification token, so only its team goes into the payload.
        ObjectNode payload = event.deepCopy();
        Payloads.text(envelope, "team_id").ifPresent(team -> payload.put("team_id", team));
        Event read = Event.of(type.get(), payload).withId("slack:" + Payloads.require(envelope, "event_id"));
        Optional<String> thread =
                event.has("item") ? thread(event.path("item"), event.path("item")) : thread(event, message);
        return WebhookResult.accepted(List.of(thread.map(read::withSubject).orElse(read)));
    }

    private static Optional<String> messageType(String subtype) {
        return switch (subtype) {
            case "", "bot_message", "file_share", "me_message", "thread_broadcast" ->
                Optional.of(SlackWebhooks.MESSAGE_RECEIVED);
            case "message_changed", "message_deleted" -> Optional.of("slack_" + subtype);
            default -> Optional.empty();
        };
    }

    private static Optional<String> thread(JsonNode place, JsonNode message) {
        return Payloads.text(place, "channel")
                .flatMap(channel -> Payloads.text(message, "thread_ts")
                        .or(() -> Payloads.text(message, "ts"))
                        .map(ts -> "slack:" + channel + ":" + ts));
    }

    /** The envelope names the app and its bot user, so neither needs to be configured. */
    private static boolean isOwn(JsonNode message, JsonNode envelope) {
        Optional<String> author =
                Payloads.text(message, "app_id").or(() -> Payloads.text(message, "bot_profile.app_id"));
        if (author.isPresent() && author.equals(Payloads.text(envelope, "api_app_id"))) {
            return true;
        }
        boolean typedByAPerson = message.has("client_msg_id");
        Optional<String> user = Payloads.text(message, "user");
        for (JsonNode installation : envelope.path("authorizations")) {
            if (installation.path("is_bot").asBoolean()
                    && user.isPresent()
                    && user.equals(Payloads.text(installation, "user_id"))) {
                return !typedByAPerson;
            }
        }
        return false;
    }
}
