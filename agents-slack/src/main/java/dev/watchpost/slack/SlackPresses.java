package dev.watchpost.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.Button;
import dev.watchpost.alert.ButtonPress;
import dev.watchpost.alert.RatingPress;
import dev.watchpost.webhook.WebhookReply;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.internal.Payloads;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a {@code block_actions} payload. */
final class SlackPresses {
    private SlackPresses() {}

    static WebhookResult read(ObjectNode payload) {
        String user = Payloads.require(payload, "user.id");
        List<ButtonPress> presses = new ArrayList<>();
        List<RatingPress> ratings = new ArrayList<>();
        for (JsonNode action : payload.path("actions")) {
            press(action, user).ifPresent(presses::add);
            RatingControls.read(action, payload, user).ifPresent(ratings::add);
        }
        if (!presses.isEmpty() || !ratings.isEmpty()) {
            return WebhookResult.pressed(presses, ratings);
        }
        // Slack reports a click on a link button too, and shows a warning unless it gets a 200.
        boolean view = Set.of(Marks.VIEW_ACTION, Marks.CONSOLE_ACTION)
                .contains(payload.at("/actions/0/action_id").asText());
        return WebhookResult.ignored(
                        view ? "View only opens a link" : "the action is not a press of one of Watchpost's buttons")
                .withReply(WebhookReply.text(200, ""));
    }

    private static Optional<ButtonPress> press(JsonNode action, String user) {
        Optional<String> notification =
                Marks.notificationOfBlock(action.path("block_id").asText());
        Optional<Button> button = Marks.buttonOfAction(action.path("action_id").asText());
        if (notification.isEmpty() || button.isEmpty()) {
            return Optional.empty();
        }
        String assignee = Payloads.text(action, "selected_user").orElse(null);
        if (button.get() == Button.ASSIGN && assignee == null) {
            return Optional.empty();
        }

        return Optional.of(ButtonPress.of(notification.get(), button.get(), user, pressId(action, user))
                .withAssignee(assignee));
    }

    /** Slack gives a press no id, but who pressed and in which microsecond is as good as one. */
    static String pressId(JsonNode action, String user) {
        return "slack:" + user + ":" + Payloads.require(action, "action_ts");
    }
}
