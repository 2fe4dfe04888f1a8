package dev.watchpost.tools;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;

/** One {@code slack-send-<channel>} tool. */
final class SendTool {
    static final int MAX_LENGTH = 40_000;

    private static final String GUIDANCE = """
            ## Posting digests
            A slack-send tool posts Markdown to its one channel. It sets no tag, so each call posts: write the whole digest, \
            then send it once. A long one is split for you. `queued` means that it will arrive; do not send it again. \
            Mentions are shown as text and notify nobody.""";

    record Input(
            @JsonPropertyDescription("The whole message, in Markdown.")
            String text) {}

    private SendTool() {}

    static Tool create(String name, String channel) {
        return Tool.of(
                        "slack-send-" + name,
                        "Posts a message, such as a digest, to the " + name + " channel.",
                        Input.class,
                        (input, context) -> send(channel, input.text(), context))
                .withEffect(Tool.Effect.NOTIFIES)
                .withGuidance(GUIDANCE);
    }

    private static ToolResult send(String channel, String text, ToolContext context) {
        if (text.isBlank() || text.length() > MAX_LENGTH) {
            return ToolResult.error("text must not be blank, or longer than " + MAX_LENGTH + " characters.");
        }
        return AlertTools.report(context.alerts().post(channel, text, context.idempotencyKey()));
    }
}
