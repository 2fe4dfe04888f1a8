package dev.watchpost.springai;

import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.internal.Accessors;
import dev.watchpost.model.internal.Turns;
import java.util.ArrayList;
import java.util.List;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;

/** Turns our request into Spring AI's prompt. */
final class Prompts {
    private Prompts() {}

    static Prompt write(ChatRequest request, String model, ToolCallingChatOptions defaults) {
        List<org.springframework.ai.chat.messages.Message> messages = new ArrayList<>();
        if (!request.systemText().isBlank()) {
            messages.add(new SystemMessage(request.systemText()));
        }
        for (Message message : request.messages()) {
            if (message instanceof Message.User user) {
                messages.add(new UserMessage(Turns.userText(user)));
            } else if (message instanceof Message.Assistant assistant) {
                messages.add(assistant(assistant, model));
            } else if (message instanceof Message.ToolAnswers results) {
                messages.add(ToolResponseMessage.builder()
                        .responses(results.answers().stream()
                                .map(answer -> new ToolResponseMessage.ToolResponse(
                                        answer.callId(), answer.toolName(), Turns.answerText(answer)))
                                .toList())
                        .build());
            }
        }
        return new Prompt(messages, options(request, defaults));
    }

    /** A prompt's options replace the model's, so these start as a copy of them. */
    private static ChatOptions options(ChatRequest request, ToolCallingChatOptions defaults) {
        ToolCallingChatOptions withTools = defaults.mutate()
                .toolCallbacks(request.tools().stream()
                        .<ToolCallback>map(Declaration::new)
                        .toList())
                .build();
        return Accessors.isA(defaults, "org.springframework.ai.openai.OpenAiChatOptions")
                ? OpenAiModule.limited(withTools, request.maxOutputTokens())
                : withTools.mutate().maxTokens(request.maxOutputTokens()).build();
    }

    private static AssistantMessage assistant(Message.Assistant turn, String model) {
        return AssistantMessage.builder()
                .content(turn.text())
                .properties(Replies.metadata(turn, model))
                .toolCalls(turn.toolCalls().stream()
                        .map(call -> new AssistantMessage.ToolCall(
                                call.id(), "function", call.name(), Turns.replayableArguments(call)))
                        .toList())
                .build();
    }

    /** Tells the model of a tool. Running it is the runtime's job, with its checkpoints and limits. */
    private record Declaration(ToolSpec tool) implements ToolCallback {
        @Override
        public ToolDefinition getToolDefinition() {
            String description = tool.description().isBlank() ? tool.name() : tool.description();
            return new DefaultToolDefinition(
                    tool.name(), description, tool.inputSchema().toString());
        }

        @Override
        public String call(String input) {
            throw new UnsupportedOperationException("the model must hand tool calls back, not run them");
        }
    }
}
