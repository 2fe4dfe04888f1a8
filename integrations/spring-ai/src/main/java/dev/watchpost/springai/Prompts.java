package dev.watchpost.springai;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.internal.ModelFamily;
import dev.watchpost.model.internal.ToolSchemas;
import dev.watchpost.model.internal.Turns;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.DefaultToolDefinition;
import org.springframework.ai.tool.definition.ToolDefinition;

/**
 * Turns our request into Spring AI's prompt. Messages are made through their protected constructors, which alone are
 * the same in every version.
 */
final class Prompts {
    /** Where the OpenAI module keeps the fields that a server added to each call, as JSON by the call's id. */
    private static final String CALL_ADDITIONS = "openai.tool_calls.additional_properties";

    private final ToolCallingChatOptions defaults;
    private final ModelFamily family;
    private final String module;

    /** @param module the Spring AI module that the model comes from, such as {@code openai} */
    Prompts(ToolCallingChatOptions defaults, ModelFamily family, String module) {
        this.defaults = defaults;
        this.family = family;
        this.module = module;
    }

    Prompt write(ChatRequest request) {
        List<org.springframework.ai.chat.messages.Message> messages = new ArrayList<>();
        if (!request.systemText().isBlank()) {
            messages.add(new SystemMessage(request.systemText()));
        }
        for (Message message : request.messages()) {
            if (message instanceof Message.User user) {
                messages.add(new UserMessage(user.text()));
            } else if (message instanceof Message.Assistant assistant) {
                messages.add(assistant(assistant));
            } else if (message instanceof Message.ToolAnswers results) {
                messages.add(
                        new ToolResponseMessage(
                                results.answers().stream().map(this::response).toList(), Map.of()) {});
            }
        }
        List<ToolCallback> tools =
                request.tools().stream().<ToolCallback>map(this::declaration).toList();
        return new Prompt(messages, Options.forCall(defaults, tools, request.maxOutputTokens()));
    }

    /** Anthropic's module drops a schema's definitions. */
    private Declaration declaration(ToolSpec tool) {
        return new Declaration(
                module.equals("anthropic")
                        ? new ToolSpec(
                                tool.name(), tool.description(), ToolSchemas.withoutReferences(tool.inputSchema()))
                        : tool);
    }

    /** Google's modules throw unless an answer is JSON. */
    private ToolResponseMessage.ToolResponse response(ToolAnswer answer) {
        String text = Turns.answerText(answer);
        boolean quoted = (module.equals("google") || module.equals("vertexai"))
                && !JsonLimits.parseReply(text).isObject();
        return new ToolResponseMessage.ToolResponse(
                answer.callId(), answer.toolName(), quoted ? Json.write(Map.of("result", text)) : text);
    }

    private AssistantMessage assistant(Message.Assistant turn) {
        List<AssistantMessage.ToolCall> calls = turn.toolCalls().stream()
                .map(call -> new AssistantMessage.ToolCall(call.id(), "function", call.name(), call.arguments()))
                .toList();
        return new AssistantMessage(turn.text(), metadata(turn), calls, List.of()) {};
    }

    /** What the turn came with, and stand-ins for what the model demands of a turn that it did not write. */
    private Map<String, Object> metadata(Message.Assistant turn) {
        Map<String, Object> metadata = turn.providerData() == null
                ? new LinkedHashMap<>()
                : Metadata.read(turn.providerData().path(Replies.METADATA));
        if (family == ModelFamily.DEEPSEEK
                && metadata.getOrDefault("reasoningContent", "").toString().isBlank()) {
            metadata.put("reasoningContent", ModelFamily.NO_REASONING);
        }
        if (family == ModelFamily.GEMINI && !turn.toolCalls().isEmpty()) {
            String first = turn.toolCalls().get(0).id();
            metadata.putIfAbsent("thoughtSignatures", List.of(ModelFamily.UNSIGNED.getBytes(UTF_8)));
            if (!(metadata.get(CALL_ADDITIONS) instanceof Map<?, ?> own && own.containsKey(first))) {
                var unsigned = Json.object();
                unsigned.withObject("/extra_content/google").put("thought_signature", ModelFamily.UNSIGNED);
                metadata.put(CALL_ADDITIONS, Map.of(first, unsigned.toString()));
            }
        }
        return metadata;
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
