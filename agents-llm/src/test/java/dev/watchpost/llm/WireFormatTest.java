package dev.watchpost.llm;

import static dev.watchpost.llm.CannedServer.HELLO;
import static dev.watchpost.llm.CannedServer.KEY;
import static dev.watchpost.llm.CannedServer.asking;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.Message;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.Usage;
import java.util.List;
import java.util.Map;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Made-up replies, for what providers document and no recording shows. */
class WireFormatTest {
    private static final String CLAUDE_OK =
            "{\"content\":[{\"type\":\"text\",\"text\":\"OK\"}],\"stop_reason\":\"end_turn\"}";
    private static final String OPENAI_OK = "{\"choices\":[{\"message\":{\"content\":\"OK\"},\"finish_reason\":null}]}";

    @RegisterExtension
    final CannedServer server = new CannedServer();

    @Test
    void tokensFallIntoFourKindsThatDoNotOverlap() {
        server.answer(200, """
                {"content":[],"usage":{"input_tokens":100,"cache_creation_input_tokens":2000,
                 "cache_read_input_tokens":8000,"output_tokens":200}}""");
        server.answer(200, """
                {"choices":[{"message":{}}],"usage":{"prompt_tokens":10000,"completion_tokens":200,
                 "prompt_tokens_details":{"cached_tokens":8000}}}""");
        server.answer(200, """
                {"choices":[{"message":{}}],"usage":{"prompt_tokens":10000,"completion_tokens":200,"total_tokens":10200,
                 "prompt_tokens_details":{"cached_tokens":8000,"cache_write_tokens":1500}}}""");

        assertThat(server.anthropic().build().chat(asking(HELLO)).usage()).isEqualTo(new Usage(100, 2_000, 8_000, 200));
        assertThat(server.openAi().build().chat(asking(HELLO)).usage()).isEqualTo(new Usage(2_000, 0, 8_000, 200));
        assertThat(server.openAi().build().chat(asking(HELLO)).usage()).isEqualTo(new Usage(500, 1_500, 8_000, 200));
    }

    @Test
    void aServerThatCountsNothingIsNotFree() {
        server.answer(200, OPENAI_OK);
        assertThat(server.openAi()
                        .build()
                        .chat(asking(new Message.User("a".repeat(4_000))))
                        .usage()
                        .input())
                .isBetween(1_000L, 1_020L);
    }

    @Test
    void theCacheEndsAfterTheLastStableSection() throws Exception {
        server.answer(200, CLAUDE_OK);
        List<PromptSection> system = List.of(
                new PromptSection("instructions", "A", true),
                new PromptSection("guidance", "B", true),
                new PromptSection("skills", "", true),
                new PromptSection("memory", "C", false));

        server.anthropic()
                .parameter("thinking", Map.of("type", "adaptive"))
                .build()
                .chat(asking(HELLO).toBuilder().system(system).build());

        assertThat(server.nextBody()).isEqualTo(Json.parse("""
                {"model":"any","max_tokens":4096,"thinking":{"type":"adaptive"},
                 "system":[{"type":"text","text":"A"},
                           {"type":"text","text":"\\n\\nB","cache_control":{"type":"ephemeral"}},
                           {"type":"text","text":"\\n\\nC"}],
                 "messages":[{"role":"user","content":[{"type":"text","text":"Hello"}]}]}"""));
    }

    @Test
    void anthropicsOwnMemoryToolIsDeclaredByTypeAndKeepsOurNameInCalls() throws Exception {
        server.answer(200, """
                {"content":[{"type":"tool_use","id":"t2","name":"memory","input":{"command":"view"}}]}""");
        ToolSpec memory =
                new ToolSpec("memory_20250818", "Files.", Json.object().put("type", "object"));
        Message earlier = new Message.Assistant("", List.of(new ToolCall("t1", memory.name(), "{}")), null);

        ChatReply reply = server.anthropic()
                .build()
                .chat(asking(HELLO, earlier).toBuilder().tools(List.of(memory)).build());

        JsonNode sent = server.nextBody();
        assertThat(sent.get("tools")).hasToString("[{\"type\":\"memory_20250818\",\"name\":\"memory\"}]");
        assertThat(sent.at("/messages/1/content/0/name").asText()).isEqualTo("memory");
        assertThat(reply.message().toolCalls()).extracting(ToolCall::name).containsExactly(memory.name());
    }

