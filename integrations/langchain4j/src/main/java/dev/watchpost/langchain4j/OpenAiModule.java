package dev.watchpost.langchain4j;

import static dev.watchpost.model.internal.Accessors.orZero;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import dev.langchain4j.model.openai.OpenAiTokenUsage;
import dev.langchain4j.model.output.TokenUsage;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.Turns;
import java.util.List;

/** All that touches the optional langchain4j-open-ai. It is loaded only once one of its objects has shown up. */
final class OpenAiModule {
    private OpenAiModule() {}

    static boolean usesCompletionTokens(ChatRequestParameters defaults) {
        return ((OpenAiChatRequestParameters) defaults).maxCompletionTokens() != null;
    }

    static ChatRequestParameters parameters(List<ToolSpecification> tools, int maxTokens) {
        return OpenAiChatRequestParameters.builder()
                .toolSpecifications(tools)
                .maxCompletionTokens(maxTokens)
                .build();
    }

    static Usage usage(TokenUsage usage) {
        OpenAiTokenUsage.InputTokensDetails cache = ((OpenAiTokenUsage) usage).inputTokensDetails();
        return Turns.inclusiveUsage(
                orZero(usage.inputTokenCount()),
                cache == null ? 0 : orZero(cache.cacheWriteTokens()),
                cache == null ? 0 : orZero(cache.cachedTokens()),
                orZero(usage.outputTokenCount()),
                orZero(usage.totalTokenCount()));
    }
}
