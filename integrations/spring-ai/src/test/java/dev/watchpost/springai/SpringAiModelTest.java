package dev.watchpost.springai;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.testkit.ChatModelContract;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.ScriptedModel;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;

class SpringAiModelTest extends ChatModelContract {
    private static OpenAiChatOptions.Builder options(LoopbackModelServer server, String apiKey) {
        return OpenAiChatOptions.builder()
                .baseUrl(server.openAiUrl())
                .apiKey(apiKey)
                .model("any")
                .maxRetries(0);
    }

    private static ChatModel bridge(OpenAiChatOptions.Builder options) {
        return SpringAiModel.of(
                OpenAiChatModel.builder().options(options.build()).build());
    }

    @Override
    protected ChatModel connect(LoopbackModelServer server, String apiKey) {
        return bridge(options(server, apiKey));
    }

    @Test
    void aReasoningModelKeepsItsOptionsAndGetsItsThoughtsBack() {
        JsonNode thought = Json.object().put("thought", "hm");
        ScriptedModel script = ScriptedModel.of(call("t").withProviderData(thought), say("Done."));
        try (LoopbackModelServer server = LoopbackModelServer.start(script)) {
            ChatModel model = bridge(options(server, "any")
                    .maxCompletionTokens(9_999)
                    .reasoningEffort("low")
                    .replayReasoningContent(true));
            Message hello = new Message.User("Hello");

            Message.Assistant first = model.chat(
                            ChatRequest.builder().messages(List.of(hello)).build())
                    .message();
            Message answer = new Message.ToolAnswers(
                    List.of(new ToolAnswer(first.toolCalls().get(0).id(), "t", "", false)));
            model.chat(ChatRequest.builder()
                    .messages(List.of(hello, first, answer))
                    .maxOutputTokens(50)
                    .build());

            assertThat(server.requests().get(1).path("max_completion_tokens").asInt())
                    .isEqualTo(50);
            assertThat(server.requests().get(1).path("reasoning_effort").asText())
                    .isEqualTo("low");
            assertThat(((Message.Assistant)
                                    script.lastTurn().request().messages().get(1))
                            .providerData())
                    .isEqualTo(thought);
            assertThat(model.provider() + "/" + model.name()).isEqualTo("openai/any");
        }
    }
}
