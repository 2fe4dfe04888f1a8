package dev.watchpost.benchmarks.loop;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.function.FunctionToolCallback;

/** A chat client of Spring AI, built once. */
final class SpringAiLoop implements Supplier<String> {
    private static final String SCHEMA = """
            {"type":"object","properties":{"id":{"type":"integer"},"field":{"type":"string"}},"required":["id","field"]}""";

    private final ChatClient client = ChatClient.builder(new Model())
            .defaultSystem(Script.SYSTEM)
            .defaultTools(FunctionToolCallback.builder(
                            Script.TOOL, (Script.Lookup lookup) -> Script.find(lookup.id(), lookup.field()))
                    .description(Script.DESCRIPTION)
                    .inputType(Script.Lookup.class)
                    .inputSchema(SCHEMA)
                    .toolCallResultConverter((result, type) -> String.valueOf(result))
                    .build())
            .build();

    @Override
    public String get() {
        return requireNonNull(client.prompt().user(Script.QUESTION).call().content());
    }

    private static final class Model implements ChatModel {
        private final ChatOptions options = ToolCallingChatOptions.builder().build();

        @Override
        public ChatOptions getOptions() {
            return options;
        }

        @Override
        public ChatResponse call(Prompt prompt) {
            List<String> results = new ArrayList<>();
            for (Message message : prompt.getInstructions()) {
                if (message instanceof ToolResponseMessage responses) {
                    results.add(responses.getResponses().get(0).responseData());
                }
            }
            int turn = results.size();
            AssistantMessage reply = turn == Script.ARGUMENTS.size()
                    ? new AssistantMessage(Script.answer(results))
                    : AssistantMessage.builder()
                            .toolCalls(List.of(new AssistantMessage.ToolCall(
                                    Script.CALL_IDS.get(turn), "function", Script.TOOL, Script.ARGUMENTS.get(turn))))
                            .build();
            return new ChatResponse(List.of(new Generation(reply)));
        }
    }
}
