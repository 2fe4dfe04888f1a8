package dev.watchpost.llm;

import static dev.watchpost.llm.CannedServer.HELLO;
import static dev.watchpost.llm.CannedServer.KEY;
import static dev.watchpost.llm.CannedServer.asking;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.watchpost.model.ModelException;
import dev.watchpost.model.ModelException.Kind;
import dev.watchpost.model.Usage;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest {
    @RegisterExtension
    final CannedServer server = new CannedServer();

    private ModelException failure(OpenAiModel.Builder client) {
        ModelException failure =
                assertThrows(ModelException.class, () -> client.build().chat(asking(HELLO)));
        assertThat(server.requestCount()).isOne();
        return failure;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            402|PERMANENT|{"error":{"type":"billing_error"}}
            403|PERMANENT|
            408|PASSING|
            409|PASSING|
            413|PERMANENT|{"error":{"type":"request_too_large"}}
            429|PASSING|{"error":{"code":"slow_down","message":"exceeds the context budget per minute"}}
            429|PERMANENT|{"error":{"code":"project_spend_limit_exceeded"}}
            429|PERMANENT|{"error":{"code":"credit_balance_exhausted"}}
            500|PERMANENT|{"error":{"message":"tools param requires --jinja flag"}}
            502|PASSING|<html>Bad Gateway</html>
            529|PASSING|{"error":{"type":"overloaded_error"}}
            400|CONTEXT_TOO_LONG|[{"error":{"code":400,"message":"The input token count (9) exceeds the maximum"}}]
            400|CONTEXT_TOO_LONG|{"error":{"type":"exceed_context_size_error"}}
            200|PASSING|{"error":{"code":429,"message":"upstream is busy"}}
            200|PERMANENT|{"error":{"code":402,"message":"no credit"}}
            200|IN_DOUBT|{"choices":[]}
            200|IN_DOUBT|{"choices":[{"message":{"content":"half a"},"finish_reason":"error"}]}
            200|IN_DOUBT|{"choices":[{"mess
            200|IN_DOUBT|
            """)
    void kinds(int status, Kind kind, String body) {
        server.answer(status, requireNonNullElse(body, ""));
        assertThat(failure(server.openAi()).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource({"400, true, PASSING", "500, false, PERMANENT", "500, maybe, PASSING"})
    void theServersAdviceOnRetryingWins(int status, String advice, Kind kind) {
        server.answer(status, "", "x-should-retry: " + advice);
        assertThat(failure(server.openAi()).kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Retry-After: 0|X: y|PT0S
            Retry-After: 20|X: y|PT20S
            Retry-After: 1.5|X: y|PT1.5S
            Retry-After: 2|retry-after-ms: 1250|PT1.25S
            Retry-After: Mon, 02 Mar 2026 09:00:30 GMT|X: y|PT30S
            Retry-After: Mon, 02 Mar 2026 09:00:30 GMT|Date: Mon, 02 Mar 2026 09:00:25 GMT|PT5S
            Retry-After: Mon, 02 Mar 2026 08:00:00 GMT|X: y|PT0S
            Retry-After: soon|X: y|
            Retry-After: 1772442030000|X: y|
            Retry-After: -5|X: y|
            """)
    void retryAfterIsReportedAndNeverActedOn(String header, String other, Duration wait) {
        server.answer(503, "", header, other);
        InstantSource clock = InstantSource.fixed(Instant.parse("2026-03-02T09:00:00Z"));
        assertThat(failure(server.openAi().clock(clock)).retryAfter()).isEqualTo(Optional.ofNullable(wait));
    }

    @Test
    void aRedirectIsNotFollowed() {
        server.answer(302, "", "Location: " + server.url("/elsewhere"));
        assertThat(failure(server.openAi()))
                .hasMessageContaining("redirects are not followed")
                .matches(e -> !e.retryable());
    }

    @Test
    void aReplyPastTheLimitIsRefused() {
        server.answer(200, "{\"choices\":[{\"message\":{\"content\":\"" + "a".repeat(2_000) + "\"}}]}");
        assertThat(failure(server.openAi().maxReplyBytes(1_000))).hasMessageContaining("more than 1000 bytes");
    }

    @ParameterizedTest
    @CsvSource({"900, -800", "900, 9223372036854775807"})
    void tokenCountsThatCannotBeTrueAreEstimated(long input, long output) {
        server.answer(
                200, "{\"content\":[],\"usage\":{\"input_tokens\":" + input + ",\"output_tokens\":" + output + "}}");

        Usage usage = server.anthropic().build().chat(asking(HELLO)).usage();

        assertThat(usage.input()).isBetween(1L, 20L);
        assertThat(usage.output()).isOne();
    }

    @Test
    void noCredentialSurvivesInAMessage() {
        String echo =
                "Denied " + KEY + ", gateway-token, query-token, made****41d8 and sk-other\\nkeys" + " x".repeat(500);
        server.answer(403, "{\"error\":{\"message\":\"" + echo + "\"}}");

        ModelException failure = failure(
                server.openAi().baseUrl(server.url("/v1?key=query-token")).header("X-Gateway", "Bearer gateway-token"));

        assertThat(failure.getMessage())
                .contains("Denied [hidden], [hidden], [hidden], [hidden] and [hidden] keys")
                .doesNotContain("token")
                .hasSizeLessThan(400);
    }

    @Test
    void badSettingsAreNamedWithoutBeingQuoted() {
        assertThatThrownBy(() -> AnthropicModel.builder().model("m").apiKey(" ").build())
                .hasMessageContaining("apiKey");
        assertThatThrownBy(() -> OpenAiModel.builder().model("m").build()).hasMessageContaining("apiKey");
        assertThatThrownBy(() -> OpenAiModel.builder().apiKey(KEY).build()).hasMessageContaining("model");
        assertThatThrownBy(() -> server.openAi().apiKey(KEY + "\nmore"))
                .hasMessageContaining("line break")
                .hasMessageNotContaining(KEY);
        assertThatThrownBy(() -> server.openAi().baseUrl("localhost:11434")).hasMessageContaining("http://");
        assertThatThrownBy(() -> server.openAi().parameter("stream", true)).hasMessageContaining("set by the client");
    }
}
