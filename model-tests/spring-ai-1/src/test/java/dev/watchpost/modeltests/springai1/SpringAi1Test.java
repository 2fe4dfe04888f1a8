package dev.watchpost.modeltests.springai1;

import dev.watchpost.modeltests.Client;
import dev.watchpost.modeltests.ModelSuite;
import dev.watchpost.modeltests.Wire;
import dev.watchpost.springai.SpringAiModel;
import java.net.http.HttpClient;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.anthropic.api.AnthropicApi;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.retry.support.RetryTemplate;
import org.springframework.web.client.RestClient;

/** Spring AI 1 sends no reasoning back, and keeps no headers in its exceptions. */
@Tag("slow")
class SpringAi1Test {
    private static final RetryTemplate ONCE =
            RetryTemplate.builder().maxAttempts(1).build();
    private static final RestClient.Builder HTTP = RestClient.builder()
            .requestFactory(new JdkClientHttpRequestFactory(
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()));

    private static final Client OPENAI = new Client(
            "spring-openai",
            Wire.CHAT,
            false,
            (url, key) -> SpringAiModel.of(OpenAiChatModel.builder()
                    .openAiApi(OpenAiApi.builder()
                            .baseUrl(url)
                            .apiKey(key)
                            .restClientBuilder(HTTP.clone())
                            .build())
                    .defaultOptions(OpenAiChatOptions.builder()
                            .model("gpt-5.2")
                            .maxCompletionTokens(1)
                            .build())
                    .retryTemplate(ONCE)
                    .build()));
    private static final Client ANTHROPIC = new Client(
            "spring-anthropic",
            Wire.MESSAGES,
            false,
            (url, key) -> SpringAiModel.of(AnthropicChatModel.builder()
                    .anthropicApi(AnthropicApi.builder()
                            .baseUrl(url)
                            .apiKey(key)
                            .restClientBuilder(HTTP.clone())
                            .build())
                    .defaultOptions(
                            AnthropicChatOptions.builder().model(Client.CLAUDE).build())
                    .retryTemplate(ONCE)
                    .build()));
    private static final List<Client> ALL = Stream.concat(Client.withoutSpring().stream(), Stream.of(OPENAI, ANTHROPIC))
            .toList();

    abstract static class Suite extends ModelSuite {
        Suite(Client client) {
            super(client, ALL);
        }

        @Override
        protected boolean seesRetryAfter() {
            return false;
        }
    }

    @Nested
    class OpenAi extends Suite {
        OpenAi() {
            super(OPENAI);
        }
    }

    @Nested
    class Anthropic extends Suite {
        Anthropic() {
            super(ANTHROPIC);
        }
    }
}
