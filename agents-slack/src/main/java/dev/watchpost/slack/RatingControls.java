package dev.watchpost.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.Opinion;
import dev.watchpost.alert.RatingPress;
import dev.watchpost.internal.Json;
import dev.watchpost.webhook.internal.Payloads;
import java.util.List;
import java.util.Optional;

/**
 * "Useful", "Not useful" and the field for a reason: their blocks, and the reading of a press. The field is in the
 * message, since a dialog would take a call to Slack within the three seconds of a press. Messages already posted depend
 * on the ids.
 */
final class RatingControls {
    private static final String BUTTONS_BLOCK = "watchpost_rating:";
    private static final String REASON_BLOCK = "watchpost_reason:";
    private static final String USEFUL = "watchpost_useful";
    private static final String NOT_USEFUL = "watchpost_not_useful";
    private static final String REASON = "watchpost_reason";
    private static final int MAX_REASON = 500;

    private RatingControls() {}

    static List<ObjectNode> blocks(String notificationId) {
        ObjectNode buttons = Json.object().put("type", "actions").put("block_id", BUTTONS_BLOCK + notificationId);
        buttons.putArray("elements")
                .add(BlockKit.button("Useful").put("action_id", USEFUL))
                .add(BlockKit.button("Not useful").put("action_id", NOT_USEFUL));
        ObjectNode reason = Json.object()
                .put("type", "input")
                .put("block_id", REASON_BLOCK + notificationId)
                .put("optional", true)
                .put("dispatch_action", true)
                .set("label", BlockKit.plain("Not useful? Say why"));
        reason.putObject("element")
                .put("type", "plain_text_input")
                .put("action_id", REASON)
                .put("max_length", MAX_REASON);
        return List.of(buttons, reason);
    }

    /** Enter in the field is a press of "Not useful", and sends its text. With a button, that is in the message's state. */
    static Optional<RatingPress> read(JsonNode action, JsonNode payload, String user) {
        String control = action.path("action_id").asText();
        String block = action.path("block_id").asText();
        String prefix = control.equals(REASON) ? REASON_BLOCK : BUTTONS_BLOCK;
        if (!List.of(USEFUL, NOT_USEFUL, REASON).contains(control) || !block.startsWith(prefix)) {
            return Optional.empty();
        }
        String id = block.substring(prefix.length());
        JsonNode field = control.equals(REASON)
                ? action
                : payload.at("/state/values").path(REASON_BLOCK + id).path(REASON);
        return Optional.of(RatingPress.of(
                id,
                control.equals(USEFUL),
                Opinion.of(user).withReason(Payloads.text(field, "value").orElse("")),
                SlackPresses.pressId(action, user)));
    }
}
