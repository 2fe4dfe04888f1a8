package dev.watchpost.demo;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import dev.watchpost.trigger.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Fixed replies in place of a model, so that the console has a workflow to show without a key. Each says that it is scripted. */
final class ScriptedStandIn implements ChatModel {
    static final String NOTICE =
            "No --model: every reply from the model named \"scripted\" is a fixed script, not a language model.";

    static final Event MADE_UP_PULL_REQUEST = Event.of(
                    "github_pr_merged",
                    Map.of(
                            "pull_request",
                            Map.of("title", "Export statements as CSV", "body", "This pull request is made up.")))
            .withId("made-up-pull-request")
            .withSubject("pr:1");

    private static final String ALERT_TOOL = "alert_conversation";
    private static final String ROWS = "watch_rows";
    private static final ObjectMapper JSON = new ObjectMapper();

    @Override
    public ChatReply chat(ChatRequest request) {
        List<ToolCall> alerts = alertsOnEveryRow(request);
        if (!alerts.isEmpty()) {
            return ChatReply.of(new Message.Assistant("", alerts, null), StopReason.TOOL_CALLS, Usage.NONE);
        }
        return ChatReply.of(
                new Message.Assistant(reply(request.systemText() + request.messages()), List.of(), null),
                StopReason.END,
                Usage.NONE);
    }

    @Override
    public String name() {
        return "scripted";
    }

    /** So that an agent which is written in the console has something to show. Nothing is judged. */
    private static List<ToolCall> alertsOnEveryRow(ChatRequest request) {
        if (request.messages().size() != 1
                || !(request.messages().get(0) instanceof Message.User input)
                || !request.systemText().contains(ROWS)
                || request.tools().stream().noneMatch(tool -> tool.name().equals(ALERT_TOOL))) {
            return List.of();
        }
        List<ToolCall> calls = new ArrayList<>();
        try {
            for (JsonNode row : JSON.readTree(input.text()).path(ROWS)) {
                JsonNode arguments = JSON.createObjectNode()
                        .put("conversationId", row.path("subject").asText())
                        .put("tag", row.path("tag").asText())
                        .put("title", "[scripted] A watch query found this ticket, and no model judged it");
                calls.add(new ToolCall("call-" + calls.size(), ALERT_TOOL, arguments.toString()));
            }
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("a watched agent's input is JSON", e);
        }
        return calls;
    }

    private static String reply(String prompt) {
        if (prompt.contains("\"verdict\"")) {
            return "{\"verdict\": \"pass\", \"reasons\": [\"[scripted] Nothing was judged.\"]}";
        }
        return prompt.contains("This pull request is made up.")
                ? "[scripted] You can now export any statement as a CSV file, from the Statements page."
                : "[scripted] No model is connected. Start the demo with --model for a real answer.";
    }
}
