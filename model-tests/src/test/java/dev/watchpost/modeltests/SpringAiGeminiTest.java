package dev.watchpost.modeltests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.genai.types.HttpOptions;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import dev.watchpost.springai.SpringAiModel;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Base64;
import java.util.List;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;

/** Spring AI's real Google module, on made-up replies in Gemini's own format, which has no stand-in. */
@Tag("slow")
class SpringAiGeminiTest {
    private static final Message HELLO = new Message.User("Hello");

    private final MockWebServer server = new MockWebServer();
    private ChatModel model;

    @BeforeEach
    void start() throws IOException {
        server.start(InetAddress.getLoopbackAddress(), 0);
        model = SpringAiModel.of(GoogleGenAiChatModel.builder()
                .genAiClient(com.google.genai.Client.builder()
                        .apiKey("made-up-key")
                        .vertexAI(false)
                        .httpOptions(HttpOptions.builder()
                                .baseUrl("http://127.0.0.1:" + server.getPort())
                                .build())
                        .build())
                .options(GoogleGenAiChatOptions.builder().model(Client.GEMINI).build())
                .retryTemplate(new RetryTemplate(RetryPolicy.withMaxRetries(0)))
                .build());
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private ChatReply reply(String finishReason, String parts, Message... messages) {
        server.enqueue(new MockResponse.Builder()
                .body("""
                {"modelVersion": "m", "candidates": [{"finishReason": "%s", "content": {"role": "model", "parts": [%s]}}],
                 "usageMetadata": {"promptTokenCount": 100, "cachedContentTokenCount": 60, "candidatesTokenCount": 5,
                  "thoughtsTokenCount": 20, "totalTokenCount": 125}}""".formatted(finishReason, parts))
                .build());
        return model.chat(ChatRequest.builder().messages(List.of(messages)).build());
    }

    private static Message answering(Message.Assistant turn) {
        return new Message.ToolAnswers(
                List.of(new ToolAnswer(turn.toolCalls().get(0).id(), "t", "not JSON", false)));
    }

    @Test
    void theAnswerIsEveryPartThatIsNoThought() {
        ChatReply reply = reply("STOP", """
                {"text": "Hm.", "thought": true}, {"text": "One, "}, {"text": "two."}""", HELLO);

        assertThat(reply.message().text()).isEqualTo("One, two.");
        assertThat(reply.usage()).isEqualTo(new Usage(40, 0, 60, 25));
    }

    @Test
    void aStoredSignatureGoesBackAndAnotherModelsCallGetsTheStandIn() throws Exception {
        Message.Assistant own =
                Json.MAPPER.readValue(Json.write(reply("STOP", """
                        {"functionCall": {"name": "t", "args": {}}, "thoughtSignature": "AAEC/w=="}""", HELLO).message()), Message.Assistant.class);
        Message.Assistant foreign = new Message.Assistant("", List.of(new ToolCall("toolu_1", "t", "{}")), null);

        reply("STOP", "{\"text\": \"Done.\"}", HELLO, own, answering(own), foreign, answering(foreign));

        server.takeRequest();
        JsonNode sent = Json.parse(server.takeRequest().getBody().utf8());
        assertThat(sent.findValuesAsText("thoughtSignature"))
                .containsExactly(
                        "AAEC/w==",
                        Base64.getEncoder().encodeToString("skip_thought_signature_validator".getBytes(UTF_8)));
        assertThat(sent.findValuesAsText("result")).containsExactly("not JSON", "not JSON");
    }

    @Test
    void aFilterIsARefusalAndAMalformedCallAFailure() {
        assertThat(reply("SAFETY", "{\"text\": \"\"}", HELLO).stopReason()).isEqualTo(StopReason.REFUSAL);
        assertThat(assertThrows(ModelException.class, () -> reply("MALFORMED_FUNCTION_CALL", "", HELLO)))
                .matches(ModelException::retryable);
    }
}
