package dev.watchpost.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.AlertResult;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.tool.ToolSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The tools with which an agent tells people. The channel, tag namespace and limits are never the model's to choose. */
public final class AlertTools {
    private static final Pattern CHANNEL_NAME = Pattern.compile("[A-Za-z0-9_-]{1,53}");

    private AlertTools() {}

    /** The {@code alert_conversation} tool, which tags a subject and posts the alert in one step. */
    public static ToolSet create() {
        return new AlertConversationTool();
    }

    /**
     * A tool named {@code slack-send-<channel>} for each channel, for digests that carry no tag. An agent lists the
     * ones that it may use.
     *
     * @param channels as the notifier knows them, such as {@code #support-leads}; a tool's name leaves out the {@code #}
     * @throws InvalidInputException if a channel repeats, or cannot be part of a tool's name
     */
    public static ToolSet channels(String... channels) {
        Map<String, String> byName = new LinkedHashMap<>();
        for (String channel : channels) {
            if (byName.put(channel.strip().replaceFirst("^#", ""), channel.strip()) != null) {
                throw new InvalidInputException("channels", "'" + channel + "' is given twice");
            }
        }
        return channels(byName);
    }

    /**
     * The same, under names of the host's choosing: {@code Map.of("leads", "C0123456789")} gives {@code
     * slack-send-leads}.
     */
    public static ToolSet channels(Map<String, String> channelsByName) {
        List<Tool> tools = new ArrayList<>();
        new TreeMap<>(channelsByName).forEach((name, channel) -> {
            if (!CHANNEL_NAME.matcher(name).matches()) {
                throw new InvalidInputException(
                        "channels",
                        "'" + name
                                + "' cannot be part of a tool's name; name it with up to 53 of A-Z, a-z, 0-9, - and _");
            }
            tools.add(SendTool.create(name, channel));
        });
        return () -> List.copyOf(tools);
    }

    /** How every tool here reports an outcome. One that the model can mend is an error. */
    static ToolResult report(AlertResult result) {
        AlertResult.Outcome outcome = result.outcome();
        ObjectNode json = Json.object().put("posted", outcome == AlertResult.Outcome.POSTED);
        if (outcome != AlertResult.Outcome.POSTED) {
            json.put("reason", Text.name(outcome));
        }
        result.messageId().ifPresent(id -> json.put("messageId", id));
        if (!result.detail().isEmpty()) {
            json.put("detail", result.detail());
        }
        boolean mendable = outcome == AlertResult.Outcome.TAG_REFUSED || outcome == AlertResult.Outcome.UNKNOWN_SUBJECT;
        return ToolResult.of(Json.write(json)).withError(mendable);
    }
}
