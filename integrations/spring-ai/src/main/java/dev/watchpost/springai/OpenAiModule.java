package dev.watchpost.springai;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.openai.errors.OpenAIServiceException;
import dev.watchpost.internal.Json;
import dev.watchpost.model.internal.ProviderError;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.openai.OpenAiChatOptions;

/** All that touches the optional spring-ai-openai. It is loaded only once one of its objects has shown up. */
final class OpenAiModule {
    private OpenAiModule() {}

    /** The options with the limit in whichever length field they use already, since OpenAI refuses both at once. */
    static ChatOptions limited(ChatOptions options, int maxTokens) {
        OpenAiChatOptions openAi = (OpenAiChatOptions) options;
        return openAi.getMaxCompletionTokens() == null
                ? openAi.mutate().maxTokens(maxTokens).build()
                : openAi.mutate().maxCompletionTokens(maxTokens).build();
    }

    static ProviderError error(Throwable cause) {
        OpenAIServiceException failure = (OpenAIServiceException) cause;
        ObjectNode body = Json.object()
                .put("type", failure.type().orElse(null))
                .put("code", failure.code().orElse(null))
                .put("message", failure.getMessage());
        return new ProviderError(
                failure.statusCode(),
                name -> failure.headers().values(name).stream().findFirst(),
                body.toString());
    }
}