    @Test
    void anEmptyThoughtGoesBackAndAnEmptyTextDoesNot() throws Exception {
        String thought = "{\"type\":\"thinking\",\"thinking\":\"\",\"signature\":\"c2ln\"}";
        server.answer(
                200,
                "{\"content\":[" + thought + ",{\"type\":\"text\",\"text\":\"\"}],\"stop_reason\":\"pause_turn\"}");
        server.answer(200, CLAUDE_OK);
        ChatModel model = server.anthropic().build();

        ChatReply paused = model.chat(asking(HELLO));
        model.chat(asking(HELLO, paused.message()));

        assertThat(paused.stopReason()).isEqualTo(StopReason.PAUSE);
        server.nextRequest();
        assertThat(server.nextBody().at("/messages/1/content")).isEqualTo(Json.parse("[" + thought + "]"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/gateway", "/gateway/", "/gateway/v1", "/gateway/v1/messages/"})
    void aBaseUrlMayHoldAnyPartOfThePath(String path) throws Exception {
        server.answer(200, CLAUDE_OK);

        server.anthropic()
                .baseUrl(server.url(path))
                .apiKey(KEY + "\r\n")
                .build()
                .chat(asking(HELLO));

        RecordedRequest request = server.nextRequest();
        assertThat(request.getTarget()).isEqualTo("/gateway/v1/messages");
        assertThat(request.getHeaders().get("x-api-key")).isEqualTo(KEY);
    }

    @Test
    void aLocalServerNeedsNoKeyAndGetsTheLengthFieldThatItReads() throws Exception {
        server.answer(200, OPENAI_OK);
        server.answer(200, OPENAI_OK);
        OpenAiModel.Builder local =
                OpenAiModel.builder().baseUrl(server.url("/v1")).model("qwen3");

        local.build().chat(asking(HELLO));
        local.lengthField(OpenAiModel.LengthField.MAX_COMPLETION_TOKENS).build().chat(asking(HELLO));

        RecordedRequest first = server.nextRequest();
        assertThat(first.getHeaders().get("Authorization")).isNull();
        assertThat(first.getBody().utf8()).contains("\"max_tokens\":4096").doesNotContain("max_completion_tokens");
        assertThat(server.nextBody().toString())
                .contains("\"max_completion_tokens\":4096")
                .doesNotContain("max_tokens");
    }

    @Test
    void deviantCallsAreMendedAndTheirSignaturesGoBackToTheSameModelOnly() throws Exception {
        server.answer(200, """
                {"choices":[{"finish_reason":"stop","message":{"tool_calls":[
                  {"function":{"name":"a","arguments":{"n":1}},"extra_content":{"google":{"thought_signature":"c2ln"}}},
                  {"id":"same","function":{"name":"b","arguments":""}},
                  {"id":"same","function":{"name":"c","arguments":"{\\"unclosed"}}]}}]}""");
        server.answer(200, OPENAI_OK);
        server.answer(200, OPENAI_OK);

        ChatReply reply = server.openAi().build().chat(asking(HELLO));
        server.openAi().build().chat(asking(HELLO, reply.message()));
        server.openAi().model("another").build().chat(asking(HELLO, reply.message()));

        assertThat(reply.stopReason()).isEqualTo(StopReason.TOOL_CALLS);
        assertThat(reply.message().toolCalls())
                .containsExactly(
                        new ToolCall("call00000", "a", "{\"n\":1}"),
                        new ToolCall("same", "b", "{}"),
                        new ToolCall("call00002", "c", "{\"unclosed"));
        server.nextRequest();
        JsonNode calls = server.nextBody().at("/messages/1/tool_calls");
        assertThat(calls.at("/0/extra_content/google/thought_signature").asText())
                .isEqualTo("c2ln");
        assertThat(calls.findValuesAsText("arguments")).containsExactly("{\"n\":1}", "{}", "{}");
        assertThat(server.nextBody().toString()).doesNotContain("c2ln");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"content":null,"refusal":"No."}|REFUSAL|No.
            {"content":[{"type":"thinking","thinking":[]},{"type":"text","text":"Yes."}]}|END|Yes.
            {"content":"Old.","function_call":{"name":"a","arguments":"{}"}}|TOOL_CALLS|Old.
            """)
    void otherFormsOfAMessage(String message, StopReason stop, String text) {
        server.answer(200, "{\"choices\":[{\"finish_reason\":\"stop\",\"message\":" + message + "}]}");

        ChatReply reply = server.openAi().build().chat(asking(HELLO));

        assertThat(reply.stopReason()).isEqualTo(stop);
        assertThat(reply.message().text()).isEqualTo(text);
    }
}
