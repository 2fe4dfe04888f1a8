package dev.watchpost.modeltests;

import dev.watchpost.springai.SpringAiModel;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;

/** The bridge over Spring AI 2's modules. */
final class SpringAi2 {
    static final Client OPENAI = new Client(
            "spring-openai",
            Wire.CHAT,
            true,
            (url, key) -> SpringAiModel.of(OpenAiChatModel.builder()
                    .options(OpenAiChatOptions.builder()
                            .baseUrl(url + "/v1")
                            .apiKey(key)
                            .model(Client.GEMINI)
                            .maxRetries(0)
                            .build())
                    .build()));
    static final Client ANTHROPIC = new Client(
            "spring-anthropic",
            Wire.MESSAGES,
            true,
            (url, key) -> SpringAiModel.of(AnthropicChatModel.builder()
                    .options(AnthropicChatOptions.builder()
                            .baseUrl(url)
                            .apiKey(key)
                            .model(Client.CLAUDE)
                            .maxRetries(0)
                            .build())
                    .build()));

    private SpringAi2() {}
}
