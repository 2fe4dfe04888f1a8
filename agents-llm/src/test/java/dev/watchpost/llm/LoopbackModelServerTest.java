package dev.watchpost.llm;

import static dev.watchpost.llm.CannedServer.HELLO;
import static dev.watchpost.llm.CannedServer.asking;
import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.LoopbackModelServer.Fault;
import dev.watchpost.testkit.ScriptedModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The testkit's server, tried here because this module has the clients for it. */
class LoopbackModelServerTest {
    private final ScriptedModel script = ScriptedModel.of();
    private final LoopbackModelServer server = LoopbackModelServer.start(script);

    @AfterEach
    void stop() {
        server.close();
    }

    private ChatModel client(String protocol) {
        return protocol.equals("anthropic")
                ? AnthropicModel.builder()
                        .baseUrl(server.anthropicUrl())
                        .apiKey("any")
                        .model("any")
                        .build()
                : OpenAiModel.builder().baseUrl(server.openAiUrl()).model("any").build();
    }

    private static Message answering(String... ids) {
        return new Message.ToolAnswers(Arrays.stream(ids)
                .map(id -> new ToolAnswer(id, "t", "OK", false))
                .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"anthropic", "openai"})
    void refusesResultsThatAreMissingLateOrStray(String protocol) {
        Message calls =
                new Message.Assistant("", List.of(new ToolCall("a", "t", "{}"), new ToolCall("b", "t", "{}")), null);
        List<ChatRequest> broken = List.of(
                asking(HELLO, calls),
                asking(HELLO, calls, answering("a")),
                asking(HELLO, calls, answering("a", "b", "b")),
                asking(HELLO, calls, HELLO, answering("a", "b")),
                asking(HELLO, answering("a")));

        for (ChatRequest request : broken) {
            assertThatThrownBy(() -> client(protocol).chat(request)).hasMessageContaining("HTTP 400");
        }
        assertThat(server.violations()).hasSameSizeAs(broken);
        assertThat(script.calls()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"anthropic", "openai"})
    void providerDataComesBackToTheScript(String protocol) {
        JsonNode thought = Json.object().put("signature", "c2ln");
        script.then(call("t").withProviderData(thought), say("Done."));

        Message.Assistant first = client(protocol).chat(asking(HELLO)).message();
        client(protocol)
                .chat(asking(HELLO, first, answering(first.toolCalls().get(0).id())));

        assertThat(((Message.Assistant) script.lastTurn().request().messages().get(1)).providerData())
                .isEqualTo(thought);
    }

    @Test
    void aSeedGivesTheSameFaultsAgain() {
        script.thenAlways(turn -> say("OK"));
        List<String> outcomes = outcomes(7);

        assertThat(outcomes).contains("OK", "PASSING", "IN_DOUBT");
        assertThat(server.faults()).hasSize(outcomes.size() - Collections.frequency(outcomes, "OK"));
        assertThat(outcomes(7)).isEqualTo(outcomes);
        assertThat(outcomes(8)).isNotEqualTo(outcomes);
    }

    private List<String> outcomes(long seed) {
        server.failRandomly(seed, 0.5, Fault.RATE_LIMIT, Fault.SERVER_ERROR, Fault.DROP_REPLY);
        ChatModel model = client("openai");
        List<String> outcomes = new ArrayList<>();
        while (outcomes.size() < 30) {
            try {
                outcomes.add(model.chat(asking(HELLO)).message().text());
            } catch (ModelException e) {
                outcomes.add(e.kind().name());
            }
        }
        return outcomes;
    }
}
