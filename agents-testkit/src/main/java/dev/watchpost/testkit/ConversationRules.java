package dev.watchpost.testkit;

import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.ToolSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What both providers demand of a request, whatever its format. */
final class ConversationRules {
    private static final Pattern TOOL_NAME = Pattern.compile("[a-zA-Z0-9_-]{1,64}");

    /** A request that a provider would answer with 400. */
    static final class Violation extends RuntimeException {
        Violation(String reason) {
            super(reason);
        }

        String reason() {
            return String.valueOf(getMessage());
        }
    }

    private ConversationRules() {}

    static void require(boolean holds, String rule) {
        if (!holds) {
            throw new Violation(rule);
        }
    }

    static void check(ChatRequest request) {
        require(!request.messages().isEmpty(), "messages must not be empty");
        require(request.maxOutputTokens() > 0, "the token limit must be positive");
        Set<String> names = new HashSet<>();
        for (ToolSpec tool : request.tools()) {
            require(TOOL_NAME.matcher(tool.name()).matches(), "not a valid tool name: " + tool.name());
            require(names.add(tool.name()), "tool names must be unique: " + tool.name());
            require(
                    tool.inputSchema().path("type").asText().equals("object"),
                    "the schema of " + tool.name() + " must be of type object");
        }
        List<String> open = List.of();
        for (Message message : request.messages()) {
            List<String> answered = message instanceof Message.ToolAnswers results
                    ? results.answers().stream()
                            .map(ToolAnswer::callId)
                            .sorted()
                            .toList()
                    : List.of();
            require(
                    answered.equals(open),
                    "the next message must answer exactly the calls " + open + ", but answers " + answered);
            open = message instanceof Message.Assistant reply
                    ? reply.toolCalls().stream().map(ToolCall::id).sorted().toList()
                    : List.of();
            require(
                    !open.contains("") && Set.copyOf(open).size() == open.size(),
                    "call ids must be given and unique: " + open);
        }
        require(open.isEmpty(), "the calls " + open + " have no results");
    }
}
