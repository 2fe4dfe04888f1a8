package dev.watchpost.llm;

import static dev.watchpost.llm.CannedServer.HELLO;
import static dev.watchpost.llm.CannedServer.asking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.watchpost.model.ChatModel;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ModelException.Kind;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.internal.GarbledReply;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies and errors of compatible servers that must not pass for an answer. */
class UnfinishedRepliesTest {
    @RegisterExtension
    final CannedServer server = new CannedServer();

    private ModelException failure(int status, String body) {
        server.answer(status, body);
        return assertThrows(ModelException.class, () -> server.openAi().build().chat(asking(HELLO)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'finish_reason':'function_call_filter: MALFORMED_FUNCTION_CALL','message':{'role':'assistant'}",
                "'finish_reason':'function_call_filter: MALFORMED_FUNCTION_CALL'",
                "'finish_reason':'abort','message':{'tool_calls':[{'id':'a','function':{'name':'t','arguments':'{}'}}]}",
                "'finish_reason':'never_seen_before','message':{'content':'Fine.'}",
                "'finish_reason':{'type':'abort'},'message':{'content':'Fine.'}",
                "'finish_reason':7,'message':{'content':'Fine.'}",
                "'finish_reason':'stop','native_finish_reason':'MALFORMED_FUNCTION_CALL','message':{'content':''}",
                "'finish_reason':'tool_calls','message':{'content':'I will alert.','tool_calls':[]}",
                "'finish_reason':'tool_calls','message':{'tool_calls':[{'id':'a'}]}",
                "'finish_reason':'stop','message':{'content':'Fine.','tool_calls':'alert'}",
                "'finish_reason':'stop','message':{'content':{'text':'Fine.'}}",
                "'finish_reason':'stop','message':'Fine.'",
                "'finish_reason':'stop'",
                "'finish_reason':null,'message':{'content':null}"
            })
    void aGarbledChoiceWasPaidForAndIsWorthAnotherTry(String choice) {
        ModelException failure = failure(200, "{\"choices\":[{" + choice.replace('\'', '"') + "}]}");

        assertThat(failure.kind()).isEqualTo(Kind.IN_DOUBT);
        assertThat(failure).hasCauseInstanceOf(GarbledReply.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200|REFUSAL|{"choices":[{"finish_reason":"content_filter: PROHIBITED_CONTENT"}]}
            200|REFUSAL|{"choices":[{"finish_reason":"RECITATION","message":{"content":"It was"}}]}
            200|REFUSAL|{"choices":[{"finish_reason":"stop","native_finish_reason":"SAFETY","message":{}}]}
            200|REFUSAL|{"choices":[{"finish_reason":"stop","message":{"content":[{"type":"refusal","refusal":"No."}]}}]}
            400|REFUSAL|{"error":{"code":"content_filter","innererror":{"code":"ResponsibleAIPolicyViolation"}}}
            403|REFUSAL|{"error":{"code":403,"message":"It requires moderation. Your input was flagged for violence"}}
            200|LENGTH|{"choices":[{"finish_reason":"length"}]}
            200|END|{"choices":[{"finish_reason":"eos","message":{"content":"Fine."}}],"error":null}
            200|END|{"choices":[{"finish_reason":"stop","native_finish_reason":"STOP","message":{"content":"Fine."}}]}
            """)
    void otherEnds(int status, StopReason stop, String body) {
        server.answer(status, body);
        assertThat(server.openAi().build().chat(asking(HELLO)).stopReason()).isEqualTo(stop);
    }

    @Test
    void anErrorBesideHalfAReplyCounts() {
        assertThat(failure(200, """
                {"choices":[{"message":{"content":"All is"},"error":{"code":502,"message":"upstream went away"}}]}""")).hasMessageContaining("upstream went away").matches(ModelException::retryable);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PT41S|[{"error":{"code":429,"details":[{"violations":[]},{"retryDelay":"41s"}]}}]
            PT0.5S|{"error":{"metadata":{"raw":"{\\"error\\":{\\"details\\":[{\\"retryDelay\\":\\"0.5s\\"}]}}"}}}
            PT1M2.5S|{"error":{"message":"Rate limit reached. Please try again in 1m2.5s. Need more?"}}
            PT0.25S|{"error":{"message":"Please try again in 250ms."}}
            PT20S|{"error":{"message":"Please retry after 20 seconds."}}
            |{"error":{"message":"Please try again in a while, or 5 more times."}}
            """)
    void aWaitInTheBodyIsReported(Duration wait, String body) {
        assertThat(failure(429, body).retryAfter().orElse(null)).isEqualTo(wait);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"{\\\"error\\\":{\\\"message\\\":\\\"prompt is too long: 9 tokens\\\"}}\"",
                "{\"message\":\"prompt is too long: 9 tokens\"}",
                "\"prompt is too long: 9 tokens\""
            })
    void aGatewaysErrorShowsTheOneBehindIt(String raw) {
        ModelException failure = failure(
                400, "{\"error\":{\"message\":\"Provider returned error\",\"metadata\":{\"raw\":" + raw + "}}}");

        assertThat(failure.kind()).isEqualTo(Kind.CONTEXT_TOO_LONG);
        assertThat(failure).hasMessageEndingWith("Provider returned error: prompt is too long: 9 tokens");
    }

    private void ollamaCounts(int promptTokens) {
        server.answer(200, """
                {"system_fingerprint":"fp_ollama","usage":{"prompt_tokens":%d,"completion_tokens":9},
                 "choices":[{"finish_reason":"tool_calls","message":{"tool_calls":[{"function":{"name":"t"}}]}}]}""".formatted(promptTokens));
    }

    @ParameterizedTest
    @CsvSource({"6000, 2050, true", "3900, 4095, true", "3900, 4400, false", "50, 20, false"})
    void ollamaCuttingTheOnlyMessageIsAFailure(int words, int counted, boolean cut) {
        ollamaCounts(counted);
        ChatModel model = server.openAi().build();
        var request = asking(new Message.User("ticket ".repeat(words)));

        if (cut) {
            assertThat(assertThrows(ModelException.class, () -> model.chat(request)))
                    .hasMessageContaining("OLLAMA_CONTEXT_LENGTH")
                    .matches(failure -> failure.kind() == Kind.CONTEXT_TOO_LONG);
        } else {
            assertThat(model.chat(request).usage().input()).isEqualTo(counted);
        }
    }

    @Test
    void ollamaDroppingAShortFirstMessageShowsAgainstItsOwnEarlierCount() {
        ChatModel model = server.openAi().build();
        ollamaCounts(3_900);
        Message.Assistant first = model.chat(asking(HELLO)).message();
        var next = asking(
                HELLO,
                first,
                new Message.ToolAnswers(
                        List.of(new ToolAnswer(first.toolCalls().get(0).id(), "t", "result ".repeat(200), false))));

        ollamaCounts(4_050);
        assertThat(assertThrows(ModelException.class, () -> model.chat(next)).kind())
                .isEqualTo(Kind.CONTEXT_TOO_LONG);
        ollamaCounts(4_150);
        assertThat(model.chat(next).stopReason()).isEqualTo(StopReason.TOOL_CALLS);
    }
}
