package dev.watchpost.langchain4j;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.output.TokenUsage;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.Usage;
import dev.watchpost.testkit.ChatModelContract;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.ScriptedModel;
import java.util.List;
import org.junit.jupiter.api.Test;

class LangChain4jModelTest extends ChatModelContract {
    private static OpenAiChatModel.OpenAiChatModelBuilder client(LoopbackModelServer server) {
        return OpenAiChatModel.builder()
                .baseUrl(server.openAiUrl())
                .modelName("any")
                .maxRetries(0);
    }

    @Override
    protected ChatModel connect(LoopbackModelServer server, String apiKey) {
        return LangChain4jModel.of(client(server).apiKey(apiKey).build());
    }

    @Override
    protected boolean seesRetryAfter() {
        return false;
    }

    @Test
    void anotherModulesReasoningTokensCountAsOutput() {
        var model = new dev.langchain4j.model.chat.ChatModel() {
            @Override
            public ChatResponse doChat(dev.langchain4j.model.chat.request.ChatRequest request) {
                return ChatResponse.builder()
                        .aiMessage(AiMessage.from("Hi."))
                        .tokenUsage(new TokenUsage(35, 12, 109))
                        .build();
            }
        };
        ChatRequest hello = ChatRequest.builder()
                .messages(List.of(new Message.User("Hello")))
                .build();

        assertThat(LangChain4jModel.of(model, "any").chat(hello).usage()).isEqualTo(new Usage(35, 0, 0, 74));
        assertThatThrownBy(() -> LangChain4jModel.of(model)).hasMessageContaining("does not tell its name");
    }

    @Test
    void aReasoningModelGetsItsThoughtsBackAndTheNewerLengthField() {
        JsonNode thought = Json.object().put("thought", "hm");
        ScriptedModel script = ScriptedModel.of(call("t").withProviderData(thought), say("Done."));
        try (LoopbackModelServer server = LoopbackModelServer.start(script)) {
            ChatModel model = LangChain4jModel.of(client(server)
                    .maxCompletionTokens(9_999)
                    .returnThinking(true)
                    .sendThinking(true)
                    .build());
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
            assertThat(((Message.Assistant)
                                    script.lastTurn().request().messages().get(1))
                            .providerData())
                    .isEqualTo(thought);
            assertThat(model.provider() + "/" + model.name()).isEqualTo("openai/any");
        }
    }
}
