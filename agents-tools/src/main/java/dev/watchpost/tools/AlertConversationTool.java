package dev.watchpost.tools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;

/** The {@code alert_conversation} tool. Its schema is written out, since an id may be a number or a string. */
final class AlertConversationTool implements Tool {
    private static final String SCHEMA = """
            {"type": "object",
             "properties": {
               "conversationId": {"type": ["string", "number"], "description": "The subject's id, exactly as the data has it."},
               "tag": {"type": "string", "description": "The flag key of the rule that matched, such as stale-10bd."},
               "title": {"type": "string", "description": "One short line of plain text."},
               "summary": {"type": "string", "description": "Why it matters and what to do, in plain text."}},
             "required": ["conversationId", "tag", "title"],
             "additionalProperties": false}""";

    private final JsonNode schema = Json.parse(SCHEMA);

    @Override
    public String name() {
        return "alert_conversation";
    }

    @Override
    public String description() {
        return "Tags a conversation and alerts people to it, unless it has that tag already.";
    }

    @Override
    public JsonNode inputSchema() {
        return schema;
    }

    @Override
    public Effect effect() {
        return Effect.NOTIFIES;
    }

    @Override
    public String guidance() {
        return """
                ## Alerting
                Call alert_conversation once for each conversation and rule that matches. Nobody sees an alert that you only \
                describe in your answer.
                - It never posts a conversation and tag twice, so do not track past alerts in memory.
                - Use the flag key from your instructions as the tag, spelled the same on every run.
                - Use only ids that the data or the event gave you.
                - `already_tagged`, `queued`, `silenced` and `rejected` are final: do not try again, or under another tag. After \
                `limit_reached`, stop alerting; the next run takes the rest.""";
    }

    @Override
    public ToolResult call(JsonNode input, ToolContext context) {
        String title = input.path("title").asText("").strip();
        if (title.isEmpty()) {
            return ToolResult.error("title must not be blank.");
        }
        String subject;
        try {
            subject = Subjects.of(input.get("conversationId"));
        } catch (InvalidInputException e) {
            return ToolResult.error("conversationId " + e.problems().get(0).message() + ".");
        }
        String tag = input.path("tag").asText("").strip();
        return AlertTools.report(context.alerts()
                .alert(subject, tag, title, input.path("summary").asText("").strip()));
    }
}
