package dev.watchpost.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.Button;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import java.util.Optional;
import java.util.stream.Stream;

/** How a message and its buttons say which notification they belong to. Messages already posted depend on these. */
final class Marks {
    /** Slack silently drops metadata whose type has a dot. */
    private static final String EVENT_TYPE = "watchpost_notification";

    private static final String BLOCK = "watchpost:";
    private static final String ACTION = "watchpost_";

    static final String VIEW_ACTION = ACTION + "view";
    static final String CONSOLE_ACTION = ACTION + "console";

    private Marks() {}

    static ObjectNode metadata(String notificationId) {
        ObjectNode metadata = Json.object().put("event_type", EVENT_TYPE);
        metadata.putObject("event_payload").put("id", notificationId);
        return metadata;
    }

    /** The id of one block of each message: the one with the buttons, if there are any. */
    static String blockId(String notificationId) {
        return BLOCK + notificationId;
    }

    static Optional<String> notificationOfBlock(String blockId) {
        return blockId.startsWith(BLOCK) ? Optional.of(blockId.substring(BLOCK.length())) : Optional.empty();
    }

    static String actionId(Button button) {
        return ACTION + Text.name(button);
    }

    static Optional<Button> buttonOfAction(String actionId) {
        return Stream.of(Button.values())
                .filter(button -> actionId(button).equals(actionId))
                .findFirst();
    }

    /** Whether a message from Slack is this notification. The block id serves where the metadata was dropped. */
    static boolean isOn(JsonNode message, String notificationId) {
        return message.at("/metadata/event_payload/id").asText().equals(notificationId)
                || message.path("blocks").findValuesAsText("block_id").contains(blockId(notificationId));
    }
}
