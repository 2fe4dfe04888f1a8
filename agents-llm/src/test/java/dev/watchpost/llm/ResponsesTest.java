package dev.watchpost.llm;

import static dev.watchpost.llm.CannedServer.HELLO;
import static dev.watchpost.llm.CannedServer.asking;
import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.llm.OpenAiModel.Api;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ModelException.Kind;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.Usage;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.ScriptedModel;
import java.util.List;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Made-up replies in the Responses format, after OpenAI's published schema. */
class ResponsesTest {
    private static final String ANSWER = """
            {"type":"message","id":"msg_1","phase":"final_answer","content":[{"type":"output_text","text":"Fine."}]}""";
    private static final ChatRequest WITH_TOOL = asking(HELLO).toBuilder()
            .tools(List.of(new ToolSpec("t", "A tool.", Json.object().put("type", "object"))))
            .build();

    @RegisterExtension
    final CannedServer server = new CannedServer();

    private ChatModel model() {
        return server.openAi().api(Api.RESPONSES).build();
    }

    private void completed(String items) {
        server.answer(200, "{\"status\":\"completed\",\"error\":null,\"output\":[" + items + "]}");
    }

    @Test
    void aRequestStoresNothingAndAsksForItsReasoning() throws Exception {
        completed(ANSWER);

        server.openAi()
                .baseUrl(server.url("/v1/responses"))
                .parameter("reasoning_effort", "low")
                .build()
                .chat(WITH_TOOL.toBuilder()
                        .system(List.of(new PromptSection("rules", "Be brief.", true)))
                        .build());

        assertThat(server.nextBody()).isEqualTo(Json.parse("""
                {"model":"any","store":false,"max_output_tokens":4096,"include":["reasoning.encrypted_content"],
                 "reasoning":{"effort":"low"},"instructions":"Be brief.",
                 "tools":[{"type":"function","name":"t","description":"A tool.","strict":false,
                           "parameters":{"type":"object","properties":{}}}],
                 "input":[{"type":"message","role":"user","content":"Hello"}]}"""));
        assertThatThrownBy(() -> server.openAi()
                        .parameter("store", true)
                        .api(Api.RESPONSES)
                        .build())
                .hasMessageContaining("parameter store");
    }

    @Test
    void commentaryIsNoPartOfTheAnswerAndTokensDoNotOverlap() {
        server.answer(200, """
                {"status":"completed","output":[
                  {"type":"message","phase":"commentary","content":[{"type":"output_text","text":"Looking."}]}, %s],
                 "usage":{"input_tokens":1000,"input_tokens_details":{"cached_tokens":600,"cache_write_tokens":300},
                  "output_tokens":50,"output_tokens_details":{"reasoning_tokens":40},"total_tokens":1050}}""".formatted(ANSWER));

        ChatReply reply = model().chat(asking(HELLO));

        assertThat(reply.message().text()).isEqualTo("Fine.");
        assertThat(reply.usage()).isEqualTo(new Usage(100, 300, 600, 50));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            REFUSAL|{"status":"completed","output":[{"type":"message","content":[{"type":"refusal","refusal":"No."}]}]}
            REFUSAL|{"status":"failed","output":[],"error":{"code":"bio_policy","message":"Flagged."}}
            LENGTH|{"status":"incomplete","incomplete_details":{"reason":"max_output_tokens"},"output":[{"type":"reasoning"}]}
            """)
    void otherEnds(StopReason stop, String body) {
        server.answer(200, body);
        assertThat(model().chat(asking(HELLO)).stopReason()).isEqualTo(stop);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PASSING|{"status":"failed","output":[],"error":{"code":"server_error","message":"Sorry."}}
            CONTEXT_TOO_LONG|{"status":"failed","output":[],"error":{"code":"context_length_exceeded","message":"Long."}}
            IN_DOUBT|{"status":"completed","output":[{"type":"reasoning","id":"rs_1"}]}
            IN_DOUBT|{"status":"completed","output":[{"type":"message","phase":"commentary","content":[]}]}
            IN_DOUBT|{"status":"completed","output":[{"type":"function_call","name":"t","status":"in_progress"}]}
            """)
    void failures(Kind kind, String body) {
        server.answer(200, body);
        assertThat(assertThrows(ModelException.class, () -> model().chat(asking(HELLO)))
                        .kind())
                .isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "e30"|rs_1 msg_1
            null|''
            """)
    void reasoningGoesBackWithItsItemOrNeitherKeepsItsId(String encrypted, String ids) throws Exception {
        completed("{\"type\":\"reasoning\",\"id\":\"rs_1\",\"status\":null,\"encrypted_content\":" + encrypted + "},"
                + ANSWER);
        completed(ANSWER);

        Message first = model().chat(asking(HELLO)).message();
        model().chat(asking(HELLO, first, HELLO));

        server.nextRequest();
        JsonNode input = server.nextBody().path("input");
        assertThat(String.join(" ", input.findValuesAsText("id"))).isEqualTo(ids);
        assertThat(input.toString()).contains("Fine.").doesNotContain("null");
    }

    @Test
    void aModelThatTakesToolsOnlyOnResponsesIsAskedThereFromThenOn() {
        try (LoopbackModelServer vendor = LoopbackModelServer.start(ScriptedModel.of(call("t"), say("Done.")))
                .strict()) {
            OpenAiModel.Builder client =
                    OpenAiModel.builder().baseUrl(vendor.openAiUrl()).model("gpt-5.6-sol");
            ChatModel model = client.build();

            assertThat(model.chat(WITH_TOOL).stopReason()).isEqualTo(StopReason.TOOL_CALLS);
            assertThat(model.chat(WITH_TOOL).message().text()).isEqualTo("Done.");

            assertThat(vendor.requests()).map(request -> request.has("input")).containsExactly(false, true, true);
            assertThatThrownBy(() -> client.api(Api.CHAT_COMPLETIONS).build().chat(WITH_TOOL))
                    .hasMessageContaining("needs OpenAI's Responses API");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "https://x.services.ai.azure.com, true, /openai/v1/chat/completions, /openai/v1/responses",
        "https://x.cognitiveservices.azure.com/openai/v1/, true, /openai/v1/chat/completions, /openai/v1/responses",
        "https://x.openai.azure.us/openai/deployments/d?api-version=1, true, /openai/deployments/d/chat/completions, /openai/v1/responses",
        "https://x.azure.com.example.org/v1/chat/completions, false, /v1/chat/completions, /v1/responses"
    })
    void addresses(String base, boolean azure, String chat, String responses) {
        OpenAiAddress address = new OpenAiAddress(HttpUrl.get(base));

        assertThat(address.isAzure()).isEqualTo(azure);
        assertThat(address.chatCompletions().encodedPath()).isEqualTo(chat);
        assertThat(address.responses().encodedPath()).isEqualTo(responses);
    }
}
