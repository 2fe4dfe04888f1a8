package dev.watchpost.springai;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.model.internal.Accessors;
import java.util.List;
import java.util.Set;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;

/** A model's options, which have builders in Spring AI 2 and setters in Spring AI 1. */
final class Options {
    private Options() {}

    static ChatOptions of(ChatModel model) {
        return (ChatOptions) Accessors.get(model, "getOptions")
                .or(() -> Accessors.get(model, "getDefaultOptions"))
                .orElseThrow(() -> new InvalidInputException("model", "does not tell its options"));
    }

    /** A copy with the tools and the limit. That goes in the length field in use, since OpenAI refuses both at once. */
    static ChatOptions forCall(ToolCallingChatOptions defaults, List<ToolCallback> tools, int maxTokens) {
        boolean newerField = Accessors.get(defaults, "getMaxCompletionTokens").isPresent();
        if (Accessors.get(defaults, "mutate").isEmpty()) {
            return forVersion1(defaults, tools, newerField ? "setMaxCompletionTokens" : "setMaxTokens", maxTokens);
        }
        ToolCallingChatOptions withTools =
                defaults.mutate().toolCallbacks(tools).build();
        return newerField && Accessors.isA(defaults, "org.springframework.ai.openai.OpenAiChatOptions")
                ? OpenAi.limited(withTools, maxTokens)
                : withTools.mutate().maxTokens(maxTokens).build();
    }

    private static ChatOptions forVersion1(
            ToolCallingChatOptions defaults, List<ToolCallback> tools, String lengthSetter, int maxTokens) {
        try {
            ChatOptions copy = (ChatOptions) ChatOptions.class.getMethod("copy").invoke(defaults);
            Class<?> type = ToolCallingChatOptions.class;
            type.getMethod("setToolCallbacks", List.class).invoke(copy, tools);
            type.getMethod("setToolNames", Set.class).invoke(copy, Set.of());
            // Or the model would run the calls itself, past the runtime's checkpoints and limits.
            type.getMethod("setInternalToolExecutionEnabled", Boolean.class).invoke(copy, false);
            copy.getClass().getMethod(lengthSetter, Integer.class).invoke(copy, maxTokens);
            return copy;
        } catch (ReflectiveOperationException e) {
            throw new InvalidInputException("model", "has options that the bridge cannot set: " + e);
        }
    }

    /** A class of its own, so that the optional spring-ai-openai is loaded only once its options have shown up. */
    private static final class OpenAi {
        static ChatOptions limited(ChatOptions options, int maxTokens) {
            return ((OpenAiChatOptions) options)
                    .mutate()
                    .maxCompletionTokens(maxTokens)
                    .build();
        }
    }
}
